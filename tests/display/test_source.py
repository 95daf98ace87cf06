import ast
import inspect

import pytest

import course_utils
from course_utils.display.source import readable

FUNCTIONS = [thing for name in course_utils.__all__ if inspect.isfunction(thing := getattr(course_utils, name))]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_the_source_shown_has_the_body_that_runs_and_no_annotations(function):
    shown, real = (ast.parse(text).body[0] for text in (readable(function), inspect.getsource(function)))
    assert shown.returns is None
    assert [argument.arg for argument in shown.args.args] == [argument.arg for argument in real.args.args]
    if not any(isinstance(node, ast.FunctionDef) for part in real.body for node in ast.walk(part)):
        assert list(map(ast.dump, shown.body)) == list(map(ast.dump, real.body))
