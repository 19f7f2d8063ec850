"""Lesson 01's explorers show what its text says."""

import numpy as np
import pytest

from kmeans_teach.explorers.distance import Triangle


def titles(explorer):
    return " | ".join(text.get_text() for ax in explorer.axes for text in ax.texts)


def test_triangle_follows_a_drag_and_copies_share_nothing(hands, drawn):
    explorer, other = Triangle(), Triangle()
    hands.drag(explorer, (5, 5), (7.1, 2.9))
    assert drawn(explorer, "q").tolist() == [[7, 3]]
    assert "36 + 1 = 37" in explorer.picture.readout
    other.reset()
    assert drawn(other, "q").tolist() == [[5, 5]]


@pytest.mark.parametrize(("unit", "nearest"), [(1, "R"), (10, "S"), (1000, "Q")])
def test_each_penguin_is_nearest_in_some_unit(unit, nearest, scenes, hands, drawn):
    hands.set(explorer := scenes(1)["units"], unit=unit)
    assert f"{nearest} is nearest" in titles(explorer)
    expected = np.array([[2, 600], [25, 50], [-10, 200]])["QRS".index(nearest)] / (1, unit)
    assert np.allclose(drawn(explorer, "nearest")[1], expected)


@pytest.mark.parametrize(("power", "corner"), [(1, 0.5), (2, 0.5**0.5), (100, 0.5**0.01)])
def test_unit_circle_goes_from_diamond_to_square(power, corner, scenes, hands):
    hands.set(explorer := scenes(1)["unit_circle"], p=power)
    assert explorer.axes[0].patches[0].get_xy().min(axis=1).max() == pytest.approx(corner)
