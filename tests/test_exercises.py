"""What holds for every exercise in the course."""

import re
from importlib import import_module

import pytest

from course_utils.exercises.attempt import same
from course_utils.exercises.catalogue import each_exercise
from course_utils.exercises.judge import judge
from tests.words.pseudo import english

ALL = list(each_exercise())


def each(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda one: f"ch{one.chapter}.{one.name}")


def test_names_are_unique():
    assert len({exercise.name for exercise in ALL}) == len(ALL)


@each(ALL)
def test_solution_passes(exercise):
    assert judge(exercise, exercise.solution).status == "passed"
    assert len(exercise.hints) >= 2


@each(ALL)
@pytest.mark.parametrize("style", ["ch{chapter}", "loops"])
def test_a_solution_written_differently_passes(exercise, style):
    module = import_module(f"tests.alternatives.{style.format(chapter=exercise.chapter)}")
    verdict = judge(exercise, getattr(module, exercise.name), search=False)
    assert verdict.status == "passed", verdict


@each(ALL)
def test_a_pasted_constant_fails(exercise):
    answers = [exercise.solution(*arguments) for arguments in exercise.inputs()]
    assert not any(all(same(pasted, answer, exercise.tolerance) for answer in answers) for pasted in answers)


@each(ALL)
def test_each_mistake_gets_its_own_diagnosis_and_no_other(exercise):
    """The first that matches is reported, so of two that behave alike the later one fails here."""
    assert len({mistake.name for mistake in exercise.mistakes}) == len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        verdict = judge(exercise, mistake.wrong, search=False)
        assert (verdict.status, verdict.cause) == ("wrong", mistake.name)
        assert mistake.diagnosis in verdict.message


@each(ALL)
def test_a_diagnosis_describes_the_result_and_not_code_that_nobody_has_seen(exercise):
    for mistake in exercise.mistakes:
        assert not re.search(r"(^|[.:] )[Yy]ou |[Yy]our (loop|code)|[+-]=|`np.mean`", mistake.diagnosis), mistake.name


def test_hints_and_diagnoses_are_looked_up(pseudo_language):
    for exercise in ALL:
        for words in (*exercise.hints, exercise.overflow, *(mistake.diagnosis for mistake in exercise.mistakes)):
            assert english(str(words)) == []
