"""Slips in a value: a step that is missing, one too many, a wrong constant, a wrong variable."""

import ast
import difflib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from course_utils.exercises.diagnosis.edits.site import Edit, Site, axes, is_real, is_truth, is_whole
from course_utils.exercises.diagnosis.trees import but, called, filled, names, size
from course_utils.locale import Phrase, say
from course_utils.models.fit import Fit


def _term(site: Site) -> bool:
    return site.is_term and (is_real(site.value) or is_whole(site.value)) and not isinstance(site.node, ast.Constant)


def _real(site: Site) -> bool:
    return is_real(site.value) and not isinstance(site.node, ast.Constant)


def _array(site: Site) -> bool:
    return axes(site.value) > 0


def _matrix(site: Site) -> bool:
    return axes(site.value) == 2


def _whole(site: Site) -> bool:
    return is_whole(site.value) and not isinstance(site.node, ast.Constant) and called(site.node) != "int"


def _labels(site: Site, other: int) -> bool:
    return _array(site) and site.value.dtype.kind in "biuf" and set(site.value.flat) == {1, other}


def _stored(site: Site) -> bool:
    return isinstance(site.parent, ast.Assign | ast.Return | ast.Tuple | ast.List) or called(site.parent) == "append"


# The step, where to try it, its cost, the cause, and what is true if the step mends the code.
# Another step may mend it too, so a sentence says what the code does, and offers the step as one repair.
MISSING: list[tuple[str, Callable[[Site], bool], float, str, str]] = [
    ("-_0", _term, 2.2, "sign", Phrase("A sign is reversed. One repair is to change the sign of `{code}`.")),
    ("_0 ** 2", _real, 2.2, "missing square", Phrase("`{code}` is not squared. One repair is to square it.")),
    (
        "np.sqrt(_0)",
        _real,
        2.2,
        "missing root",
        Phrase("The square root of `{code}` is not taken. One repair is to take it."),
    ),
    (
        "np.abs(_0)",
        lambda s: _real(s) and _term(s),
        2.19,  # before the square, which also removes a sign
        "missing abs",
        Phrase("`{code}` keeps its sign. One repair is to take its absolute value."),
    ),
    (
        "sigmoid(_0)",
        lambda s: _real(s) and _term(s),
        2.4,
        "missing sigmoid",
        Phrase("`{code}` is used as it is. It must first go through the sigmoid."),
    ),
    (
        "np.log(_0)",
        lambda s: _real(s) and _term(s),
        2.8,
        "missing log",
        Phrase("The logarithm of `{code}` is not taken. One repair is to take it."),
    ),
    (
        "np.exp(_0)",
        lambda s: _real(s) and _term(s),
        3,
        "missing exp",
        Phrase("The exponential of `{code}` is not taken. One repair is to take it."),
    ),
    (
        "1 - _0",
        lambda s: _real(s) and _term(s),
        3,
        "complement",
        Phrase("`{code}` is used as it is. One repair is to use 1 minus it."),
    ),
    (
        "1 / _0",
        lambda s: _real(s) and _term(s),
        3,
        "reciprocal",
        Phrase("`{code}` is used as it is. One repair is to use 1 divided by it."),
    ),
    (
        "np.maximum(_0, 0)",
        lambda s: _real(s) and _term(s),
        3,
        "missing floor",
        Phrase("`{code}` can be negative. One repair is to count its negative values as 0."),
    ),
    (
        "np.sum(_0)",
        lambda s: _array(s) and s.is_term,
        2.2,
        "missing sum",
        Phrase("`{code}` is still an array. Its entries are not added up."),
    ),
    (
        "np.mean(_0)",
        lambda s: _array(s) and s.is_term,
        2.2,
        "missing mean",
        Phrase("`{code}` is still an array. The mean of its entries is needed."),
    ),
    (
        "np.max(_0)",
        lambda s: _array(s) and _real(s),
        3,
        "missing max",
        Phrase("`{code}` is still an array. Only its largest entry is needed."),
    ),
    ("_0.T", _matrix, 1.5, "transpose", Phrase("`{code}` has its rows and columns the wrong way round for this step.")),
    (
        "np.linalg.inv(_0)",
        _matrix,
        2.2,
        "missing inverse",
        Phrase("The inverse of `{code}` is needed, and it is not taken."),
    ),
    (
        "add_intercept(_0)",
        _matrix,
        2.4,
        "missing intercept",
        Phrase("`{code}` has no column of ones for the intercept."),
    ),
    (
        "_0[:, None]",
        lambda s: axes(s.value) == 1,
        1.7,
        "flat vector",
        Phrase(
            "`{code}` is a 1-D array, of shape {shape}. This step needs it as a column, with one number for each row."
        ),
    ),
    (
        "_0.ravel()",
        lambda s: _matrix(s) and 1 in s.value.shape,
        1.3,
        "broadcast",
        Phrase("`{code}` has shape {shape}, with two axes. A 1-D array is needed here."),
    ),
    (
        "_0[1:]",
        lambda s: axes(s.value) == 1,
        2.6,
        "first entry",
        Phrase("`{code}` includes its first entry, which does not belong in this step."),
    ),
    (
        "_0[0]",
        lambda s: isinstance(s.value, tuple) and not isinstance(s.node, ast.Tuple),
        1,
        "whole tuple",
        Phrase("`{code}` gives several things in a tuple. Only the first is needed."),
    ),
    (
        "_0.w",
        lambda s: isinstance(s.value, Fit) or called(s.node) == "least_squares",
        1,
        "whole fit",
        Phrase("`{code}` is a `Fit`, not an array. The weights are in its `.w`."),
    ),
    (
        "np.array(_0)",
        lambda s: isinstance(s.value, list),
        1.5,
        "list",
        Phrase("`{code}` is a Python list, which does not compute entry by entry as an array does."),
    ),
    (
        "_0.copy()",
        lambda s: _array(s) and _stored(s) and isinstance(s.node, ast.Name),
        1,
        "alias",
        Phrase(
            "`{line}` does not copy `{code}`. It keeps the same array, so a later change to one changes both. "
            "`.copy()` makes a separate array."
        ),
    ),
    (
        "_0.astype(float)",
        lambda s: _array(s) and is_whole(s.value),
        1.1,
        "integers",
        Phrase("`{code}` is an array of integers. It cannot hold a fraction, or a very large number."),
    ),
    (
        "2 * _0 - 1",
        lambda s: _labels(s, 0),
        2.5,
        "labels",
        Phrase("`{code}` holds 1 and 0, or True and False. This step needs the labels +1 and −1."),
    ),
    (
        "np.sign(_0)",
        lambda s: _real(s) and _stored(s),
        2.8,
        "missing sign",
        Phrase("Only the sign of `{code}`, +1 or −1, is needed, not its size."),
    ),
    (
        "~_0",
        lambda s: _array(s) and is_truth(s.value),
        2.2,
        "comparison",
        Phrase("`{code}` picks exactly the wrong rows: the others are needed."),
    ),
    (
        "np.zeros(len(_0))",
        lambda s: _array(s) and _stored(s) and s.value.dtype.kind in "US",
        1.1,
        "text",
        Phrase("`{code}` is an array of text, so a number that is stored in it becomes text too."),
    ),
    (
        "(_0 + 1) / 2",
        lambda s: _labels(s, -1),
        2.5,
        "labels",
        Phrase("`{code}` holds +1 and −1. This step needs the labels 1 and 0."),
    ),
    (
        "np.diag(_0)",
        lambda s: axes(s.value) == 1 and _real(s),
        2.5,
        "diagonal",
        Phrase("`{code}` is a 1-D array. This step needs a matrix with these values on its diagonal."),
    ),
    ("_0 + 1", _whole, 2, "one off", Phrase("`{code}` is 1 too small.")),
    ("_0 - 1", _whole, 2, "one off", Phrase("`{code}` is 1 too large.")),
    ("_0 / 2", _term, 2.6, "factor", Phrase("A factor of ½ is missing. One repair is to divide `{code}` by 2.")),
    ("2 * _0", _term, 2.6, "factor", Phrase("A factor of 2 is missing. One repair is to multiply `{code}` by 2.")),
]


