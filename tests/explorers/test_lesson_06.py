"""Lesson 06's explorers show what its text says."""

import numpy as np

import kmeans_teach as kt
from kmeans_teach.explorers.starts import AgainstTheBest, Outcomes, PlusPlus, clusterings, inertias


def test_every_clustering_is_listed_once_with_its_inertia():
    ways, X = clusterings(6, 3), np.random.default_rng(0).normal(size=(6, 2))
    assert len({frozenset(tuple(row == j) for j in range(3)) for row in ways}) == len(ways) == 90
    plain = [((X - kt.centroids(X, row)[row]) ** 2).sum() for row in ways]
    assert np.allclose(inertias(X, ways), plain)


def test_clear_groups_in_a_line_make_some_starts_fail_badly(hands, drawn):
    explorer = AgainstTheBest()
    assert drawn(explorer, "ends", 1)[0].tolist() == [1, 36]
    targets = [
        (x + dx, 3 + dy) for x in (0.5, 2.5, 8.5) for dx, dy in ((0, 0), (0.25, 0), (0, 0.25))
    ]
    for i, target in enumerate(targets):
        hands.drag(explorer, explorer.handles[i], target)
    ends = drawn(explorer, "ends", 1)
    assert ends[:, 1].sum() == 84
    assert (ends[0, 0], ends[-1, 0]) == (1, 3)


def test_dot_areas_are_the_k_means_plus_plus_chances(hands, drawn):
    explorer = PlusPlus()
    centres = np.vstack([drawn(explorer, f"centre {j}") for j in range(2)])
    squares = kt.distances(explorer.data.X, centres).min(axis=1) ** 2
    areas = explorer.axes[0].collections[0].get_sizes()
    assert np.allclose(areas / areas.sum(), squares / squares.sum())
    endings = set()
    for seed in range(21):
        hands.set(explorer, picked=5, seed=seed)
        endings |= {text.get_text() for text in explorer.axes[1].texts}
    assert {"0 groups with no centre", "1 group with no centre"} <= endings


def test_the_methods_rank_as_the_lesson_says(drawn):
    explorer = Outcomes()
    hits = [(drawn(explorer, method)[:, 0] < 1.01).sum() for method in explorer.METHODS]
    assert hits[0] < hits[1] < 25 < hits[2] < hits[3] == 50
