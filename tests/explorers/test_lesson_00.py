"""Lesson 00's explorers show what its text says."""

import numpy as np

from kmeans_teach.explorers.start_here import Penguins


def test_penguins_are_all_drawn_in_k_clusters(hands, drawn):
    explorer = Penguins()
    for k in range(1, 9):
        hands.set(explorer, k=k)
        clusters = [drawn(explorer, f"cluster {j}") for j in range(k)]
        assert sum(map(len, clusters)) == 342
        for j, points in enumerate(clusters):
            assert np.allclose(points.mean(axis=0), drawn(explorer, f"centre {j}"))
