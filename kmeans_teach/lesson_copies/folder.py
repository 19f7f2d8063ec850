"""Copy the lessons to a folder, and bring those of an earlier edition up to date."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from kmeans_teach.files import new_path, write_whole
from kmeans_teach.lesson_copies.editions import stamp_of
from kmeans_teach.lesson_copies.student_work import carry_work

KEPT = "before-update"  # the subfolder for the files as they were
FRESH_COPY = "For a fresh copy, rename yours and run this command again."


class NotALesson(ValueError):
    """A file has a lesson's name, but is something else."""


def copy_lessons(originals: Iterable[Path], folder: Path) -> Iterator[str]:
    """Copy each notebook that the folder lacks, update the others, and yield lines that say so."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, updated = 0, False
    for original in originals:
        copy = folder / original.name
        if not copy.exists():
            write_whole(copy, original.read_bytes())
            copied += 1
            continue
        try:
            if report := update(original, copy):
                updated = True
                yield f"Updated {copy.name}. {report}"
        except NotALesson as error:
            yield f"Left {copy.name} as it is: {error}. {FRESH_COPY}"
        except OSError as error:
            yield (
                f"Could not update {copy.name}: {error.strerror or error}. Nothing is lost. Close "
                "any program that has it open, check the disk, and run this command again."
            )
    yield f"Your notebooks are in {folder} ({copied} copied just now)."
    if updated:
        yield f"Each updated lesson is kept as it was, in {folder / KEPT}."
        yield "If a lesson is still open in JupyterLab, choose File > Reload Notebook from Disk."


def update(original: Path, copy: Path) -> str | None:
    """If the copy is of an earlier edition, keep it, update it, and say what was carried over."""
    before, after = copy.read_bytes(), original.read_bytes()
    if before == after:
        return None
    lesson = json.loads(after)
    try:
        old = json.loads(before)
        stamp = stamp_of(old, original.name)
        if stamp["edition"] >= stamp_of(lesson, original.name)["edition"]:
            return None
        result = carry_work(old, stamp, lesson)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise NotALesson("it cannot be read as a notebook") from error
    if result is None:
        raise NotALesson("it has none of this lesson's cells")
    notebook, report = result
    if notebook != lesson:
        text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
        after = text.encode(errors="backslashreplace")  # half an emoji stays a JSON escape

    kept = new_path(copy.parent / KEPT / copy.name, same=before)
    kept.parent.mkdir(exist_ok=True)
    if not kept.exists():
        write_whole(kept, before)
    write_whole(copy, after, replacing=before)
    return report
