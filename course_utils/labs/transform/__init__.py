"""Chapter 08: curved boundaries from linear solvers."""

from course_utils.labs.transform.circle import circle_lab
from course_utils.labs.transform.conics import conic_lab
from course_utils.labs.transform.shapes import shapes_lab

__all__ = ["circle_lab", "conic_lab", "shapes_lab"]
