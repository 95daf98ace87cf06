"""Chapter 09: what a rich hypothesis set costs."""

from course_utils.labs.overfitting.degree import degree_lab
from course_utils.labs.overfitting.price import columns_lab
from course_utils.labs.overfitting.shattering import shatter_lab
from course_utils.labs.overfitting.snooping import snooping_lab

__all__ = ["columns_lab", "degree_lab", "shatter_lab", "snooping_lab"]
