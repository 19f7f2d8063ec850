import json
import os
import signal
import socket
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from kmeans_teach.cli import lesson_files, main, split_folders

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9][0-9]_*.ipynb"))
COMMAND = [sys.executable, "-m", "kmeans_teach.cli"]


def contents(paths):
    return {path.name: path.read_bytes() for path in paths}


def test_the_default_folder_gets_every_lesson_as_it_is_now(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["--copy-only"])
    assert lesson_files()[0].name == "00_start_here.ipynb"
    assert contents((tmp_path / "kmeans-lessons").iterdir()) == contents(LESSONS)


def test_a_file_that_is_no_notebook_is_kept_and_named_and_a_missing_lesson_comes_back(
    tmp_path, capsys
):
    main([str(tmp_path), "--copy-only"])
    edited, removed, untouched = (tmp_path / lesson.name for lesson in LESSONS[:3])
    edited.write_bytes(b"my work")
    removed.unlink()
    main(["--copy-only", str(tmp_path)])
    said = capsys.readouterr().out
    assert edited.read_bytes() == b"my work"
    assert removed.read_bytes() == LESSONS[1].read_bytes()
    assert edited.name in said and "rename yours" in said
    assert untouched.name not in said


def test_the_lecturers_notebooks_come_only_when_asked_for(tmp_path):
    main([str(tmp_path), "--copy-only"])
    assert not (tmp_path / "teaching").exists()
    main([str(tmp_path), "--copy-only", "--teaching"])
    assert (tmp_path / "teaching" / "problem_sheets.ipynb").is_file()


@pytest.mark.parametrize(
    ("line", "folders"),
    [
        ("--port 9000", []),
        ("week1 --port 9000", ["week1"]),
        ("--port 9000 week1", ["week1"]),
        ("--port=9000 week1", ["week1"]),
        ("--no-browser week1", ["week1"]),
        ("-y week1", ["week1"]),
        ("--ServerApp.base_url /class/", []),
    ],
)
def test_an_options_value_is_not_the_folder(line, folders):
    words = line.split()
    assert split_folders(words) == (folders, [word for word in words if word not in folders])


def test_an_unquoted_name_with_spaces_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main(["my", "lessons", "--copy-only"])
    assert "Put quotes" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_file_in_place_of_the_folder_is_explained(tmp_path):
    (file := tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=r"Cannot copy the lessons to .*notes"):
        main([str(file), "--copy-only"])
    assert file.read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("option", "text"), [("--help", "[FOLDER]"), ("--version", version("kmeans-teach"))]
)
def test_help_and_version_copy_nothing(option, text, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="0"):
        main([option])
    assert text in capsys.readouterr().out
    assert not list(tmp_path.iterdir())


def test_a_chinese_folder_in_a_western_terminal(tmp_path):
    folder = tmp_path / "聚类 课程"
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    subprocess.run([*COMMAND, folder, "--copy-only"], env=env, check=True)
    assert contents(folder.iterdir()) == contents(LESSONS)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_jupyterlab_opens_privately_on_lesson_00_with_this_python(tmp_path):
    env = {name: value for name, value in os.environ.items() if not name.startswith("JUPYTER")}
    env |= {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    env["JUPYTER_PREFER_ENV_PATH"] = "0"  # as in conda's base environment
    (other := tmp_path / "DATA/kernels/python3").mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Another", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")

    def get(path):
        with build_opener(ProxyHandler({})).open(info["url"] + path, timeout=60) as reply:
            return json.load(reply)

    command = [*COMMAND, "--port", "0", "--no-browser", "我的 课"]
    server = subprocess.Popen(command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while not (pages := list(tmp_path.glob("RUNTIME/jpserver-*-open.html"))):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        info = json.loads(next(tmp_path.glob("RUNTIME/jpserver-*.json")).read_bytes())
        while not is_listening(info["port"]):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        assert info["hostname"] == "localhost"
        with pytest.raises(HTTPError, match="403") as refused:
            get("api/contents")
        refused.value.close()

        token = f"?token={info['token']}"
        assert "lab/tree/00_start_here.ipynb" in pages[0].read_text(encoding="utf-8")
        assert len(get(f"api/contents{token}")["content"]) == len(LESSONS)
        python = get(f"api/kernelspecs{token}")["kernelspecs"]["python3"]["spec"]["argv"][0]
        assert python == "python" or Path(python).samefile(sys.executable)

        if sys.platform != "win32":  # There, Ctrl-C would reach pytest as well.
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
            assert not pages[0].exists()
    finally:
        server.kill()
        server.wait()
