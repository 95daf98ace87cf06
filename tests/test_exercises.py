"""What holds for every exercise in the course."""

from importlib import import_module

import pytest

from course_utils.exercises.attempt import attempt, same
from course_utils.exercises.catalogue import each_exercise
from course_utils.exercises.judge import judge
from course_utils.exercises.watch import watched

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
def test_a_solution_written_differently_passes(exercise):
    other = getattr(import_module(f"tests.alternatives.ch{exercise.chapter}"), exercise.name)
    verdict = judge(exercise, other)
    assert verdict.status == "passed", verdict


@each(ALL)
def test_a_pasted_constant_fails(exercise):
    for arguments in exercise.inputs():
        answer = exercise.solution(*arguments)
        assert judge(exercise, lambda *_, answer=answer: answer).status == "wrong"


@each(ALL)
def test_each_mistake_gets_its_own_diagnosis_and_no_other(exercise):
    assert len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        verdict = judge(exercise, mistake.wrong)
        assert (verdict.status, verdict.mistake, verdict.message) == ("wrong", mistake.name, mistake.diagnosis)
        others = [other for other in exercise.mistakes if other is not mistake]
        assert not any(behave_alike(exercise, mistake.wrong, other.wrong) for other in others), mistake.name


def behave_alike(exercise, f, g):
    pairs = ((attempt(f, arguments), attempt(g, arguments)) for arguments in exercise.inputs())
    return all(
        a.raised == b.raised if a.error or b.error else same(a.value, b.value, exercise.tolerance) for a, b in pairs
    )


@each([exercise for exercise in ALL if exercise.lab])
def test_a_wrong_function_drives_the_lab(exercise):
    def pictures(function):
        frames = [watched(exercise, exercise.lab, function).frame(preset) for preset in (None, *exercise.lab.presets)]
        assert not any("nan" in frame.sentence.split() for frame in frames)
        return [frame.quick() for frame in frames]

    right = pictures(exercise.solution)
    assert sum(pictures(mistake.wrong) != right for mistake in exercise.mistakes) >= len(exercise.mistakes) / 2
    for hopeless in (lambda *_: None, lambda *_: 1 / 0, lambda *_: "text"):
        assert pictures(hopeless) != right
        assert "Only the right answer" in watched(exercise, exercise.lab, hopeless).frame().sentence
