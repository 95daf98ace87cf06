"""Slips in the order of statements: indentation, an accumulator, a result that is thrown away."""

import ast
from collections.abc import Iterator
from typing import Any

from course_utils.exercises.diagnosis.edits.site import Edit, Site, axes
from course_utils.exercises.diagnosis.trees import LOOPS, but, called, filled, names, written
from course_utils.locale import say

BLOCKS = (*LOOPS, ast.If)


def moved(site: Site) -> Iterator[Edit]:
    node, parent, code = site.node, site.parent, site.code
    if not isinstance(node, ast.stmt) or node not in (block := getattr(parent, "body", [])):
        return
    k, function = block.index(node), site.program.function(node)

    def edit(cost: float, cause: str, message: str, changes: dict[Any, Any]) -> Edit:
        return Edit(cost, cause, message, node, changes)

    if isinstance(parent, ast.If) and not k and not parent.orelse:  # an `if` needs a body, so this is no indentation
        message = say(
            "`{code}` runs only when `{test}` is true. One repair is to do without this condition.",
            code=code,
            test=site.of(parent.test),
        )
        yield Edit(1.2 + len(block) / 5, "condition", message, parent, {parent: block})
    elif isinstance(parent, BLOCKS):
        outer = site.of(parent)
        if isinstance(parent, ast.If):
            message = say(
                "`{code}` is indented under `{outer}`, so it runs only when that is true.", code=code, outer=outer
            )
        elif isinstance(node, ast.Return):
            message = say(
                "`{code}` is inside the loop `{outer}`, so the function ends in its first round.",
                code=code,
                outer=outer,
            )
        else:
            message = say(
                "`{code}` is inside the loop `{outer}`, so it runs in every round. It belongs after that loop.",
                code=code,
                outer=outer,
            )
        yield edit(
            1.2 + (len(block) - k) / 5, "indentation", message, {parent: [_holding(parent, block[:k]), *block[k:]]}
        )
    for depth, loop in enumerate(site.loops if isinstance(node, ast.Assign) else []):
        message = say(
            "`{code}` is inside the loop `{outer}`, so it is set again in every round. It belongs before that loop.",
            code=code,
            outer=site.of(loop),
        )
        yield edit(1.4 + depth, "reset", message, {loop: [but(node), loop], node: ast.Pass()})
    if k and isinstance(before := block[k - 1], BLOCKS) and not isinstance(node, ast.Return):
        for last in range(k + 1, min(k + 4, len(block) + 1)):
            message = say(
                "`{code}` is not indented under `{outer}`. It belongs inside that block.",
                code=code,
                outer=site.of(before),
            )
            changes = {before: _holding(before, before.body + [but(part) for part in block[k:last]])}
            yield edit(1.5, "indentation", message, changes | {part: [] for part in block[k:last]})
    if isinstance(node, ast.Assign):
        later = [part for other in block[k + 1 :] for part in ast.walk(other) if isinstance(part, LOOPS)]
        for loop in later:
            fields = {"code": code, "outer": site.of(loop)}
            message = say("`{code}` stands before the loop `{outer}`. It must be done again in each round.", **fields)
            yield edit(1.6, "never reset", message, {loop: _holding(loop, [but(node), *loop.body])})
            steps = [
                but(part) for part in block[k : k + 3] if isinstance(part, ast.Assign) and part.lineno < loop.lineno
            ]
            for count in range(2, len(steps) + 1):
                yield edit(2 + count / 5, "never reset", message, {loop: _holding(loop, steps[:count] + loop.body)})
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If):
        for distance, after in enumerate(block[k + 1 : k + 4]):
            if set(written(node)) & set(names(after)) or {n for s in ast.walk(after) for n in written(s)} & set(
                names(node)
            ):
                message = say("`{code}` runs too early. It belongs after `{other}`.", code=code, other=site.of(after))
                yield edit(2.4 + distance / 2, "wrong order", message, {node: [], after: [after, but(node)]})
    if node is not function.body[-1] and not isinstance(node, LOOPS):
        message = say("`{code}` changes the result. One repair is to remove it.", code=code)
        if isinstance(node, ast.Break | ast.Return):
            message = say("`{code}` ends the work too early. One repair is to remove it.", code=code)
        yield edit(2.2, "surplus line", message, {node: ast.Pass()})


def unchained(site: Site) -> Iterator[Edit]:
    """An `if` in the place of an `elif`."""
    node, block = site.node, getattr(site.parent, "body", [])
    if isinstance(node, ast.If) and node.orelse and node in block[1:]:
        before = block[block.index(node) - 1]
        if isinstance(before, ast.If) and not before.orelse:
            message = say(
                "`{code}` starts a new test, so it or its `else` also runs when `{test}` was true. One repair is to "
                "use `elif`.",
                code=site.code,
                test=site.of(before.test),
            )
            yield Edit(1.4, "separate if", message, node, {before: but(before, orelse=[but(node)]), node: []})


