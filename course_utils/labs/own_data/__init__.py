"""Chapter 11: from a learner's own table to an honest result. docs/own-data.md gives the rules and the limits."""

from course_utils.datasets import auto_mpg
from course_utils.labs.own_data.workbench import make_lab
from course_utils.models.validation import split_rows
from course_utils.tabular.columns import column_report
from course_utils.tabular.encoding import Encoder
from course_utils.tabular.model import Model
from course_utils.tabular.pictures import picture
from course_utils.tabular.progress import working
from course_utils.tabular.task import Task
from course_utils.tabular.uploaded import Upload
from course_utils.tabular.verdict import final_test

__all__ = ["Encoder", "Model", "Task", "column_report", "final_test", "make_lab", "picture", "upload", "working"]

upload = Upload()

_cars = auto_mpg()
cars_lab = make_lab(Task(_cars.iloc[split_rows(len(_cars), held_out=0.2)[0]], "mpg"))  # as the lesson first shows it
