"""`check` has a verdict."""

from course_utils.exercises.exercise import Exercise
from course_utils.exercises.verdict import Verdict
from course_utils.site.live.worker.outputs import Output, shown


def show(exercise: Exercise, verdict: Verdict) -> None:
    shown.append(Output("feedback", exercise, verdict))
