"""Lesson 06's explorers show what its text says."""

import re

import numpy as np
import pytest

import kmeans_teach as kt
from kmeans_teach.explorers.starts import NINE, STARTS, clusterings, every_end, inertias


def test_every_clustering_is_listed_once_with_its_inertia():
    ways, X = clusterings(6, 3), np.random.default_rng(0).normal(size=(6, 2))
    assert len({frozenset(tuple(row == j) for j in range(3)) for row in ways}) == len(ways) == 90
    plain = [((X - kt.centroids(X, row)[row]) ** 2).sum() for row in ways]
    assert np.allclose(inertias(X, ways), plain)


@pytest.mark.parametrize("seed", range(5))
def test_sharing_runs_between_starts_changes_no_end_even_with_ties(seed):
    X = np.random.default_rng(seed).permutation(list(np.ndindex(4, 4)))[:9].astype(float)
    for rows, end in zip(STARTS, every_end(X), strict=True):
        assert np.array_equal(end.labels, kt.kmeans(X, 3, init=X[rows]).labels)


def test_clear_groups_in_a_line_make_some_starts_fail_badly(scenes, hands, drawn):
    explorer = scenes(6)["AgainstTheBest"]
    assert drawn(explorer, "ends", 1)[0].tolist() == [1, 36]
    targets = [
        (x + dx, 3 + dy) for x in (0.5, 2.5, 8.5) for dx, dy in ((0, 0), (0.25, 0), (0, 0.25))
    ]
    for start, target in zip(NINE, targets, strict=True):
        hands.drag(explorer, start, target)
        found, best, ratio = re.findall(r"([\d.]+) / ([\d.]+) = (.*)\.", explorer.picture.readout)[
            0
        ]
        assert f"{float(found) / float(best):.2f}" == ratio
    ends = drawn(explorer, "ends", 1)
    assert ends[:, 1].sum() == 84
    assert (ends[0, 0], ends[-1, 0]) == (1, 3)


def test_dots_and_bars_show_the_k_means_plus_plus_chances(scenes, hands, drawn):
    explorer = scenes(6)["next_pick"]
    centres = np.vstack([drawn(explorer, f"centre {j}") for j in range(2)])
    (dots,) = explorer.axes[0].collections
    squares = kt.distances(np.asarray(dots.get_offsets()), centres).min(axis=1) ** 2
    areas = dots.get_sizes() - dots.get_sizes().min()
    assert np.allclose(areas / areas.sum(), squares / squares.sum())
    assert np.isclose(sum(bar.get_height() for bar in explorer.axes[1].patches), 100)
    endings = set()
    for seed in range(8):
        hands.set(explorer, picked=5, seed=seed)
        endings |= {text.get_text() for text in explorer.axes[1].texts}
    assert {"0 groups with no centre", "1 group with no centre"} <= endings


def test_the_methods_rank_as_the_lesson_says(scenes, hands, drawn):
    explorer = scenes(6)["outcomes"]

    def hits(method):
        ratios = drawn(explorer, method)[:, 0]
        assert ratios.max() < explorer.axes[0].get_xlim()[1]
        return np.sum(ratios < 1.01)

    assert 2 * hits("random start") < hits("k-means++") < 25
    hands.set(explorer, restarts=10)
    assert 40 < hits("k-means++") <= hits("default search") == 50
