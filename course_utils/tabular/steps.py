"""Which of the lesson's variables are out of date, judged from the cells that made them."""

import ast
import dis
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import CodeType
from typing import Any

import pandas as pd

from course_utils.locale import say, sentences
from course_utils.tabular.memo import Memo
from course_utils.tabular.origin import fingerprint, source_of
from course_utils.tabular.uploaded import Upload

# In the lesson's order. Each can be made only from those before it.
NAMES = (
    *("upload", "table", "train", "test", "derive", "task", "rows", "encoder", "learner"),
    *("models", "held_out", "results", "model", "linear", "table_lab"),
)
TABLES = ("table", "train", "test")  # judged by what they hold, since a table is often changed in place


@dataclass
class Made:
    value: Any
    stamp: object  # equal for equal results. None if the cell failed
    inputs: dict[str, object]  # the stamps of all that it was made from, directly or not


class Cell:
    """The variables that a cell reads before it sets them, and those that it sets."""

    def __init__(self, code: str | ast.Module) -> None:
        self.reads: set[str] = set()
        self.sets: set[str] = set()
        self.text, self.says_ready = "", False
        try:
            tree = ast.parse(code) if isinstance(code, str) else code
            compiled = compile(tree, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except (SyntaxError, ValueError):
            self.sets = set(re.findall(r"(?m)(?:^\s*|^\w+, |^def )(\w+)(?=(?:, \w+)* = |\(.*:$)", str(code)))
            return
        for step in _instructions(compiled):
            if step.opname == "STORE_NAME":
                self.sets.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in self.sets:
                self.reads.add(step.argval)
        self.text = ast.unparse(tree)
        self.says_ready = "model" in self.reads and "ready = True" in self.text.splitlines()  # not shown


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """In the order in which they run, with those of comprehensions. A function's body does not run yet."""
    for step in dis.get_instructions(code):
        yield step
        if isinstance(step.argval, CodeType) and step.argval.co_name.endswith(("comp>", "expr>")):
            yield from _instructions(step.argval)


class Steps:
    """Ask for `refusal` before each cell runs, and call `ran` after it."""

    def __init__(self, upload: Upload, space: Mapping[str, Any]) -> None:
        self.upload, self.space = upload, space
        self.made: dict[str, Made] = {}
        self.ready_for = Memo("ready")

    def refusal(self, cell: Cell) -> str:
        """Why the cell must not run, or ""."""
        needed = {name for read in cell.reads & self.made.keys() for name in (read, *self.made[read].inputs)}
        for name in sorted(needed & self.made.keys(), key=NAMES.index):
            if reason := self._outdated(name):
                return sentences(say("This cell was not run, because it would use an earlier result."), reason)
        if cell.says_ready and self.ready_for.text not in ("", self._question()):
            return say(
                "`ready = True` is left over from another table or target, so the test rows were not used. "
                "Write `ready = False`, and run this cell. Change it to True when you have finished choosing."
            )
        return ""

    def ran(self, cell: Cell, *, success: bool) -> str:
        """Take note of what the cell made. Returns a warning for the learner, or ""."""
        settings = {name: self.space.get(name) for name in cell.reads - set(NAMES)}
        recipe = repr([cell.text, *sorted(item for item in settings.items() if isinstance(item[1], str | int | list))])
        for place, name in enumerate(NAMES[1:], start=1):
            value, before = self.space.get(name), self.made.get(name)
            if name in cell.sets - cell.reads and not success:
                self.made[name] = Made(value, None, {})
            elif (name in cell.sets and success) or (before and before.value is not value):
                inputs = dict(before.inputs) if before and name in cell.reads else {}
                for read in (cell.reads | cell.sets).intersection(NAMES[:place]):
                    inputs |= {read: self._stamp(read), **(self.made[read].inputs if read in self.made else {})}
                self.made[name] = Made(value, hash((recipe, *sorted(inputs.items()))), inputs)
            made, touched = self.made.get(name), name in cell.reads | cell.sets
            if made and made.stamp is not None and touched and name in TABLES and isinstance(value, pd.DataFrame):
                made.stamp = source_of(value), repr([*value.columns]), fingerprint(value)
        if success and "ready" in cell.sets:
            self.ready_for.keep(self._question() if cell.says_ready else "")
        return self._ignored_upload() if success and "table" in cell.sets and "upload" in cell.reads else ""

    def _stamp(self, name: str) -> object:
        return self.upload.stamp if name == "upload" else getattr(self.made.get(name), "stamp", None)

    def _outdated(self, name: str) -> str:
        made = self.made[name]
        if made.stamp is None:
            return say(
                "The cell that makes `{name}` ended in an error. Correct it, then run it and the cells below it.",
                name=name,
            )
        for changed in NAMES:
            if changed in made.inputs and made.inputs[changed] != self._stamp(changed):
                return say(
                    "`{changed}` has changed since `{name}` was made. "
                    "Run the cell that makes `{name}`, and the cells below it.",
                    changed=changed,
                    name=name,
                )
        return ""

    def _question(self) -> str:
        """What `ready = True` is said of: these test rows, and this target."""
        return repr([self._stamp("test"), getattr(self.space.get("task"), "target", None)])

    def _ignored_upload(self) -> str:
        table, name = self.space.get("table"), self.upload.name
        if name and not self.upload.lost and isinstance(table, pd.DataFrame) and source_of(table) != name:
            return say('The uploaded file {name} is not in use. To use it, set path = "".', name=name)
        return ""
