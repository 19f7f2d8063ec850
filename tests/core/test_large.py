"""Memory, refusals, the progress bar and what an import loads."""

import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest

import kmeans_teach as kt
from benchmarks.maths import blobs
from kmeans_teach import progress_bar


def peak_megabytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(progress_bar, "PATIENCE", 0)
    monkeypatch.delenv("KMEANS_TEACH_PROGRESS", raising=False)


@pytest.mark.parametrize("n", [8000, pytest.param(50_000, marks=pytest.mark.slow)])
def test_the_silhouette_never_holds_every_distance(n, impatient, capsys):
    X = np.random.default_rng(0).normal(size=(n, 2))
    labels = X[:, 0] > 0.5
    result, megabytes = peak_megabytes(lambda: kt.silhouette(X, labels))
    assert megabytes < 200
    assert "Silhouette:" in capsys.readouterr().err
    for row in (0, n // 2, n - 1):
        away, own = np.linalg.norm(X - X[row], axis=1), labels == labels[row]
        assert result.cohesion[row] == pytest.approx(away[own].sum() / (own.sum() - 1), rel=1e-10)
        assert result.separation[row] == pytest.approx(away[~own].mean(), rel=1e-10)


@pytest.mark.slow
def test_a_million_points_fit_in_300_megabytes():
    X = blobs(1_000_000, 3, 16)
    assert peak_megabytes(lambda: kt.kmeans(X, 16, max_iter=3))[1] < 300


def test_work_that_would_take_minutes_is_refused():
    X = np.arange(500_000)
    for call in (lambda: kt.silhouette(X, X % 2), lambda: kt.sweep(X, [2])):
        with pytest.raises(ValueError, match="sample=10000"):
            call()
    with pytest.raises(ValueError, match="fewer rows"):
        kt.noise_band(X, [2])


def test_a_bar_is_one_line_that_is_cleared_and_starts_no_thread(impatient, capsys):
    threads = threading.enumerate()
    for _ in progress_bar.progress_bar(range(2), "Outer"):
        list(progress_bar.progress_bar(range(2), "Inner"))
        assert threading.enumerate() == threads
    shown = capsys.readouterr().err
    assert "Outer" in shown and "Inner" in shown
    assert "\n" not in shown and shown.endswith(" \r")


def test_a_long_fit_shows_a_bar_unless_it_is_silenced(impatient, monkeypatch, capsys):
    X = blobs(30_000, 2, 4)
    kt.kmeans(X, 4, init="random")
    assert "K-means" in capsys.readouterr().err
    monkeypatch.setenv("KMEANS_TEACH_PROGRESS", "0")
    kt.kmeans(X, 4, init="random")
    assert capsys.readouterr() == ("", "")


def test_quick_work_loads_nothing_heavier_than_numpy():
    code = "import sys, kmeans_teach as kt; kt.kmeans([1, 2, 3], 2); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"matplotlib", "pandas", "scipy", "sklearn", "tqdm", "IPython"} & set(loaded)
