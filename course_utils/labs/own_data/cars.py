"""The lab as the lesson first shows it, for the sweep and the benchmarks."""

from course_utils.datasets import auto_mpg
from course_utils.labs.own_data.workbench import make_lab
from course_utils.models.validation import split_rows
from course_utils.tabular.choosing import CARS
from course_utils.tabular.origin import named
from course_utils.tabular.task import Task

_cars = named(auto_mpg(), CARS)
cars_lab = make_lab(Task(_cars.iloc[split_rows(len(_cars), held_out=0.2)[0]], "mpg"))
