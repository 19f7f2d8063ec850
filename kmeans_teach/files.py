"""Where the course's files and a user's are, and how to save without losing work."""

import os
import shutil
from itertools import count
from pathlib import Path


def course_folder() -> Path:
    """The folder of the course's notebooks: a wheel holds it, and a checkout has it next door."""
    package = Path(__file__).resolve().parent
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def lesson_files() -> list[Path]:
    """The lessons, in order."""
    return sorted(course_folder().glob("[0-9][0-9]_*.ipynb"))


def teaching_files() -> list[Path]:
    """The notebooks for a lecturer."""
    return sorted(course_folder().glob("teaching/*.ipynb"))


def as_path(path: str | os.PathLike[str]) -> Path:
    """A path as people paste it: Windows' "Copy as path" puts it in quotes."""
    text = os.fspath(path).strip(' \u202a"')
    if any(character < " " for character in text):
        raise ValueError(
            f"Python has read a backslash in {text!r} as a special character. "
            'Put an r before the path, as in r"C:\\data\\table.xlsx".'
        )
    path = Path(text[1:-1] if text[:1] == text[-1:] == "'" else text)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def existing_file(path: str | os.PathLike[str]) -> Path:
    """The whole path of a user's file, or an error that says why there is none."""
    file = as_path(path).absolute()
    if file.is_dir():
        raise IsADirectoryError(f"{file} is a folder. Add the name of your file to the path.")
    if not file.is_file():
        raise FileNotFoundError(
            f"There is no file at {file}. Check the name and its ending (Windows may hide .csv, "
            ".xlsx or .jpg), or give the whole path."
        )
    return file


def new_path(wanted: Path, same: bytes | None = None) -> Path:
    """`wanted`, or `wanted (2)` and so on: the first that is free, or is a file of those bytes."""
    path, numbers = wanted, count(2)
    while path.exists() and not (path.is_file() and path.read_bytes() == same):
        path = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
    return path


def write_whole(path: Path, content: bytes, replacing: bytes | None = None) -> None:
    """Write all of `content`, or leave `path` as it was: even after an interrupt or a full disk.

    A file that is there already must hold the bytes `replacing`.
    """
    path = path.resolve()  # a link stays a link
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            if path.read_bytes() != replacing:
                raise FileExistsError(f"another program has just saved {path.name}")
            if not os.access(path, os.W_OK):
                raise PermissionError(f"{path.name} is read-only")
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