def missing(site: Site) -> Iterator[Edit]:
    if not site.is_operand or site.is_measured:
        return
    line = site.of(site.program.statement(site.node))
    for template, fits, cost, cause, phrase in MISSING:
        if fits(site):
            message = str(phrase).format(code=site.code, shape=getattr(site.value, "shape", ()), line=line)
            if cause == "one off" and called(site.parent) in ("range", "arange"):
                message = _range_message(site, template.endswith("+ 1"))
            elif cause == "one off" and isinstance(_whole_of(site), ast.Subscript) and _wraps(site, template):
                message = say(
                    "In `{code}`, the index −1 means the last position. One repair is to use the first, 0.",
                    code=site.of(_whole_of(site)),
                )
            elif cause == "one off" and isinstance(_whole_of(site), ast.Subscript):
                message = say(
                    "In `{code}`, the index `{index}` is wrong by one, so it picks the wrong entries.",
                    code=site.of(_whole_of(site)),
                    index=site.code,
                )
            elif cause == "transpose" and getattr(site.parent, "value", None) is site.node:
                message = _picked(site) or message
            yield site.edit(cost, cause, message, template)
    if _term(site):
        yield from _factors(site)


def _wraps(site: Site, template: str) -> bool:
    """Whether the step of one leads from the last position to the first, which are not neighbours."""
    return ast.unparse(site.node) == "-1" and template.endswith("+ 1")


