"""A cell with full-width punctuation never runs, so no check in it can speak. This speaks after Python's own error."""

import sys
from typing import Any

from IPython import get_ipython

from course_utils.exercises.full_width import advice


def watch() -> None:
    if shell := get_ipython():
        shell.events.register("post_run_cell", _after)


def _after(result: Any) -> None:
    if result and isinstance(result.error_before_exec, SyntaxError) and (words := advice(result.info.raw_cell)):
        print(words, file=sys.stderr)