def unadvanced(site: Site) -> Iterator[Edit]:
    """An index that is set before a loop, and stays as it is."""
    node, is_index = site.node, getattr(site.parent, "slice", None) is site.node
    if not (isinstance(node, ast.Name) and site.loops and is_index):
        return
    setting = [part for part in ast.walk(site.program.function(node)) if node.id in written(part)]
    if len(setting) == 1 and isinstance(getattr(setting[0], "value", None), ast.Constant):
        message = say(
            "`{name}` never changes in the loop, so `{code}` picks the same position in every round.",
            name=node.id,
            code=site.of(site.parent),
        )
        step = ast.AugAssign(ast.Name(node.id, ast.Store()), ast.Add(), ast.Constant(1))
        for loop in site.loops:
            yield Edit(1.5, "never advanced", message, node, {loop: _holding(loop, [*loop.body, step])})


def _holding(block: Any, body: list[Any]) -> Any:
    return but(block, body=body or [ast.Pass()])


def assigned(site: Site) -> Iterator[Edit]:
    match site.node:
        case ast.If(ast.Compare(left, [_], [right])) if site.loops:
            for record, new in ((left, right), (right, left)):
                if isinstance(record, ast.Name) and isinstance(node := site.node, ast.If):
                    message = say(
                        "`{code}` compares with `{name}`, but does not then update it to the new best value.",
                        code=site.code,
                        name=record.id,
                    )
                    update = ast.Assign([ast.Name(record.id, ast.Store())], new, lineno=1)
                    yield site.edit(1.8, "never updated", message, but(node, body=[update, *node.body]))
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            name = site.of(target)
            if site.loops:
                message = say(
                    "`{code}` replaces `{name}` each time, so what it held before is lost.", code=site.code, name=name
                )
            else:
                message = say(
                    "`{code}` replaces `{name}`, where it should change its earlier value.", code=site.code, name=name
                )
            if set(written(site.node)) & set(site.recording.variables(site.node)):
                for operator in (ast.Add, ast.Sub, ast.Mult):
                    yield site.edit(1.3, "overwritten", message, ast.AugAssign(target, operator(), value))
                if isinstance(value, ast.UnaryOp):
                    yield site.edit(1.2, "overwritten", message, ast.AugAssign(target, ast.Add(), value.operand))
        case ast.Assign([ast.Tuple(targets)], ast.Attribute(attr="shape") as value):
            for k, name in enumerate(map(site.of, targets)):
                message = say(
                    "`{name}` is the whole length of axis {axis} of `{code}`. The rest of your function needs 1 less.",
                    name=name,
                    axis=k,
                    code=site.of(value.value),
                )
                lower = ast.AugAssign(ast.Name(name, ast.Store()), ast.Sub(), ast.Constant(1))
                yield Edit(2.2, "one off", message, site.node, {site.node: [site.node, lower]})
        case ast.AugAssign(target, operator, value):
            name = site.of(target)
            message = say(
                "`{code}` builds on the old value of `{name}`, where it should replace it.", code=site.code, name=name
            )
            yield site.edit(2, "accumulated", message, ast.Assign([target], value, lineno=1))
            if isinstance(target, ast.Name) and axes(site.recording.variables(site.node).get(name)) > 0:
                message = say(
                    "`{code}` writes into the array `{name}`. It keeps its type and its shape, and every other name "
                    "for the same array changes too.",
                    code=site.code,
                    name=name,
                )
                new = ast.BinOp(filled(name), operator, value)
                yield site.edit(1.25, "in place", message, ast.Assign([target], new, lineno=1))
        case ast.Expr(value) if called(value) != "print" and not isinstance(value, ast.Constant):
            message = say("`{code}` computes a value, but nothing stores it.", code=site.code)
            for name in set(names(value)) & set(site.recording.variables(site.node)):
                yield site.edit(1, "discarded", message, ast.Assign([ast.Name(name, ast.Store())], value, lineno=1))
            if isinstance(value, ast.Compare):
                store = ast.Assign([but(value.left, ctx=ast.Store())], value.comparators[0], lineno=1)
                yield site.edit(
                    1, "discarded", say("`{code}` only compares. It stores nothing.", code=site.code), store
                )
    if (
        isinstance(last := site.node, ast.Assign)
        and called(last.value) in ("append", "sort", "extend", "fill_diagonal")
        and last.value in site.recording.values
        and site.recording.value(last.value) is None  # `np.sort` and `np.append` give a new array
    ):
        message = say(
            "`{code}` changes its object in place and gives `None`, which is then stored.", code=site.of(last.value)
        )
        yield site.edit(1, "stored None", message, ast.Expr(last.value))
