"""Exercises that name the learner's mistake."""

from course_utils.exercises.feedback import check

__all__ = ["check"]
