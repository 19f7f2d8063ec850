"""Lesson 03's explorers show what its text says."""

import numpy as np
import pytest

import kmeans_teach as kt
from kmeans_teach.explorers.by_hand import BeTheAlgorithm
from kmeans_teach.explorers.lloyd import HalfSteps


def titles(explorer):
    return " | ".join(text.get_text() for ax in explorer.axes for text in ax.texts)


def test_a_student_can_be_the_algorithm(hands, drawn):
    explorer = BeTheAlgorithm()
    check = explorer.controls["check"].click
    check()
    assert "Not yet" in explorer.picture.readout
    assert len(drawn(explorer, "rings")) == 8
    for step in explorer.steps:
        for i, label in enumerate(step.labels):
            while explorer.labels[i] != label:
                hands.click(explorer, explorer.X[i])
        if not np.allclose(explorer.centres, step.centres):
            check()
            assert "belongs at" in explorer.picture.readout
            for j in range(2):
                hands.drag(explorer, explorer.centres[j], step.centres[j] + 0.1)
        check()
        assert explorer.picture.readout.startswith("Right.")
    assert "stopped" in titles(explorer)
    assert [step.labels[3] for step in explorer.steps] == [1, 1, 0, 0, 0, 0]


def test_half_steps_change_labels_or_centres_never_both(hands, drawn):
    explorer, seen = HalfSteps(), []
    for step in range(explorer.controls["step"].max + 1):
        hands.set(explorer, step=step)
        clusters = [{*map(tuple, drawn(explorer, f"cluster {j}"))} for j in range(4)]
        centres = [drawn(explorer, f"centre {j}").tolist() for j in range(4)]
        if step % 2:
            assert centres == seen[1]
            switched = set().union(*(old - new for old, new in zip(seen[0], clusters, strict=True)))
            assert {*map(tuple, drawn(explorer, "rings"))} == switched
        elif step:
            assert clusters == seen[0]
            assert np.allclose(np.vstack(centres), [np.mean([*c], axis=0) for c in clusters])
        seen = clusters, centres
    stairs = drawn(explorer, "staircase", 1)[:, 1]
    assert (np.diff(stairs) <= 1e-9).all()
    assert stairs[-1] == pytest.approx(kt.kmeans(explorer.X, 4).inertia)
    for start in range(11, 20):  # a slider passes every start on its way, and stays at the end
        hands.set(explorer, start=start)
        assert explorer["step"] == explorer.run.end
    assert explorer.run.inertias[-1] > 3 * stairs[-1]


def test_a_centre_dragged_far_away_empties_and_recovers(hands, drawn):
    explorer = HalfSteps()
    hands.drag(explorer, explorer.handles[0], (50, 50))
    assert not len(drawn(explorer, "cluster 0"))
    hands.set(explorer, step=2)
    assert "empty cluster" in explorer.picture.readout


def nearest(X, centres):
    return [int(np.argmin(((centres - x) ** 2).sum(axis=1))) for x in X]


def means(X, labels, centres):
    return [X[labels == j].mean(axis=0) for j in range(len(centres))]


def test_correct_student_code_gives_the_same_run():
    ours = HalfSteps().run.inertias
    for own in {"assign": nearest}, {"update": means}, {"assign": nearest, "update": means}:
        assert HalfSteps(**own).run.inertias == pytest.approx(ours)


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ({"assign": lambda X, centres: 1 / 0}, "ZeroDivisionError"),
        ({"assign": lambda X, centres: ["a"]}, "300 whole numbers"),
        ({"assign": lambda X, centres: np.full(len(X), 4)}, "from 0 to 3"),
        ({"update": lambda X, labels, centres: centres[0]}, "shape (4, 2)"),
        ({"update": lambda X, labels, centres: centres * np.nan}, "Is a cluster empty?"),
        ({"update": lambda X, labels, centres: centres + 0.01}, "still moving"),
        ({"assign": lambda X, c: kt.distances(X, c).argmax(axis=1)}, "Inertia rises"),
        ({"update": lambda X, z, c: [X[z == j].sum(axis=0) for j in range(4)]}, "Inertia rises"),
    ],
)
def test_a_students_bug_is_shown_and_the_explorer_goes_on(own, words, hands, drawn):
    explorer = HalfSteps(**own)
    assert words in explorer.picture.readout + titles(explorer)
    hands.set(explorer, step=explorer.controls["step"].max, start=3)
    hands.set(explorer, step=0)
    assert len(drawn(explorer, "unassigned")) == 300
