import pytest
from lab import NAMES, jupyterlab, require


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """One JupyterLab for the whole run. Use it as `with lab.open(lesson(3)) as notebook:`."""
    require(*NAMES)
    with jupyterlab(tmp_path_factory.mktemp("jupyter")) as running:
        yield running