def _picked(site: Site) -> str:
    """What an index takes from a matrix, if that is one row or one column."""
    fields = {"code": site.of(site.parent), "matrix": site.code}
    if not isinstance(site.parent, ast.Subscript) or axes(site.recording.value(site.parent)) != 1:
        return ""
    match site.parent.slice:
        case ast.Tuple([ast.Slice(), _]):
            return say("`{code}` takes a column of `{matrix}`. One repair is to take a row.", **fields)
        case ast.Tuple([_, ast.Slice()]) | ast.Constant() | ast.UnaryOp(ast.USub()):
            return say("`{code}` takes a row of `{matrix}`. One repair is to take a column.", **fields)
    return ""


def _range_message(site: Site, too_small: bool) -> str:
    code = site.of(site.parent)
    if len(site.parent.args) > 1 and site.node is site.parent.args[0]:
        if too_small:
            return say("`{code}` starts one step too early.", code=code)
        return say("`{code}` starts one step too late, so the first value is left out.", code=code)
    if too_small:
        return say("`{code}` stops one step too early. A range does not include its end.", code=code)
    return say("`{code}` goes one step too far.", code=code)


def _factors(site: Site) -> Iterator[Edit]:
    variables = site.recording.variables(site.node)
    counters = {name for loop in site.loops if isinstance(loop, ast.For) for name in names(loop.target, ast.Store)}
    factors = {name: value for name, value in variables.items() if axes(value) == 0 and name not in counters}
    given = [argument.arg for argument in site.program.function(site.node).args.args]
    lengths = [value for name, value in factors.items() if is_whole(value) and name not in given]
    for name in given:
        if axes(array := variables.get(name, ())) > 0 and len(array) not in lengths:
            lengths.append(len(array))
            factors[f"len({name})"] = len(array)
    for factor, value in factors.items():
        cost, fields = 2.3 if is_whole(value) else 2.9, {"code": site.code, "factor": factor}
        cost += 0.7 * (
            isinstance(site.node, ast.Name) and isinstance(site.parent, ast.BinOp)
        )  # likelier where it is set
        yield site.edit(
            cost,
            "factor",
            say("A division by `{factor}` is missing. One repair is to divide `{code}` by it.", **fields),
            f"_0 / {factor}",
        )
        message = say("A factor `{factor}` is missing. One repair is to multiply `{code}` by it.", **fields)
        yield site.edit(cost + 0.1, "factor", message, f"{factor} * _0")


