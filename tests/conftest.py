"""Run a lesson's cells here in the test, since nbval never moves a slider."""

import contextlib
import functools
import linecache
from pathlib import Path
from unittest import mock

import matplotlib
import nbformat
import pytest

from kmeans_teach.explorers.live import explorer as mechanism

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


@pytest.fixture(scope="session")
def scenes(tmp_path_factory):
    """`scenes(4)` gives lesson 04's explorers, as they open, by function or class name."""

    @functools.cache
    def run(number):
        (path,) = NOTEBOOKS.glob(f"{number:02}_*.ipynb")
        made, names = [], {"__name__": "__main__"}
        with (
            mock.patch.object(mechanism, "close_on_rerun", made.append),
            contextlib.chdir(tmp_path_factory.mktemp("lesson")),
            matplotlib.rc_context(),
        ):
            for cell in nbformat.read(path, 4).cells:
                if cell.cell_type == "code":
                    lines = [line for line in cell.source.splitlines() if not line.endswith("??")]
                    name = f"<{path.stem} {cell.id}>"
                    linecache.cache[name] = 0, None, [f"{line}\n" for line in lines], name
                    exec(compile("\n".join(lines), name, "exec"), names)
        found = {}
        for explorer in made:
            name = getattr(explorer, "function", type(explorer)).__name__
            found[f"{name} again" if name in found else name] = explorer
        return found

    def opening(number):
        for explorer in run(number).values():
            explorer.reset()
        return run(number)

    return opening
