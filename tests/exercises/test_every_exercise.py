"""What must hold for every exercise. A lesson's other answers are in answers_NN.py."""

import numpy as np
import pytest

from kmeans_teach.exercises.catalogue import lessons
from kmeans_teach.exercises.judge import NOT_TRIED, NOT_YET, PASSED, judge


def test_every_lesson_has_three_exercises_and_no_name_is_used_twice():
    names = [exercise.name for lesson in lessons().values() for exercise in lesson]
    assert {len(lesson) for lesson in lessons().values()} == {3}
    assert len(set(names)) == len(names)


def test_it_has_three_hints_two_mistakes_and_several_cases(exercise):
    assert len(set(exercise.hints)) == 3
    assert len(exercise.mistakes) >= 2
    assert len(exercise.cases) >= 3
    for text in [exercise.explanation, *exercise.hints, *exercise.mistakes]:
        assert text.count("`") % 2 == 0


def test_the_solution_passes_when_pasted_into_an_empty_notebook(exercise, cell):
    assert judge(exercise, cell(exercise.source)).status == PASSED


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_differently_written_answers_pass(exercise, answers, seed):
    assert answers, f"Add a {exercise.name} to its lesson's answers file."
    for answer in answers:
        verdict = judge(exercise, answer, seed)
        assert verdict.status == PASSED, (answer.__name__, verdict)


@pytest.mark.slow
def test_each_known_mistake_gets_its_own_diagnosis(exercise):
    for diagnosis, mistake in exercise.mistakes.items():
        verdict = judge(exercise, mistake)
        assert (verdict.status, verdict.message) == (NOT_YET, diagnosis)


def test_a_memorised_answer_fails_and_is_not_taken_for_a_known_mistake(exercise):
    smallest = min(exercise.cases, key=lambda case: sum(map(np.size, case.args)))
    answer = exercise.solution(*smallest.args)
    verdict = judge(exercise, lambda *args: answer)
    assert verdict.status == NOT_YET
    assert verdict.message not in exercise.mistakes


def test_an_untouched_stub_is_not_tried(exercise, cell):
    stub = cell(f'{exercise.header}\n    """Do it."""\n    ...  # Write your code here.\n')
    assert judge(exercise, stub).status == NOT_TRIED
