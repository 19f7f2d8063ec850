"""What must hold on any data."""

from itertools import islice, pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

import kmeans_teach as kt
from benchmarks.maths import blobs

quick = settings(derandomize=True, deadline=None, database=None, max_examples=50)
NEIGHBOURS = st.sampled_from([0.1, np.nextafter(0.1, 1), np.nextafter(0.1, 0), 0.0, -0.0, 1e-200])
ORDINARY = st.integers(-4, 4).map(float) | st.floats(-1e6, 1e6)


@st.composite
def problems(draw, numbers=ORDINARY):
    """Data, often with ties and repeats, and starting centres anywhere."""
    n, m = draw(st.integers(1, 25)), draw(st.integers(1, 3))
    X = draw(arrays(float, (n, m), elements=numbers))
    k = draw(st.integers(1, len({tuple(row) for row in X})))
    return X, draw(arrays(float, (k, m), elements=numbers))


@quick
@given(problems())
def test_the_steps_alternate_and_inertia_never_rises(problem):
    X, start = problem
    steps = list(kt.lloyd(X, start))
    assert [step.kind for step in steps] == ["assign", "update"] * (len(steps) // 2)
    for before, after in pairwise(steps):
        assert after.inertia <= before.inertia * (1 + 1e-12) + 1e-15
    for assign, update in zip(steps[::2], steps[1::2], strict=True):
        assert_array_equal(assign.labels, kt.assign(X, assign.centres))
        assert_array_equal(update.centres, kt.centroids(X, update.labels, len(start)))
    assert_array_equal(steps[-1].centres, steps[-2].centres)


@quick
@given(st.integers(0, 10**6), st.integers(8, 400), st.integers(1, 4), st.integers(1, 8))
def test_the_quick_steps_make_the_same_run_as_the_plain_ones(seed, n, m, k):
    """On data with no ties, where the last digit of a mean decides nothing."""
    rng = np.random.default_rng(seed)
    X, start = rng.normal(5, 1, (n, m)), rng.normal(5, 3, (k, m))
    steps, fit = list(kt.lloyd(X, start)), kt.kmeans(X, k, init=start)
    assert_array_equal(fit.labels, steps[-1].labels)
    assert fit.n_iter == len(steps) // 2
    assert_allclose(fit.inertia, steps[-1].inertia, rtol=1e-12, atol=1e-20)


@quick
@given(problems(NEIGHBOURS) | problems(st.floats(-1e100, 1e100)))
def test_the_loop_ends_with_no_empty_cluster_even_at_the_limits_of_rounding(problem):
    X, start = problem
    assert len(list(islice(kt.lloyd(X, start), 1000))) < 1000
    for init in (start, "random", "k-means++", None):
        fit = kt.kmeans(X, len(start), init=init)
        assert fit.converged
        assert set(fit.labels) == set(range(len(start)))


@quick
@given(st.integers(0, 10**6), st.integers(1, 5), st.integers(2, 6), st.floats(-1e5, 1e5))
def test_shifting_rotating_scaling_and_reordering(seed, m, k, shift):
    rng = np.random.default_rng(seed)
    X, order = rng.normal(size=(60, m)), rng.permutation(60)
    turn = 3 * np.linalg.qr(rng.normal(size=(m, m))).Q
    Y = X @ turn + shift
    fit, moved = kt.kmeans(X, k, init=X[:k]), kt.kmeans(Y[order], k, init=Y[:k])
    assert_array_equal(moved.labels, fit.labels[order])
    assert_allclose(moved.centres, fit.centres @ turn + shift, atol=1e-7)
    assert_allclose(moved.inertia, 9 * fit.inertia)
    values = kt.silhouette(X, fit.labels).values
    assert_allclose(kt.silhouette(Y[order], moved.labels).values, values[order], atol=1e-7)
    assert abs(values).max() <= 1


def test_steps_are_safe_to_keep_and_to_change():
    X = blobs(9000, 2, 4)
    expected = list(kt.lloyd(X, X[:4]))
    steps = kt.lloyd(X, X[:4])
    for step, kept in zip(steps, expected, strict=True):
        X[:] = 0
        assert step.inertia == kept.inertia
        assert_array_equal(step.labels, kept.labels)
        assert_array_equal(step.centres, kept.centres)
        step.labels[:], step.centres[:] = 0, 0


@settings(quick, max_examples=15)
@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(2, 9), st.sampled_from([0, 1, 9]))
def test_the_order_of_the_rows_makes_no_difference_to_the_search(seed, m, k, decimals):
    rng = np.random.default_rng(seed)
    X, order = rng.uniform(-6, 6, (70, m)).round(decimals), rng.permutation(70)
    fit, shuffled = kt.kmeans(kt.standardise(X), k), kt.kmeans(kt.standardise(X[order]), k)
    assert_array_equal(shuffled.labels, fit.labels[order])
    assert_array_equal(shuffled.centres, fit.centres)


def test_nor_does_it_when_the_search_works_on_a_sample():
    X = np.random.default_rng(0).random((21_000, 2))
    assert_array_equal(kt.kmeans(X[::-1], 3).labels[::-1], kt.kmeans(X, 3).labels)


@quick
@given(problems(st.integers(-4, 4).map(float)))
def test_a_students_steps_make_the_same_run(problem):
    def assign(X, centres):
        return [min(range(len(centres)), key=lambda j: sum((x - centres[j]) ** 2)) for x in X]

    def update(X, labels, centres):
        for j in range(len(centres)):
            centres[j] = X[labels == j].mean(axis=0)  # in place, and with no care for empty ones
        return centres

    theirs = list(kt.lloyd(*problem, assign=assign, update=update))
    for step, expected in zip(theirs, kt.lloyd(*problem), strict=True):
        assert_array_equal(step.labels, expected.labels)
        assert_array_equal(step.centres, expected.centres)
