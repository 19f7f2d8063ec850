"""The kmeans-teach command: copy the lessons to a working folder, and open JupyterLab there."""

import argparse
import io
import os
import signal
import sys
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

DEFAULT_FOLDER = "kmeans-lessons"
# These load the deck's keys. They are options, so that installing changes nobody's Jupyter.
DECK_OPTIONS = [
    f"--{app}.extra_labextensions_path={Path(__file__).resolve().with_name('labextensions')}"
    for app in ("LabApp", "JupyterNotebookApp")
]


def lesson_files() -> list[Path]:
    """The course's notebooks in order: a wheel holds them, and a checkout has them next door."""
    package = Path(__file__).resolve().parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def print_any_name() -> None:
    """Let a folder's name be printed even where the terminal's encoding lacks its letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)


def copy_lessons(folder: Path) -> str:
    """Copy each lesson that the folder lacks, and say what happened."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = 0, []
    for lesson in lesson_files():
        content, target = lesson.read_bytes(), folder / lesson.name
        try:
            with target.open("xb") as file:  # "x" cannot overwrite.
                file.write(content)
            copied += 1
        except FileExistsError:
            if target.read_bytes() != content:
                kept.append(f"  {lesson.name}")
    report = [f"Your lessons are in {folder} ({copied} of {len(lesson_files())} copied just now)."]
    if kept:
        report += [
            "These differ from the course's own, so they were kept as they are:",
            *kept,
            "For a fresh copy of one, rename yours and run this command again.",
        ]
    return "\n".join(report)


def split_folders(words: list[str]) -> tuple[list[str], list[str]]:
    """Tell folders from Jupyter's options and their values.

    >>> split_folders(["--port", "9000", "--no-browser", "week1"])
    (['week1'], ['--port', '9000', '--no-browser'])
    """
    from jupyterlab.labapp import LabApp

    folders: list[str] = []
    options: list[str] = []
    for before, word in pairwise(["", *words]):
        is_value = before.startswith("-") and "=" not in before
        is_value = is_value and before.lstrip("-") not in LabApp.flags
        (options if is_value or word.startswith("-") else folders).append(word)
    return folders, options


def open_lab(folder: Path, options: list[str]) -> None:
    """Run JupyterLab in this process, so that Ctrl-C reaches it directly on every system."""
    from jupyterlab.labapp import LabApp

    # Another Python's "python3" kernel, registered for this user, would not have the package.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # On Windows, Jupyter shuts down its kernels and tidies up for SIGTERM, but not for Ctrl-C.
    signal.signal(signal.SIGINT, lambda *_: signal.raise_signal(signal.SIGTERM))
    first = f"--LabApp.default_url=/lab/tree/{lesson_files()[0].name}"
    if not any(option.startswith("--LabApp.default_url") for option in options):
        options = [first, *options]
    LabApp.launch_instance([str(folder), "--allow-root", *DECK_OPTIONS, *options])


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="kmeans-teach",
        usage="%(prog)s [FOLDER] [--copy-only] [Jupyter options]",
        description=f"Copy the lessons to FOLDER (default: {DEFAULT_FOLDER}), and open JupyterLab "
        "on lesson 00. A file that is already there is never overwritten.",
        epilog="Any other option goes to JupyterLab, such as --port 9000 or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    arguments, rest = parser.parse_known_args(argv)
    folders, options = split_folders(rest)
    if len(folders) > 1:
        parser.error(f"give one folder, not {folders}. Put quotes around a name with spaces.")
    folder = Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().absolute()
    print_any_name()
    try:
        print(copy_lessons(folder))
    except OSError as error:
        sys.exit(f"Cannot copy the lessons to {folder}: {error}. Name a folder you can write to.")
    if not arguments.copy_only:
        open_lab(folder, options)


if __name__ == "__main__":
    main()