def surplus(site: Site) -> Iterator[Edit]:
    if isinstance(site.parent, ast.Return | ast.Assign) and site.is_operand and size(site.node) > 3:
        for name in dict.fromkeys(names(site.node)):
            if is_real(site.recording.variables(site.node).get(name)):
                message = say(
                    "One repair is to write only `{name}` in place of `{code}`.",
                    name=name,
                    code=site.code,
                )
                yield site.edit(2.7, "surplus", message, name)
    match node := site.node:
        case ast.BinOp(left, operator, right):
            for kept, dropped in ((left, right), (right, left)):
                fields = {"code": site.code, "part": site.of(dropped)}
                if called(site.parent) in ("range", "arange") and site.of(right) == "1" and dropped is right:
                    message = _range_message(site, isinstance(operator, ast.Sub))
                elif isinstance(operator, ast.Add | ast.Sub):
                    message = say("In `{code}`, the term `{part}` does not belong.", **fields)
                elif isinstance(operator, ast.Mult | ast.MatMult):
                    message = say("In `{code}`, the factor `{part}` does not belong.", **fields)
                elif dropped is left:
                    message = say("In `{code}`, only `{part}` itself is needed.", code=site.code, part=site.of(kept))
                elif isinstance(operator, ast.Div):
                    message = say("In `{code}`, the division by `{part}` does not belong.", **fields)
                elif isinstance(operator, ast.Pow):
                    message = say("In `{code}`, the power `{part}` does not belong.", **fields)
                else:
                    message = say("In `{code}`, the last operation, with `{part}`, does not belong.", **fields)
                yield site.edit(
                    1.9 + (dropped is left and not isinstance(operator, ast.Mult)) / 2, "surplus", message, "_1", kept
                )
        case ast.UnaryOp(ast.USub(), inner):
            yield site.edit(1.5, "sign", say("The minus sign in `{code}` does not belong.", code=site.code), inner)
        case ast.Attribute(inner, "T"):
            message = say(
                "`{code}` is transposed, but `{inner}` already has the right layout.",
                code=site.code,
                inner=site.of(inner),
            )
            yield site.edit(1.3, "transpose", message, inner)
        case ast.Subscript(inner, ctx=ast.Load()) if Site(inner, site.recording).is_operand:
            message = say(
                "`{code}` picks from `{inner}`, which is needed here as it is.", code=site.code, inner=site.of(inner)
            )
            yield site.edit(2.3, "surplus", message, inner)
        case ast.Call(ast.Attribute(inner, name)) if axes(site.recording.value(inner)) >= 0:
            yield _unwrapped(site, f".{name}()", inner)
        case ast.Call(_, arguments) if site.is_operand:
            yield from (_unwrapped(site, site.of(node.func), inner) for inner in arguments[:2])


def _unwrapped(site: Site, name: str, inner: Any) -> Edit:
    message = say(
        "`{name}` changes `{inner}`. One repair is to leave this call out.",
        name=name,
        inner=site.of(inner),
    )
    return site.edit(2.1, "surplus", message, "_1", inner)


