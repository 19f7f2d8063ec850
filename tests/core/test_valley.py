"""The valley between neighbouring clusters, and the ties that must not pass for one."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.random import default_rng
from scipy.stats import binom, norm

import kmeans_teach as kt
from kmeans_teach.core.ties import untie
from kmeans_teach.core.valley import at_most


@pytest.mark.parametrize(("heads", "tosses"), [(0, 0), (0, 7), (3, 3), (11, 39), (900, 2000)])
def test_the_chance_is_a_binomial_tail(heads, tosses):
    assert at_most(heads, tosses, 0.43) == pytest.approx(binom.cdf(heads, tosses, 0.43))


def test_the_numbers_of_a_valley_agree():
    X = kt.datasets.blobs(150, 3, gap=5).X
    dip = kt.valley(X, kt.kmeans(X, 3))
    inside = [(low <= dip.positions) & (dip.positions <= high) for low, high in dip.windows]
    assert dip.counts == tuple(np.sum(inside, axis=1))
    (first, middle, second), widths = dip.counts, np.ptp(dip.windows, axis=1)
    share = widths[1] / widths[:2].sum()
    assert dip.chance == pytest.approx(binom.cdf(middle, middle + min(first, second), share))
    assert dip.depth == pytest.approx(norm.isf(dip.chance))
    assert dip.passed


def test_every_cluster_needs_a_valley():
    X = kt.datasets.blobs(300, 2, gap=12).X
    assert kt.valley(X, kt.kmeans(X, 2)).passed
    assert not kt.valley(X, kt.kmeans(X, 3)).passed


@pytest.mark.parametrize(("shape", "k"), [((900, 1), 5), ((4000, 2), 10), ((40, 100), 2)])
def test_slices_of_level_ground_have_no_valley(shape, k):
    X = default_rng(0).random(shape)
    assert not kt.valley(X, kt.kmeans(X, k)).passed


def test_ratings_keep_their_equal_rows_and_stay_within_their_step():
    X = default_rng(0).integers(1, 6, (200, 2)).astype(float)
    rows, spread = untie(X)
    assert sorted(rows) == list(range(200))
    assert np.array_equal(spread.round(), X[rows])
    assert len(np.unique(spread)) == spread.size


@settings(derandomize=True, max_examples=40, deadline=None)
@given(arrays(float, st.tuples(st.integers(1, 30), st.integers(1, 3)), elements=st.integers(-9, 9)))
def test_untying_ignores_row_order_and_loses_no_different_row(X):
    rows, spread = untie(X)
    assert np.array_equal(spread, untie(X[::-1])[1])
    assert np.array_equal(np.unique(X[rows], axis=0), np.unique(X, axis=0))
