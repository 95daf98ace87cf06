"""Exercises that name the learner's mistake."""

from course_utils.exercises.checking import check

__all__ = ["check"]