def constants(site: Site) -> Iterator[Edit]:
    node, parent = site.node, site.parent
    if isinstance(node, ast.Slice):
        for end in ("lower", "upper"):
            if getattr(node, end):
                message = say(
                    "The slice in `{code}` leaves out entries that are needed.", code=site.of(_whole_of(site))
                )
                yield site.edit(1.6, "slice", message, but(node, **{end: None}))
    value: Any = node.value if isinstance(node, ast.Constant) else None
    if type(value) not in (int, float):
        return
    whole, is_index = site.of(_whole_of(site)), isinstance(parent, ast.Subscript | ast.Slice)
    if isinstance(parent, ast.Assign | ast.UnaryOp):
        message = say("`{code}` starts from a value that the real ones do not always beat.", code=whole)
        yield from (site.edit(2.1, "start value", message, template) for template in ("-np.inf", "np.inf"))
    for new in dict.fromkeys([value + 1, value - 1, 0, 1, -1, 2, 0.5, -value]):
        if new == value:
            continue
        cause = "constant"
        if new == 1 and isinstance(getattr(parent, "op", None), ast.Pow) and node is getattr(parent, "right", None):
            message = say("In `{code}`, the power `{part}` does not belong.", code=whole, part=site.code)
            yield Edit(2, "surplus", message, node, {parent: parent.left}, "power")
            continue
        if is_index and isinstance(shaped := getattr(parent, "value", None), ast.Attribute) and shaped.attr == "shape":
            cause = "shape axis"
            message = say(
                "`{code}` counts along the wrong axis. In a shape, 0 is for rows and 1 is for columns.", code=whole
            )
        elif called(parent) in ("range", "arange") and abs(new - value) == 1:
            message = _range_message(site, new > value)
        elif is_index:
            message = say(
                "`{code}` picks its entries with the index {number}. One repair is to use {new} instead.",
                code=whole,
                number=site.code,
                new=repr(new),
            )
        else:
            message = say("The number {number} in `{code}` is not the right one.", number=site.code, code=whole)
        yield site.edit(1.7 if is_index else 2, cause, message, repr(new))


def quoted(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.Constant) and (name := site.node.value) in site.recording.variables(site.node):
        message = say("`{code}` is in quotes, so it is text, and not the variable `{name}`.", code=site.code, name=name)
        yield site.edit(1, "quoted name", message, name)


def unsorted(site: Site) -> Iterator[Edit]:
    """An end of a vector, taken for its smallest or its largest entry."""
    match site.node:
        case ast.Subscript(ast.Name(name) as vector, index, ast.Load()) if ast.unparse(index) in ("0", "-1"):
            values = site.recording.value(vector)
            if axes(values) == 1 and is_real(values) and np.any(np.diff(values) < 0):
                message = say(
                    "`{code}` picks by position, but `{name}` is not in increasing order. One repair is to sort it "
                    "first.",
                    code=site.code,
                    name=name,
                )
                statement = site.program.statement(site.node)
                sort = ast.Assign([ast.Name(name, ast.Store())], filled(f"np.sort({name})"), lineno=1)
                yield Edit(2.3, "not sorted", message, site.node, {statement: [sort, but(statement)]})


def _whole_of(site: Site) -> Any:
    parts = ast.Slice | ast.keyword | ast.UnaryOp | ast.Tuple | ast.comprehension
    return next(part for part in site.program.around(site.parent) if not isinstance(part, parts))


def variables(site: Site) -> Iterator[Edit]:
    if not isinstance(node := site.node, ast.Name) or not site.is_operand:
        return
    known, unknown = site.recording.variables(node), node.id == getattr(site.recording.failing, "id", None)
    for name, value in known.items():
        if unknown:
            cost = 2.5 - difflib.SequenceMatcher(None, name.lower(), node.id.lower()).ratio()
            message = say("`{name}` is not defined. Here the value of `{other}` is needed.", name=node.id, other=name)
            yield site.edit(cost, "unknown name", message, name)
        elif name != node.id and axes(value) >= 0 and axes(site.value) >= 0:
            alike = np.ndim(value) == np.ndim(site.value) and is_real(value) == is_real(site.value)
            if alike or min(axes(value), axes(site.value)) > 0:
                message = say(
                    "`{code}` uses `{name}`. One repair is to use `{other}` in its place.",
                    code=site.of(_whole_of(site)),
                    name=node.id,
                    other=name,
                )
                twice = name in [getattr(part, "id", "") for part in ast.iter_child_nodes(site.parent)]
                yield replace(site.edit(2.1 + twice + (not alike), "wrong variable", message, name), vague=twice)
