"""Lesson 08's explorers show what its text says."""

import re

import pytest

from kmeans_teach.explorers.limits import Morph, UselessFeatures


@pytest.mark.parametrize("shape", Morph.SHAPES)
def test_each_shape_starts_easy_and_ends_beyond_any_search(shape, hands):
    hands.set(explorer := Morph(), shape=shape, amount=0)
    assert "finds the true groups" in explorer.picture.readout
    hands.set(explorer, amount=100)
    assert "a better search would not help" in explorer.picture.readout


def test_standardised_noise_drowns_the_groups_first(hands, drawn):
    explorer = UselessFeatures()
    assert drawn(explorer, "rings", 1)[0, 1] < 0.2
    true, found = map(int, re.findall(r"\d{4}", explorer.picture.readout))
    assert found < true
    hands.set(explorer, scaled=False)
    assert drawn(explorer, "rings", 1)[0, 1] > 0.9
