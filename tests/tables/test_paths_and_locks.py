"""Paths as Windows gives them, and files that another program holds."""

import errno
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from saved_files import read

from kmeans_teach import read_table
from kmeans_teach.tables import cluster_table, export

TEXT = "x,y\n1,5\n4,2\n9,9\n"
ON_WINDOWS = sys.platform == "win32"
HOLD = """
import sys
file = open(sys.argv[1], "r+b")
if sys.platform == "win32":
    import msvcrt
    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 2**20)
else:
    import fcntl
    fcntl.lockf(file, fcntl.LOCK_EX)
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture(scope="module")
def result():
    return cluster_table(read(TEXT), 2)


@contextmanager
def held_by_another_program(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, path], **pipes) as program:
        assert program.stdout.readline()
        yield


@pytest.mark.parametrize("pasted", ["{}", '"{}"', ' "{}" ', "'{}'", "\u202a{}"])
def test_a_path_as_it_is_pasted(pasted, result, tmp_path):
    (folder := tmp_path / "OneDrive - Université" / "附件 (1)").mkdir(parents=True)
    (folder / "Li's data.v2.CSV").write_text(TEXT, encoding="utf-8")
    table = read_table(pasted.format(folder / "Li's data.v2.CSV"))
    assert (table.name, len(table.rows)) == ("Li's data.v2.CSV", 3)
    assert export(result, pasted.format(folder / "结果.XLSX")) == folder / "结果.XLSX"


@pytest.mark.parametrize(
    ("path", "error", "message"),
    [
        ("C:\new\table.csv", ValueError, "Put an r before"),
        (r"C:\Users\Li\absent.csv", FileNotFoundError, "no file at.*Windows may hide"),
        ("~$absent.xlsx", FileNotFoundError, "no file at"),
        (".", IsADirectoryError, "folder"),
    ],
)
def test_a_wrong_path_says_why(path, error, message):
    with pytest.raises(error, match=message):
        read_table(path)


@pytest.mark.skipif(not ON_WINDOWS, reason="only Windows enforces a lock")
def test_a_locked_file_is_named_and_kept(result, tmp_path):
    (file := tmp_path / "open.xlsx").write_bytes(b"my work")
    with held_by_another_program(file):
        with pytest.raises(PermissionError, match="open in Excel"):
            read_table(file)
        with pytest.raises(PermissionError, match="open in Excel"):
            export(result, file, overwrite=True)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"my work")


@pytest.mark.skipif(ON_WINDOWS, reason="Windows enforces a lock")
def test_a_lock_that_is_only_advice_stops_nothing(result, tmp_path):
    file = export(result, tmp_path / "open.xlsx")
    with held_by_another_program(file):
        assert len(read_table(file).rows) == 3
        export(result.with_k(1), file, overwrite=True)
    assert read_table(file).frame["cluster"].tolist() == [0, 0, 0]


def test_the_error_that_windows_gives_for_a_file_open_in_excel(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    (file := tmp_path / "open.csv").write_text(TEXT, encoding="utf-8")
    monkeypatch.setattr(Path, "read_bytes", refuse)
    with pytest.raises(PermissionError, match=r"open\.csv cannot be read.*open in Excel"):
        read_table(file)
