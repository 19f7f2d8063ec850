"""Lesson 02's explorers show what its text says."""

import numpy as np

import kmeans_teach as kt
from kmeans_teach.explorers.centroids import Bowl, Outlier, Regions


def test_extra_cost_in_the_bowl_is_n_times_the_squared_distance(hands, drawn):
    explorer = Bowl()
    hands.drag(explorer, explorer.handles[0], (7, 7 - 4))
    assert np.allclose(drawn(explorer, "extra", 1), [(3, 54), (3, 54 + 5 * 9)])
    explorer.controls["jump"].click()
    assert drawn(explorer, "centre").tolist() == [[4, 3]]


def test_only_the_mean_follows_the_outlier(hands, drawn):
    explorer = Outlier()
    hands.drag(explorer, explorer.handles[0], (40, 0))
    assert explorer["last"] == 40
    assert (drawn(explorer, "mean")[0, 0], drawn(explorer, "median")[0, 0]) == (10, 3)


def test_regions_recolour_points_when_a_centre_moves(hands, drawn):
    explorer = Regions()
    hands.drag(explorer, explorer.handles[2], (5, -1))
    centres = np.vstack([drawn(explorer, f"centre {j}") for j in range(3)])
    assert np.allclose(centres[2], (5, -1))
    for j in range(3):
        assert set(kt.assign(drawn(explorer, f"cluster {j}"), centres)) == {j}
