"""Lesson 03's explorers show what its text says."""

import re

import numpy as np
import pytest

import kmeans_teach as kt
from kmeans_teach.explorers.by_hand import BeTheAlgorithm
from kmeans_teach.explorers.lloyd import HalfSteps


def titles(explorer):
    return " | ".join(text.get_text() for ax in explorer.axes for text in ax.texts)


def test_a_student_can_be_the_algorithm_even_with_double_clicks(hands, drawn):
    explorer = BeTheAlgorithm()
    check, go_on = explorer.controls["check"].click, explorer.controls["next"].click
    for step in explorer.steps:
        for i, label in enumerate(step.labels):
            while explorer.labels[i] != label:
                hands.click(explorer, explorer.X[i])
        if not np.allclose(explorer.centres, step.centres):
            check()
            assert "belongs at" in explorer.picture.readout
            for j in range(2):
                hands.drag(explorer, explorer.centres[j], step.centres[j] + 0.1)
            assert "Not yet" not in explorer.picture.readout
        check()
        check()
        assert explorer.picture.readout.startswith("Right.")
        go_on()
        go_on()
    assert "stopped" in titles(explorer)
    assert [step.labels[3] for step in explorer.steps] == [1, 1, 0, 0, 0, 0]


def test_not_yet_lasts_as_long_as_its_mistake(hands, drawn):
    explorer = BeTheAlgorithm()
    explorer.controls["check"].click()
    for i, label in enumerate(explorer.step.labels):
        assert len(drawn(explorer, "rings")) == 8 - i
        assert re.match(f"Not yet.*For {'ABCDEFGH'[i]},", explorer.picture.readout)
        for _ in range(label + 1):
            hands.click(explorer, explorer.X[i])
    assert not len(drawn(explorer, "rings"))
    assert explorer.picture.readout.startswith("No ring is left")


def test_a_click_on_empty_paper_colours_nothing(hands, drawn):
    explorer = BeTheAlgorithm()
    hands.click(explorer, (4, 4))
    assert len(drawn(explorer, "unassigned")) >= 8
    assert (explorer.labels == -1).all()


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
        if step > 1:
            sums = explorer.picture.readout.split("Inertia: ")[1]
            before, fall, after = map(float, re.split(" [−=] ", sums))
            assert before - fall == pytest.approx(after)
        seen = clusters, centres
    stairs = drawn(explorer, "staircase", 1)[:, 1]
    assert (np.diff(stairs) <= 1e-9).all()
    assert stairs[-1] == pytest.approx(kt.kmeans(explorer.X, 4).inertia)
    for start in range(11, 21):  # a slider passes every start on its way, and stays at the end
        hands.set(explorer, start=start)
        assert explorer["step"] == explorer.run.end
        assert (explorer.run.inertias[-1] > 2 * stairs[-1]) == (start >= 19)


@pytest.mark.parametrize("own", [{}, {"assign": kt.assign}])
def test_a_centre_dragged_far_away_empties_and_recovers(own, hands, drawn):
    explorer = HalfSteps(**own)
    hands.drag(explorer, explorer.handles[0], (50, 50))
    assert not len(drawn(explorer, "cluster 0"))
    hands.set(explorer, step=2)
    assert "empty cluster" in explorer.picture.readout
    assert round(explorer.run.inertias[-1]) == 522


def test_the_board_problem_can_be_replayed(hands, drawn):
    explorer = HalfSteps([2, 4, 10, 12], 2, init=[2, 4])
    assert len(drawn(explorer, "unassigned")) == 4
    assert not any(len(line.get_xdata()) > 1 for line in explorer.axes[1].lines)
    for step, words in (2, "means: 2, 8.67."), (4, "means: 3, 11."), (6, "= 4.00"):
        hands.set(explorer, step=step)
        assert words in explorer.picture.readout
    assert drawn(explorer, "cluster 1")[:, 0].tolist() == [10, 12]
    hands.drag(explorer, explorer.handles[1], (9, 0.1))
    assert explorer.run.states[0].centres.ravel() == pytest.approx([2, 9])


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"X": np.eye(3)}, "one feature or two, but X has 3"),
        ({"X": [1, "a"]}, "the text 'a'"),
        ({"X": [1, 1, 2], "k": 3}, "only 2 distinct points"),
        ({"k": 2.5}, "K must be a whole number"),
        ({"X": [1, 2, 3], "k": 3, "init": [1, 2]}, "K is 3, but init has 2"),
        ({"init": [1, 2]}, "X has 2 feature"),
        ({"init": "random"}, "init must list the first centres"),
        ({"assign": np.zeros(300)}, "assign must be a function"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(ValueError, match=words):
        HalfSteps(**given)


def nearest(X, centres):
    return [int(np.argmin(((centres - x) ** 2).sum(axis=1))) for x in X]


def means(X, labels, centres):
    return [X[labels == j].mean(axis=0) for j in range(len(centres))]


def test_correct_student_code_gives_the_same_run():
    ours = HalfSteps()
    for own in {"assign": nearest}, {"update": means}, {"assign": nearest, "update": means}:
        theirs = HalfSteps(**own)
        assert theirs.run.inertias == pytest.approx(ours.run.inertias)
        assert theirs.picture.readout == ours.picture.readout


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ({"assign": lambda X, centres: 1 / 0}, "ZeroDivisionError"),
        ({"assign": lambda X, centres: ["a"]}, "300 whole numbers"),
        ({"assign": lambda X, centres: np.full(len(X), 4)}, "from 0 to 3"),
        ({"update": lambda X, labels, centres: centres[0]}, "shape (4, 2)"),
        ({"update": lambda X, labels, centres: centres * np.nan}, "nan or huge"),
        ({"update": lambda X, labels, centres: centres + 0.01}, "still moving"),
        ({"update": lambda X, labels, centres: centres[::-1]}, "still moving"),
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


def test_the_timeline_shows_an_empty_cluster_and_a_tie(scenes, hands, drawn):
    explorer = scenes(3)["timeline"]

    def cluster(j, row):
        return [x for x, y in drawn(explorer, f"cluster {j}") if y == row]

    assert (cluster(1, row=1), cluster(1, row=3), cluster(1, row=5)) == ([7, 18], [], [30])
    assert "(6, 12.5, 23) → (6.5, 30, 19)" in explorer.picture.readout
    hands.set(explorer, c1=8)
    assert cluster(0, row=1) == [6, 7]
    hands.set(explorer, c0=30, c2=6)
    assert 7 in cluster(1, row=1)
