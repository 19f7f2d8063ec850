"""Lesson 07's explorers show what its text says."""

import numpy as np
import pytest

from kmeans_teach.explorers.choosing_k import FadeToNoise, WhichK


@pytest.mark.parametrize(("data", "best"), [("four groups", 4), ("two pairs", 2)])
def test_which_k_rings_one_k_on_both_curves(data, best, hands, drawn):
    hands.set(explorer := WhichK(), data=data, k=3)
    scores = drawn(explorer, "silhouette score", 2)[1:]
    assert scores[scores[:, 1].argmax(), 0] == best
    clusters = [drawn(explorer, f"cluster {j}") for j in range(3)]
    inertia = sum(((points - points.mean(axis=0)) ** 2).sum() for points in clusters)
    assert np.allclose(drawn(explorer, "rings", 1), (3, inertia))
    assert np.allclose(drawn(explorer, "rings", 2), scores[1])


def test_two_pairs_have_a_second_bend_at_four(hands):
    hands.set(explorer := WhichK(), data="two pairs", k=4)
    assert "falls by 77%" in explorer.picture.readout
    hands.set(explorer, k=5)
    assert "falls by 12%" in explorer.picture.readout
    assert np.ptp(explorer.sweeps["two pairs"].silhouette[1:4]) < 0.03


def test_the_curve_sinks_into_the_band(hands, drawn):
    explorer = FadeToNoise()
    hands.set(explorer, share=0)
    assert drawn(explorer, "rings", 1)[0, 0] == 4
    hands.set(explorer, share=100)
    (band,) = explorer.axes[1].patches
    curve = drawn(explorer, "silhouette score", 1)
    assert band.get_path().contains_points(curve[1:-1]).all()
    assert np.allclose(curve[:, 1], 0.4, atol=0.06)
    assert len(drawn(explorer, "unassigned")) == 200
