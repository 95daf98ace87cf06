"""Read a learner's own table, however it was saved."""

from course_utils.datasets.reading.table import read_table

__all__ = ["read_table"]
