"""The starts, and the quality of the default search."""

from collections import Counter

import numpy as np
import pytest
from sklearn.datasets import load_iris

import kmeans_teach as kt
from benchmarks.maths import BEST_IRIS, HARD, found_all
from kmeans_teach.core.starts import plus_plus, random_start


def test_plus_plus_picks_in_proportion_to_squared_distance():
    X, rng = np.array([[0.0], [1.0], [3.0]]), np.random.default_rng(0)
    pairs = Counter(tuple(plus_plus(X, 2, rng)[:, 0]) for _ in range(6000))
    chances = {(0, 1): 0.1, (0, 3): 0.9, (1, 0): 0.2, (1, 3): 0.8, (3, 0): 9 / 13, (3, 1): 4 / 13}
    assert {pair: n / 2000 for pair, n in pairs.items()} == pytest.approx(chances, abs=0.04)


@pytest.mark.parametrize(("init", "pick"), [("random", random_start), ("k-means++", plus_plus)])
def test_a_named_start_is_one_plain_run_from_different_samples(init, pick):
    X = np.array([0.0] * 50 + [1, 2, 5, 9])[:, None]
    for seed in range(10):
        start = pick(X, 3, np.random.default_rng(seed))
        assert len(set(start[:, 0]) & set(X[:, 0])) == 3
        expected = kt.kmeans(X, 3, init=start).centres
        assert np.array_equal(kt.kmeans(X, 3, init=init, seed=seed).centres, expected)


@pytest.mark.parametrize("make", HARD.values(), ids=HARD)
def test_every_true_cluster_is_found(make):
    for seed in range(5):
        X, truth = make(np.random.default_rng(seed))
        assert found_all(kt.kmeans(X, len(truth), seed=seed).centres, truth)


def test_the_best_known_inertia_on_iris():
    X = load_iris().data
    hits = [
        kt.kmeans(X, k, seed=seed).inertia == pytest.approx(best, abs=1e-5)
        for k, best in BEST_IRIS.items()
        for seed in range(3)
    ]
    assert np.mean(hits) >= 0.9


def test_cluster_numbers_do_not_depend_on_the_seed():
    X = load_iris().data
    fits = [kt.kmeans(X, 4, seed=seed) for seed in range(8)]
    assert len({fit.labels.tobytes() for fit in fits}) == 1
    assert (np.diff(fits[0].centres[:, 0]) > 0).all()
    assert np.array_equal(fits[0].predict(X), fits[0].labels)


def test_a_tiny_far_cluster_in_large_data_is_not_lost_to_sampling():
    X = np.random.default_rng(0).normal(size=(100_000, 2))
    X[:50_000] += 10
    X[-1] += 10_000
    for seed in range(3):
        assert np.bincount(kt.kmeans(X, 3, seed=seed).labels).tolist() == [49_999, 50_000, 1]


def test_large_data_with_barely_k_different_points():
    X = np.append(np.zeros(30_000), [1, 2, 3])
    assert kt.kmeans(X, 4).centres[:, 0].tolist() == [0, 1, 2, 3]


def test_the_best_clustering_of_the_penguins():
    """Merging alone prefers a second answer, with inertia 381.09."""
    X = kt.standardise(kt.datasets.penguins().X)
    assert [round(kt.kmeans(X, 3, seed=seed).inertia, 2) for seed in range(10)] == [379.39] * 10
