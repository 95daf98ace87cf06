"""`drill` is called."""

from course_utils.exercises.drills.problem import Drill
from course_utils.site.live.worker.outputs import Output, shown


def show(drill: Drill, seed: int | None) -> None:
    shown.append(Output("drill", drill, seed))
