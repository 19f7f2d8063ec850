"""Small inputs that have tripped up other K-means code, with answers worked on paper."""

import numpy as np
import pytest
from pytest import approx

import kmeans_teach as kt
from benchmarks.maths import blobs


@pytest.mark.parametrize(
    ("X", "start", "centres", "inertia"),
    [
        ([1, 1, 5, 6], [1, 1], [1, 5.5], 0.5),
        ([0, 0, 5, 6], [0, 0], [0, 5.5], 0.5),
        ([6, 7, 18, 19, 20, 30], [6, 7, 30], [6.5, 19, 30], 2.5),
        ([0, 1, 2, 3, 10], [0, 1], [1.5, 10], 5),
        ([0, 1, 9], [100, 200, 300], [0, 1, 9], 0),
    ],
)
def test_awkward_starts(X, start, centres, inertia):
    fit = kt.kmeans(X, len(start), init=start)
    assert sorted(fit.centres[:, 0]) == centres
    assert fit.inertia == inertia
    assert fit.converged


@pytest.mark.parametrize(
    ("X", "centres", "inertia", "score"),
    [
        ([1, 1, 5, 6], [1, 5.5], 0.5, 0.8875),
        (np.array([0, 10, 240, 250], np.uint8), [5, 245], 100, 0.9583152410),
        (np.array([0, 1, 10, 11]) + 1.7e9, [1.7e9 + 0.5, 1.7e9 + 10.5], 1, 0.8997493734),
    ],
)
def test_two_clusters(X, centres, inertia, score):
    fit = kt.kmeans(X, 2)
    assert fit.centres[:, 0].tolist() == centres
    assert fit.inertia == inertia
    assert kt.silhouette(X, fit.labels).score == approx(score, abs=1e-10)


def test_a_cluster_of_one_scores_zero():
    result = kt.silhouette([0, 1, 10], [0, 0, 1])
    assert result.values == approx([0.9, 8 / 9, 0])
    assert result.cohesion.tolist() == [1, 1, 0]
    assert result.separation.tolist() == [10, 9, 9.5]


def test_identical_points_score_zero():
    assert kt.silhouette([3, 3, 3, 3], [0, 0, 1, 1]).values.tolist() == [0, 0, 0, 0]


def test_one_cluster_fits_but_has_no_silhouette():
    fit = kt.kmeans([0, 2, 4], 1)
    assert (fit.centres.tolist(), fit.inertia) == ([[2]], 8)
    with pytest.raises(ValueError, match="at least two clusters"):
        kt.silhouette([0, 2, 4], fit.labels)


def test_stopping_early_is_reported():
    fit = kt.kmeans([0, 1, 2, 3, 10], 2, init=[0, 1], max_iter=1)
    assert (fit.converged, fit.n_iter) == (False, 1)
    assert "not converged" in repr(fit)


def test_the_default_escapes_a_local_optimum():
    X = [[0, 0], [0, 1], [4, 0], [4, 1]]
    assert kt.kmeans(X, 2, init=X[:2]).inertia == 16
    assert {kt.kmeans(X, 2, seed=seed).inertia for seed in range(20)} == {1}


def test_an_empty_cluster_is_filled_in_the_update_step():
    first, second, *_ = kt.lloyd([1, 1, 5, 6], [1, 1])
    assert (first.labels.tolist(), second.labels.tolist()) == ([0, 0, 0, 0], [0, 0, 0, 1])


def test_standardise():
    Z = kt.standardise([[1, 0.1], [2, 0.1], [6, 0.1]])
    assert Z[:, 0] == approx(np.array([-2, -1, 3]) / (14 / 3) ** 0.5)
    assert Z[:, 1].tolist() == [0, 0, 0]


def test_a_huge_constant_column_changes_nothing():
    X = blobs(3000, 2, 4)
    wide = np.column_stack([X, np.full(len(X), 1.234e20)])
    assert np.array_equal(kt.kmeans(wide, 4).labels, kt.kmeans(X, 4).labels)
    assert [*kt.lloyd(wide, wide[:4])][-1].inertia == approx(kt.kmeans(X, 4, init=X[:4]).inertia)


def test_reprs_are_short():
    X = [0, 1, 10, 11]
    assert repr(next(kt.lloyd(X, [0, 1]))) == "Step('assign', K=2, inertia=181)"
    assert repr(kt.silhouette(X, [0, 0, 1, 1])) == "Silhouette(n=4, score=0.8997)"
