"""Lesson 08's explorers show what its text says."""

import re

import numpy as np
import pytest


@pytest.mark.parametrize("shape", ["stretched", "unequal", "moons", "rings", "outliers"])
def test_each_shape_starts_easy_and_first_fails_by_its_objective(shape, scenes, hands, drawn):
    explorer = scenes(8)["morph"]
    hands.set(explorer, shape=shape, amount=0)
    assert "finds the true groups" in explorer.picture.readout
    for j in range(3):  # and gives each the colour that it has on the left
        assert np.array_equal(drawn(explorer, f"cluster {j}"), drawn(explorer, f"cluster {j}", 1))
    while "finds the true groups" in explorer.picture.readout and explorer["amount"] < 100:
        hands.set(explorer, amount=explorer["amount"] + 5)
    assert "no search can help" in explorer.picture.readout
    hands.set(explorer, amount=100)
    assert "no search can help" in explorer.picture.readout


def test_standardised_noise_drowns_the_groups_and_small_noise_does_not(scenes, hands, drawn):
    explorer = scenes(8)["useless"]
    true, found = map(int, re.findall(r"\d{4}", explorer.picture.readout))
    assert found < true
    hands.set(explorer, extra=20)
    assert drawn(explorer, "rings", 1)[0, 1] < 0.3
    hands.set(explorer, scaled=False, extra=500)
    assert drawn(explorer, "rings", 1)[0, 1] > 0.8
