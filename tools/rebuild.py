"""Run the lessons again, store their outputs, and redraw images/.

Usage: python tools/rebuild.py [NAME ...]

A name is a lesson's number, or a notebook of notebooks/teaching/, such as problem_sheets.
With no name, everything is rebuilt.
"""

import base64
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from kmeans_teach.explorers.convergence import Animation, Race
from kmeans_teach.lesson_copies import editions

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = ROOT / "notebooks"
IMAGES = ROOT / "images"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
# CSS for slides: type for a hall, and no scrolling past the end, which would cut off their tops.
STYLE = json.loads((ROOT / "tools" / "deck.json").read_bytes())
DECK = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": STYLE}}}


def rebuild(path: Path) -> None:
    """Run one lesson in an empty folder, and save the figure of each cell that names an `image`."""
    lesson = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            lesson, store_widget_state=False, record_timing=False, coalesce_streams=True
        )
        client.execute(cwd=folder)
    stamp = lesson.metadata.get(editions.KEY)
    lesson.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    if path.parent == NOTEBOOKS:
        lesson.metadata.update(DECK)
    lesson.metadata[editions.KEY] = editions.new_stamp(lesson, stamp)
    for cell in lesson.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            # A widget dies with its kernel. The picture before it is what a reader sees.
            data.pop("application/vnd.jupyter.widget-view+json", None)
            for kind, suffix in ("image/png", ".png"), ("image/jpeg", ".jpg"):
                if kind in data and "image" in cell.metadata:
                    (IMAGES / (cell.metadata.image + suffix)).write_bytes(
                        base64.b64decode(data[kind])
                    )
    path.write_text(nbformat.writes(lesson) + "\n", encoding="utf-8", newline="\n")


def main(names: list[str]) -> None:
    os.environ["KMEANS_TEACH_PROGRESS"] = "0"
    paths = {path.name[:2]: path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))}
    paths |= {path.stem: path for path in sorted(NOTEBOOKS.glob("teaching/*.ipynb"))}
    names = [name.zfill(2) for name in names]
    if unknown := [name for name in names if name not in paths]:
        sys.exit(f"There is no notebook {', '.join(unknown)}. Choose from {', '.join(paths)}.")
    for name in names or paths:
        path, began = paths[name], time.perf_counter()
        rebuild(path)
        print(f"{path.name}: {time.perf_counter() - began:.1f} s, {path.stat().st_size // 1000} kB")
    if not names:
        Animation().save_gif(IMAGES / "convergence.gif", overwrite=True)
        Race().save_gif(IMAGES / "race.gif", overwrite=True)


if __name__ == "__main__":
    main(sys.argv[1:])
