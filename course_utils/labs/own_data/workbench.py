"""The lab. It is made from a Task, which holds no test row, and so it has no test score to show."""

from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from course_utils.labs import Choice, Frame, Panel, Slider, lab
from course_utils.locale.numbers import counted
from course_utils.models.checks import Array
from course_utils.models.descent import newton
from course_utils.models.fit import Fit
from course_utils.models.losses import CROSS_ENTROPY
from course_utils.models.multiclass import Learner
from course_utils.models.regression import least_squares
from course_utils.models.validation import split_rows
from course_utils.scene.controls import Several, counts
from course_utils.scene.lab import Lab
from course_utils.tabular.columns import flaw, holds_numbers
from course_utils.tabular.encoding import Encoder
from course_utils.tabular.model import Model
from course_utils.tabular.names import short
from course_utils.tabular.pictures import agreement, confusion, span
from course_utils.tabular.task import Task, kind_of

MOST_TO_FIT, MOST_TO_VALIDATE = 2000, 1000  # rows
MOST_COLUMNS = 250
BARS = {"baseline": "data", "training": "E_in", "validation": "E_val"}


def _penalty(Z: Array) -> Array:
    return np.r_[0, np.ones(Z.shape[1] - 1)]


def ridge(Z: Array, y: Array) -> Fit:
    return least_squares(Z, y, lam=_penalty(Z))


def logistic(Z: Array, y: Array) -> Fit:
    return newton(CROSS_ENTROPY, Z, y, lam=_penalty(Z), tol=1e-6)


LEARNERS: dict[str, Learner] = {"least squares": least_squares, "ridge": ridge, "logistic regression": logistic}


class Bench:
    """One target's rows, divided once into those that the lab may fit and those that it validates on."""

    def __init__(self, task: Task, seed: int) -> None:
        fit, held = split_rows(len(task.rows), held_out=0.3, seed=seed)
        self.task = task
        self.pool, self.held = task.rows.iloc[fit[:MOST_TO_FIT]], task.rows.iloc[held[:MOST_TO_VALIDATE]]
        self.pool_y, self.held_y = task.targets(self.pool), task.targets(self.held)
        self.limits = None if task.classes else span(task.y)
        self.most_columns = MOST_COLUMNS if len(task.classes) <= 3 else MOST_COLUMNS // 2
        spread = 1 - pd.Series(task.y).value_counts().iloc[0] / len(task.y) if task.classes else task.y.std()
        self.top = min(max(150 * spread, 5), 105) if task.classes else 1.5 * spread

    def frame(self, features: list[Any], model: str, Q: int, N: int) -> Frame:
        task, rows = copy(self.task), self.pool.iloc[:N]
        task.features = [name for name in features if name != task.target]
        Q, remark = self._possible(Encoder(rows[task.features]), Q)
        if model == "logistic regression" and not task.classes:
            model, remark = "ridge", remark or "Logistic regression needs classes. "
        fitted = Model(task, rows, Q, LEARNERS[model], quiet=True)
        predicted = fitted.predict(self.held)
        errors = {
            "baseline": task.error(self.held_y, np.full(len(self.held), fitted.baseline, dtype=self.held_y.dtype)),
            "training": task.error(self.pool_y[:N], fitted.predict(rows)),
            "validation": task.error(self.held_y, predicted),
        }
        rounding = 1e-7 * self.top
        baseline, training, validation = (task.shown(error if error > rounding else 0) for error in errors.values())
        sentence = (
            f"{remark}{model.capitalize()}, {counted(len(fitted.W), 'column')}, {counted(len(rows), 'row')}: "
            f"{task.measure} {validation} in validation, {training} in training; baseline {baseline}."
        )
        if not remark and errors["validation"] >= errors["baseline"]:
            sentence += " It does not beat the baseline."
        if unlabelled := len(task.train) - len(task.rows):
            sentence += f" Left out, with no target: {unlabelled:,}."
        return Frame(sentence, self._mistakes(predicted), self._bars(errors), Q=Q, model=fitted, **errors)

    def _possible(self, encoder: Encoder, Q: int) -> tuple[int, str]:
        if not encoder.features:
            return 0, "Select a feature other than the target. "
        if Q > 1 and not encoder.numbers:
            return self._possible(encoder, 1)[0], "Q acts only on numbers. "
        lower = max(q for q in range(Q + 1) if encoder.width(q) <= (MOST_COLUMNS if q == 1 else self.most_columns))
        return lower, f"Too many columns for the lab at Q = {Q}, so this is Q = {lower}. " * (lower < Q)

    def _mistakes(self, predicted: Any) -> Panel:
        title = counted(len(self.held), "validation row")
        if self.limits:
            return agreement(self.task, self.held_y, predicted, self.limits, title)
        return confusion(self.task, self.held_y, predicted, title)

    def _bars(self, errors: dict[str, float]) -> Panel:
        percent = self.task.kind != "regression"
        ylabel, ticks = self.task.measure + " (%)" * percent, dict(enumerate(BARS))
        panel = Panel("", ylabel, (-0.6, 2.6), (0, self.top), title="Lower is better", xticks=ticks, width=0.85)
        for k, (name, style) in enumerate(BARS.items()):
            height = errors[name] * (100 if percent else 1)
            panel.bars(k, min(height, self.top), style, width=0.6)
            if height > self.top:
                panel.text(k, self.top, "↑ off the scale", at="below")
        return panel


def make_lab(task: Task) -> Lab:
    """A lab on the task's training rows, which starts at its target and features."""
    train = task.train
    columns = [name for name in train.columns if name in (task.target, *task.features) or not flaw(train[name])]
    targets = [name for name in columns if name == task.target or _can_be_target(train[name])]

    @lru_cache(maxsize=4)
    def task_for(target: Any) -> Task:
        return task if target == task.target else Task(train, target, [task.target])  # each frame names its features

    @lru_cache(maxsize=4)
    def bench(target: Any, seed: int) -> Bench:
        return Bench(task_for(target), seed)

    def draw(target: Any, features: tuple[Any, ...], model: str, Q: int, N: int, seed: int) -> Frame:
        return bench(target, seed).frame(list(features), model, Q, N)

    most = len(bench(task.target, 0).pool)
    sizes = counts(10 if most > 20 else 1, most)
    few = max(size for size in sizes if size <= max(most / 4, sizes[0]))
    presets: dict[str, dict[str, Any]] = {"linear": {}, "curved": {"Q": 2}, "few rows": {"Q": 2, "N": few}}
    if not task.classes:
        presets["few rows, ridge"] = presets["few rows"] | {"model": "ridge"}
        if labels := [name for name in targets if not holds_numbers(train[name])]:
            presets["classes"] = {"target": labels[0], "model": "logistic regression"}
    one = [next((name for name in task.features if holds_numbers(train[name])), task.features[0])]
    return lab(
        "Your own table",
        target=Choice("target", _by_name(targets), task.target),
        features=Several("features", _by_name(columns), [[task.target, *task.features], one]),
        model=Choice("model", list(LEARNERS), "logistic regression" if task.classes else "least squares"),
        Q=Slider("degree Q", range(1, 4), 1),
        N=Slider("rows to fit N", sizes, most),
        presets=presets,
    )(draw)


def _can_be_target(column: pd.Series) -> bool:
    with suppress(ValueError):
        return bool(kind_of(column.dropna(), None))
    return False


def _by_name(columns: list[Any]) -> dict[str, Any]:
    named = {short(name, 40): name for name in columns}
    return named if len(named) == len(columns) else {str(name): name for name in columns}
