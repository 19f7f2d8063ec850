"""Lesson 04's explorers show what its text says."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kmeans_teach as kt
from kmeans_teach.explorers.silhouette import OnePoint


def titles(explorer):
    return " | ".join(text.get_text() for ax in explorer.axes for text in ax.texts)


def check_sums(readout):
    """Each division, done on the numbers as they are shown, rounds to the result that is shown."""
    sums = re.findall(r"= ([-\d. ()]+ / [\d.]+) = (-?[\d.]+)", readout.replace("−", "-"))
    for division, result in sums:
        places = max(len(result.partition(".")[2]), 2)
        assert abs(eval(division) - float(result)) <= 0.50001 * 10**-places
    return [float(result) for _, result in sums]


def test_one_points_lines_are_its_a_and_b(hands, drawn):
    explorer = OnePoint()

    def mean_length(name):
        ends = drawn(explorer, f"{name} lines")
        return np.linalg.norm(ends[::2] - ends[1::2], axis=1).mean()

    for i, place in enumerate(explorer.X):
        hands.click(explorer, place)
        a, b = mean_length("a"), mean_length("b")
        (bar,) = (patch for patch in explorer.axes[2].patches if patch.get_gid() == "lit")
        assert explorer["point"] == i
        assert bar.get_width() == pytest.approx((b - a) / max(a, b))
        shown = check_sums(explorer.picture.readout)
        assert shown == pytest.approx([a, b, bar.get_width()], abs=0.01)
    hands.drag(explorer, explorer.X[0], (2, 2))
    assert "s = −" in titles(explorer)
    assert "dashed, cluster 1" in explorer.picture.readout


def test_the_problems_on_paper_can_be_replayed(hands):
    explorer = OnePoint([1, 2, 6, 8, 12, 20, 24], labels=[0, 0, 0, 1, 1, 2, 2])
    hands.set(explorer, point=2)
    assert check_sums(explorer.picture.readout) == [4.5, 4, -0.11]
    for clusters in {"k": 2}, {"init": [2, 4]}:
        explorer = OnePoint([2, 4, 10, 12], **clusters)
        assert check_sums(explorer.picture.readout) == [2, 9, 0.78]
    hands.drag(explorer, (2, 0), (3, 0.8))
    assert check_sums(explorer.picture.readout) == [1, 8, 0.88]


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.lists(st.integers(0, 9), min_size=5, max_size=5), st.sampled_from([1e-4, 1 / 7, 1e4]))
def test_the_shown_s_is_right_at_any_scale(values, scale):
    X, labels = scale * np.array(values), [0, 0, 1, 1, 2]
    shown = float(OnePoint(X, labels=labels).picture.readout.split()[-1].replace("−", "-"))
    assert shown == pytest.approx(kt.silhouette(X, labels).values[0], abs=0.016)


def test_a_point_that_is_alone_scores_0():
    assert "alone" in OnePoint([10, 0, 1], 2).picture.readout


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"X": [1, 2, 3]}, "give k, init or labels"),
        ({"k": 1}, "2 to 8 clusters, not 1"),
        ({"k": 9}, "2 to 8 clusters, not 9"),
        ({"X": [1, 2, 3], "labels": [0, 1]}, "one label for each point"),
        ({"X": [1, 2, 3], "labels": [0, 1, 1], "k": 2}, "not both"),
        ({"X": np.arange(1001), "k": 2}, "holds 1000 points"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(ValueError, match=words):
        OnePoint(**given)


def test_the_score_depends_on_gap_over_spread(scenes, hands, drawn):
    explorer = scenes(4)["gap_and_spread"]

    def score(**values):
        hands.set(explorer, **values)
        (shown,) = check_sums(explorer.picture.readout)
        assert f"mean {shown:.2f}" in titles(explorer)
        return drawn(explorer, "score", 1)[0, 0]

    assert score(gap=4, spread=0.5) == pytest.approx(score(gap=8, spread=1))
    assert score(gap=7, k=3) > max(score(k=2), score(k=4))
    assert score(gap=7, k=3) > score(gap=3) > score(gap=0) > 0.25
