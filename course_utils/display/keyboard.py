"""A cell with a syntax error never runs, so no check in it can speak. This speaks after Python's own error.

It names full-width punctuation. Of other errors it speaks only to a reader of another language than Python's English.
"""

import sys
from typing import Any

from IPython import get_ipython

from course_utils.exercises.full_width import advice
from course_utils.locale import language, say


def watch() -> None:
    if shell := get_ipython():
        shell.events.register("post_run_cell", _after)


def _after(result: Any) -> None:
    if not (result and isinstance(error := result.error_before_exec, SyntaxError)):
        return
    if words := advice(result.info.raw_cell):
        print(words, file=sys.stderr)
    elif language() != "en" and error.lineno:
        general = say(
            "Python cannot read line {line}. Check the brackets, quotes, colons and indentation there and just above.",
            line=error.lineno,
        )
        print(general, file=sys.stderr)
