"""Lesson 04's explorers show what its text says."""

import numpy as np
import pytest

from kmeans_teach.explorers.silhouette import GapAndSpread, OnePoint


def titles(explorer):
    return " | ".join(text.get_text() for ax in explorer.axes for text in ax.texts)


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
        assert f"({b:.2f} − {a:.2f})" in explorer.picture.readout
    hands.drag(explorer, explorer.X[0], (2, 2))
    assert "s = −" in titles(explorer)
    assert "dashed lines, cluster 1" in explorer.picture.readout


def test_the_score_depends_on_gap_over_spread(hands, drawn):
    explorer = GapAndSpread()

    def score(**values):
        hands.set(explorer, **values)
        return drawn(explorer, "score", 1)[0, 0]

    assert score(gap=4, spread=0.5) == pytest.approx(score(gap=8, spread=1))
    assert score(gap=7, k=3) > max(score(k=2), score(k=4))
    assert score(gap=7, k=3) > score(gap=3) > score(gap=0) > 0.25
