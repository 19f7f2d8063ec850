"""Where the course's files are, and how to save without losing a user's work."""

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
