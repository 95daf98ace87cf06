"""Every lab of the course: the lessons' own, and those that draw an exercise, here with its solution."""

from course_utils.exercises.catalogue import exercises
from course_utils.exercises.watch import watched
from course_utils.labs.catalogue import lesson_labs

LABS = lesson_labs() | {
    f"exercise.ch{exercise.chapter}.{name}": watched(exercise, exercise.lab, exercise.solution)
    for name, exercise in exercises().items()
    if exercise.lab
}
