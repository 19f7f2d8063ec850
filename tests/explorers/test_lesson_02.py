"""Lesson 02's explorers show what its text says."""

import re

import numpy as np

import kmeans_teach as kt
from kmeans_teach.explorers.centroids import Bowl, Regions


def test_extra_cost_in_the_bowl_is_n_times_the_squared_distance(hands, drawn):
    explorer = Bowl()
    hands.drag(explorer, explorer.handles[0], (7, 7 - 4))
    assert np.allclose(drawn(explorer, "extra", 1), [(3, 54), (3, 54 + 5 * 9)])
    explorer.controls["jump"].click()
    assert drawn(explorer, "centre").tolist() == [[4, 3]]


def test_only_the_mean_follows_the_outlier(scenes, hands, drawn):
    hands.set(explorer := scenes(2)["outlier"], last=40)
    assert (drawn(explorer, "mean")[0, 0], drawn(explorer, "median", 1)[0, 0]) == (10, 3)


def test_regions_recolour_points_when_a_centre_moves(hands, drawn):
    explorer = Regions()
    hands.drag(explorer, explorer.handles[2], (5, -1))
    centres = np.vstack([drawn(explorer, f"centre {j}") for j in range(3)])
    assert np.allclose(centres[2], (5, -1))
    for j in range(3):
        assert set(kt.assign(drawn(explorer, f"cluster {j}"), centres)) == {j}


def test_the_regions_sum_adds_up_and_meets_the_best_at_the_means(hands):
    explorer = Regions()
    for j, centre in enumerate(kt.kmeans(explorer.X, 3).centres):
        hands.drag(explorer, explorer.handles[j], centre)
    yours, best = (re.findall(r"\d+\.\d", line) for line in explorer.picture.readout.splitlines())
    *costs, total = map(float, yours)
    assert round(sum(costs), 1) == total
    assert yours == best
