"""Settings for the doctests, the unit tests and the kernels that nbval starts."""

import os
import tempfile
from pathlib import Path

import matplotlib
import pytest

# A progress bar on a slow machine would differ from the stored output.
os.environ["KMEANS_TEACH_PROGRESS"] = "0"

matplotlib.use("agg")  # outside a notebook, a figure would open a window and wait


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """Run each notebook in an empty folder, so that what it saves stays out of the checkout.

    nbval starts a kernel beside the notebook, as it sets up the first cell. It has no option for
    this, but a kernel runs the file that PYTHONSTARTUP names.
    """
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb" and item.cell_num == 0:
            folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            item.config.add_cleanup(folder.cleanup)
            script = Path(folder.name, "enter.py")
            script.write_text(f"__import__('os').chdir({folder.name!a})", encoding="ascii")
            patch.setenv("PYTHONSTARTUP", str(script))
        return (yield)
