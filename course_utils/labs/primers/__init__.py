"""The primers: the shapes of arrays (A), eigenvectors and convexity (B), and Bayes' rule (C)."""

from course_utils.labs.primers.arrays import shapes_of_arrays_lab
from course_utils.labs.primers.bayes import bayes_lab
from course_utils.labs.primers.eigenvectors import eigenvector_lab

__all__ = ["bayes_lab", "eigenvector_lab", "shapes_of_arrays_lab"]
