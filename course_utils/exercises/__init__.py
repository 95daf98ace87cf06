"""Exercises that name the learner's mistake."""

from course_utils.exercises.checking import check, diagnose
from course_utils.exercises.drills import drill
from course_utils.exercises.questions import question

__all__ = ["check", "diagnose", "drill", "question"]
