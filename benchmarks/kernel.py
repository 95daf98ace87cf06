"""Run a measurement in a fresh, real kernel, where widgets send their messages as they do for a learner."""

import ast
from collections.abc import Callable
from subprocess import DEVNULL
from typing import Any

from jupyter_client.manager import run_kernel

from tools.browser import ROOT


def in_fresh_kernel(function: Callable[..., Any], *arguments: str) -> Any:
    """The function returns plain lists, dictionaries and numbers."""
    kernel: Any
    with run_kernel(cwd=str(ROOT), stderr=DEVNULL) as kernel:
        reply = kernel.execute_interactive(
            f"import {function.__module__} as module\nresult = module.{function.__name__}(*{arguments!r})",
            user_expressions={"result": "repr(result)"},
            output_hook=lambda _: None,
        )["content"]
    if reply["status"] != "ok":
        raise RuntimeError("\n".join(reply["traceback"]))
    return ast.literal_eval(ast.literal_eval(reply["user_expressions"]["result"]["data"]["text/plain"]))
