"""Lesson 07's explorers show what its text says."""

import numpy as np
import pytest


@pytest.mark.parametrize(("data", "best"), [("four groups", 4), ("two pairs", 2)])
def test_which_k_rings_one_k_on_both_curves(data, best, scenes, hands, drawn):
    hands.set(explorer := scenes(7)["which_k"], data=data, k=3)
    scores = drawn(explorer, "silhouette score", 2)
    scores = scores[scores[:, 0] > 1]
    assert scores[scores[:, 1].argmax(), 0] == best
    clusters = [drawn(explorer, f"cluster {j}") for j in range(3)]
    inertia = sum(((points - points.mean(axis=0)) ** 2).sum() for points in clusters)
    assert np.allclose(drawn(explorer, "rings", 1), (3, inertia))
    assert np.allclose(drawn(explorer, "rings", 2), scores[1])


def test_two_pairs_have_a_second_bend_at_four(scenes, hands):
    hands.set(explorer := scenes(7)["which_k"], data="two pairs", k=4)
    assert "falls by 77%" in explorer.picture.readout
    hands.set(explorer, k=5)
    assert "falls by 12%" in explorer.picture.readout


def test_the_curve_sinks_into_the_band(scenes, hands, drawn):
    explorer, heights = scenes(7)["fade_to_noise"], []
    for percent in 0, 40, 100:
        hands.set(explorer, percent=percent)
        heights.append(drawn(explorer, "rings", 1)[0, 1])
    assert heights[0] > heights[1] > heights[2]
    (band,) = explorer.axes[1].patches
    curve = drawn(explorer, "silhouette score", 1)
    assert band.get_path().contains_points(curve[1:-1]).all()
    assert np.allclose(curve[:, 1], 0.4, atol=0.06)
    assert "No K is above the band" in [text.get_text() for text in explorer.axes[1].texts]
    assert len(drawn(explorer, "unassigned")) == 200
