"""The kmeans-teach command: copy the lessons to a working folder, and open JupyterLab there."""

import argparse
import io
import os
import signal
import sys
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

from kmeans_teach.files import lesson_files, teaching_files
from kmeans_teach.lesson_copies.folder import copy_lessons

DEFAULT_FOLDER = "kmeans-lessons"
# These load the deck's keys. They are options, so that installing changes nobody's Jupyter.
DECK_OPTIONS = [
    f"--{app}.extra_labextensions_path={Path(__file__).resolve().with_name('labextensions')}"
    for app in ("LabApp", "JupyterNotebookApp")
]


def print_any_name() -> None:
    """Let a folder's name be printed even where the terminal's encoding lacks its letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)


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
        usage="%(prog)s [FOLDER] [--copy-only] [--teaching] [Jupyter options]",
        description=f"Copy the lessons to FOLDER (default: {DEFAULT_FOLDER}), and open JupyterLab "
        "on lesson 00. A lesson of an earlier edition is brought up to date: your cells are "
        "carried over, and the old file is kept.",
        epilog="Any other option goes to JupyterLab, such as --port 9000 or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    parser.add_argument(
        "--teaching",
        action="store_true",
        help="also copy the lecturer's notebooks, which hold answers, to FOLDER/teaching",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    arguments, rest = parser.parse_known_args(argv)
    folders, options = split_folders(rest)
    if len(folders) > 1:
        parser.error(f"give one folder, not {folders}. Put quotes around a name with spaces.")
    folder = Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().absolute()
    print_any_name()
    try:
        for line in copy_lessons(lesson_files(), folder):
            print(line)
        if arguments.teaching:
            for line in copy_lessons(teaching_files(), folder / "teaching"):
                print(line)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons to {folder}: {error}. Name a folder you can write to.")
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing is lost: run the command again to finish.")
    if not arguments.copy_only:
        open_lab(folder, options)


if __name__ == "__main__":
    main()
