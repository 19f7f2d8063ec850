"""Lesson 11's explorers show what its text says."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

import kmeans_teach as kt


def clusters(explorer, panel):
    """Each cluster that a panel shows, as a set of points, by its id."""
    lines = [line for line in explorer.axes[panel].lines if "cluster" in str(line.get_gid())]
    return {line.get_gid(): frozenset(map(tuple, line.get_xydata())) for line in lines}


def test_softness_goes_from_lloyds_centres_to_two_places_and_then_one(scenes, hands):
    explorer = scenes(11)["softness"]
    for sigma, words, shares in [
        (0.05, "at most 0.00 away", [0, 0, 1]),
        (2.5, "only 2 places", None),
        (4.0, "only 1 place", [1 / 3] * 3),
    ]:
        hands.set(explorer, sigma=sigma)
        assert words in explorer.picture.readout
        heights = sorted(bar.get_height() for bar in explorer.axes[1].patches)
        assert np.isclose(sum(heights), 1)
        assert shares is None or np.allclose(heights, shares, atol=0.01)


def test_the_opening_start_of_em_ends_with_an_oval_on_each_group(scenes, hands, drawn):
    explorer, data = scenes(11)["em_steps"], kt.datasets.stretched()
    hands.set(explorer, rounds=30)
    middles = [drawn(explorer, f"oval {j}").mean(axis=0) for j in range(3)]
    assert kt.distances(kt.centroids(data.X, data.truth), middles).min(axis=1).max() < 0.2
    for start in range(10):
        hands.set(explorer, start=start)
        scores = explorer.axes[1].lines[0].get_ydata()
        low, high = explorer.axes[1].get_ylim()
        assert scores[0] < low < scores[1] <= scores[-1] < high


@pytest.mark.parametrize("data", ["three groups", "uniform"])
def test_a_lower_cut_splits_clusters_as_scipy_does_and_recolours_no_others(data, scenes, hands):
    explorer, before, gaps = scenes(11)["tree"], {}, []
    for cut in 26, 20, 13, 10, 7, 5, 3:
        hands.set(explorer, data=data, cut=cut)
        shown = clusters(explorer, 1)
        X = np.array(sorted(frozenset().union(*shown.values())))
        labels = fcluster(linkage(X, "ward"), cut, "distance") - 1
        assert set(shown.values()) == {frozenset(map(tuple, X[labels == j])) for j in set(labels)}
        assert all(shown[name] <= points for name, points in before.items())
        ward, searched = map(float, re.findall(r"\d+\.\d", explorer.picture.readout))
        assert abs(ward - np.sum((X - kt.centroids(X, labels)[labels]) ** 2)) <= 0.05
        before, gaps = shown, [*gaps, ward - searched]
    assert data != "uniform" or max(gaps) > 0


def test_the_outlier_takes_a_mean_but_not_even_the_best_medoids(scenes, hands, drawn):
    explorer = scenes(11)["outlier"]
    assert clusters(explorer, 0) == clusters(explorer, 1)
    for far in 2, 9, 13:
        hands.set(explorer, far=far)
        X = np.array(list(frozenset().union(*clusters(explorer, 1).values())))
        medoids = drawn(explorer, "rings", 1)
        lowest = min(kt.distances(X, pair).min(axis=1).sum() for pair in combinations(X, 2))
        assert np.isclose(kt.distances(X, medoids).min(axis=1).sum(), lowest)
        assert np.abs(medoids[:, 0]).max() < 1
    assert clusters(explorer, 0)["cluster 1"] == {(13, 2.5)}
