"""Whether code keeps to numbers, so that it can be run again and again. It guards against accidents, not attacks."""

import ast
import builtins
import re
from numbers import Number
from types import ModuleType
from typing import Any

import numpy as np

from course_utils.exercises.diagnosis.program import Program
from course_utils.exercises.diagnosis.trees import names

LIBRARIES = re.compile(
    r"(numpy|math|itertools|_?functools|_?operator|statistics|fractions|copy|collections"
    r"|scipy\.(special|stats|linalg)|course_utils\.models)(\.|$)"
)
BUILTINS = {
    *("abs", "all", "any", "bool", "dict", "divmod", "enumerate", "filter", "float", "int", "isinstance", "len"),
    *("list", "map", "max", "min", "next", "pow", "print", "range", "reversed", "round", "set", "sorted", "str"),
    *("sum", "tuple", "type", "zip", "object", "slice", "repr", "format"),
}
# Files, settings, random numbers, Python's insides, and what can run or grow without end in one call
EFFECTS = re.compile(
    r"_.*|save.*|load.*|dump.*|from(file|regex)|tofile|genfromtxt|memmap|open.*|set(err|_|buf).*|random|rvs|seed"
    r"|default_rng|ctypes.*|f2py|lib|testing|test|info|show.*|cycle|permutations|os|sys"
)


def keeps_to_numbers(program: Program) -> bool:
    own = {*names(program.tree, ast.Store), *program.outside}
    own |= {node.arg for node in program.nodes if isinstance(node, ast.arg)}
    built_in = [name for name in names(program.tree) if name not in own and hasattr(builtins, name)]
    return (
        all(name in BUILTINS or name.endswith(("Error", "Exception")) for name in built_in)
        and all(map(_harmless, program.outside.values()))
        and all(map(_allowed, program.nodes))
    )


def is_data(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return len(value) < 10_000 and all(is_data(item) for item in value if item is not value)
    return isinstance(value, Number | str | np.ndarray | np.generic | range | None)


def _harmless(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return _library(value.__name__)
    home = getattr(value, "__module__", None) or type(value).__module__
    return is_data(value) or (callable(value) and _library(home) and not EFFECTS.fullmatch(_name(value)))


def _name(value: Any) -> str:
    return getattr(value, "__name__", "")


def _library(name: str) -> bool:
    return bool(LIBRARIES.match(name)) and "random" not in name


def _allowed(node: ast.AST) -> bool:
    match node:
        case ast.Import(names=modules):
            return all(_library(module.name) for module in modules)
        case ast.ImportFrom(module=module, names=parts):
            return _library(module or "") and not any(EFFECTS.fullmatch(part.name) for part in parts)
        case ast.Attribute(attr=name, ctx=context):
            return isinstance(context, ast.Load) and not EFFECTS.fullmatch(name)
        case ast.ExceptHandler(type=None):  # would swallow the limit
            return False
    return not isinstance(node, ast.ClassDef | ast.AsyncFunctionDef)
