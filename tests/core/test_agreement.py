"""The same answers as scikit-learn and as plain loops, on both sides of every shortcut."""

import math
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_samples

import kmeans_teach as kt
from benchmarks.maths import blobs
from kmeans_teach.core.quick_steps import Points, QuickAssign, QuickUpdate

AWKWARD = {
    "plain": lambda X: X,
    "timestamps": lambda X: X + 1.7e9,
    "tight groups far apart": lambda X: X + 1e8 * (np.arange(len(X)) % 3)[:, None],
    "ties on a grid": np.round,
    "tenths": lambda X: np.round(X) / 10,
    "wild outliers": lambda X: np.vstack([X[:-2], X[-2:] * 1e15]),
    "tiny": lambda X: X * 1e-100,
}
awkward = pytest.mark.parametrize("spoil", AWKWARD.values(), ids=AWKWARD)


def plain_silhouette(X, labels):
    values = []
    for i, x in enumerate(X):
        away = {label: [] for label in labels}
        for j, y in enumerate(X):
            if i != j:
                away[labels[j]].append(math.dist(x, y))
        own = away.pop(labels[i])
        a = math.fsum(own) / max(len(own), 1)
        b = min(math.fsum(other) / len(other) for other in away.values())
        values.append((b - a) / max(a, b) if own and a != b else 0)
    return values


@pytest.mark.parametrize(
    ("n", "m", "k"), [(100, 2, 4), (900, 1, 3), (1500, 64, 10), (30_000, 3, 12), (3000, 2, 300)]
)
def test_lloyd_matches_scikit_learn(n, m, k):
    X = blobs(n, m, 6)
    theirs = KMeans(k, init=X[:k], n_init=1, tol=0).fit(X)
    ours = kt.kmeans(X, k, init=X[:k])
    assert_array_equal(ours.labels, theirs.labels_)
    assert_allclose(ours.centres, theirs.cluster_centers_, atol=1e-10)
    assert ours.inertia == pytest.approx(theirs.inertia_)
    assert ours.n_iter == theirs.n_iter_


@awkward
def test_distances_and_assign_match_a_double_loop(spoil):
    X = spoil(blobs(60, 3, 4)).tolist()
    assert_allclose(kt.distances(X, X[:7]), [[math.dist(x, y) for y in X[:7]] for x in X])
    squares = [
        [sum((p - q) * (p - q) for p, q in zip(x, y, strict=True)) for y in X[:7]] for x in X
    ]
    found = [row[label] for row, label in zip(squares, kt.assign(X, X[:7]), strict=True)]
    assert found == pytest.approx([min(row) for row in squares], rel=1e-14, abs=0)


@awkward
@pytest.mark.parametrize("n", [200, 9000])
@pytest.mark.parametrize("quick", [False, True], ids=["plain", "quick"])
def test_every_half_step_matches_subtraction(spoil, n, quick):
    X = spoil(blobs(n, 2, 4))
    steps = {"assign": QuickAssign(Points(X), 9), "update": QuickUpdate(Points(X), 9)}
    run = kt.lloyd(X, X[[0, 0, *range(7)]], **(steps if quick else {}))
    for step in islice(run, 40 if quick else 8):
        if step.kind == "assign":
            squares = ((X[:, None] - step.centres) ** 2).sum(axis=2)
            assert_array_equal(step.labels, squares.argmin(axis=1))
            continue
        for j, centre in enumerate(step.centres):
            members = X[step.labels == j]
            means = [math.fsum(column) / len(members) for column in members.T]
            assert_allclose(centre, means, rtol=0, atol=1e-12 * abs(members).max())


def test_an_outlier_leaves_no_trace_in_the_cluster_that_it_leaves():
    X = np.append(np.random.default_rng(0).random(5000), [1e15, 1.5e15])
    fit = kt.kmeans(X, 2, init=[0, 2.5e15])
    assert fit.centres[0, 0] == pytest.approx(X[:-2].mean(), rel=1e-12)


@awkward
def test_silhouette_matches_a_double_loop(spoil):
    X = spoil(blobs(200, 3, 4))
    labels = kt.kmeans(X, 7).labels
    expected = plain_silhouette(X.tolist(), labels.tolist())
    assert_allclose(kt.silhouette(X, labels).values, expected, atol=1e-9)


@pytest.mark.parametrize(("n", "m", "k"), [(50, 2, 3), (1100, 64, 5), (900, 2, 400)])
def test_silhouette_matches_scikit_learn(n, m, k):
    X, labels = blobs(n, m, 4), np.random.default_rng(1).integers(k, size=n)
    assert_allclose(kt.silhouette(X, labels).values, silhouette_samples(X, labels), atol=1e-9)


def test_sweep_is_kmeans_and_silhouette_for_each_k():
    X, ks = blobs(600, 2, 4), [1, 5, 2, 130, 140]
    result = kt.sweep(X, iter(ks), seed=3)
    fits = [kt.kmeans(X, k, seed=3) for k in ks]
    assert result.ks.tolist() == ks
    assert result.inertia.tolist() == [fit.inertia for fit in fits]
    assert_array_equal(result.clusterings[1].labels, fits[1].labels)
    scores = [np.nan, *(kt.silhouette(X, fit.labels).score for fit in fits[1:])]
    assert_allclose(result.silhouette, scores)


def test_a_sampled_silhouette_is_exact_on_its_rows():
    X = blobs(2000, 2, 4)
    labels = kt.kmeans(X, 4).labels
    some = kt.silhouette(X, labels, sample=300)
    assert len(set(some.rows)) == 300
    assert_allclose(some.values, silhouette_samples(X[some.rows], labels[some.rows]), atol=1e-9)
    assert kt.sweep(X, [4], sample=300).silhouette[0] == pytest.approx(some.score)
