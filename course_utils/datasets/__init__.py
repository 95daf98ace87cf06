"""The shipped tables, and seeded random data."""

from course_utils.datasets.shipped import auto_mpg, digits, heart, penguins

__all__ = ["auto_mpg", "digits", "heart", "penguins"]
