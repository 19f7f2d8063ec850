"""Lesson 00's explorers show what its text says."""

import numpy as np

from kmeans_teach import datasets


def test_penguins_are_all_drawn_in_k_clusters(scenes, hands, drawn):
    explorer = scenes(0)["penguins"]
    for k in range(1, 9):
        hands.set(explorer, k=k)
        clusters = [drawn(explorer, f"cluster {j}") for j in range(k)]
        assert sum(map(len, clusters)) == 342
        for j, points in enumerate(clusters):
            assert np.allclose(points.mean(axis=0), drawn(explorer, f"centre {j}"))


def test_each_cut_that_the_text_names_parts_one_species_from_the_rest(scenes, hands, drawn):
    birds = datasets.penguins("flipper length", "bill length")
    hands.set(explorer := scenes(0)["by_hand"], cut=206)
    longer = birds.X[:, 0] > 206
    assert np.array_equal(drawn(explorer, "cluster 1"), birds.X[longer])
    assert (longer == (birds.truth == birds.classes.index("Gentoo"))).mean() > 0.95
    assert ((birds.X[:, 1] <= 44) == (birds.truth == 0)).mean() > 0.92
