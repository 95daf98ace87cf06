"""What is to be predicted from what, decided from the training rows alone."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from course_utils.locale.numbers import counted, number
from course_utils.models.validation import Indices, k_folds, split_rows
from course_utils.tabular.advice import about_features, about_target
from course_utils.tabular.columns import as_numbers, flaw, holds_numbers, is_whole
from course_utils.tabular.encoding import Categories, Encoder
from course_utils.tabular.names import label, listed, require, short

MOST_CLASSES = 50
MOST_ROWS_FOR_FOLDS = 5000  # beyond this, one validation set is large enough
WIDEST_TRIED = {2: 1500, 3: 300, 4: 300, 5: 300}  # columns, by Q


class Task:
    """Predict the column `target` of the training rows. Printed, it says every decision that it made.

    features  a list of columns; without it, all but identifiers and constants
    kind      "regression" or "classes"; without it, judged from the target's values
    """

    def __init__(
        self, train: pd.DataFrame, target: Any, features: Iterable[Any] | None = None, kind: str | None = None
    ) -> None:
        asked = None if features is None else [features] if isinstance(features, str) else [*dict.fromkeys(features)]
        require(train, [target, *(asked or [])])
        if asked and target in asked:
            raise ValueError(f"{target!r} is the target, so it cannot be a feature too.")
        self.train, self.target = train, target
        self.rows = train[train[target].notna()]
        self.kind = kind_of(self.rows[target], kind)
        self.y = self.targets(self.rows)
        candidates = [name for name in train.columns if name != target] if asked is None else asked
        self.flaws = {name: why for name in candidates if (why := flaw(train[name]))}
        self.features = _usable(self.flaws, candidates) if asked is None else asked
        if not self.features:
            reasons = "".join(f" {short(name)} is left out ({why})." for name, why in list(self.flaws.items())[:5])
            raise ValueError(f"There is no feature to predict {target!r} from.{reasons} Name some in features=[…].")

    def targets(self, rows: pd.DataFrame) -> NDArray[Any]:
        """The target's values. Classes are given as text, whatever they are in the table."""
        column = rows[self.target]
        return as_numbers(column) if self.kind == "regression" else np.array([*map(label, column)], dtype=object)

    @cached_property
    def classes(self) -> list[str]:
        """In the order of the target's values. There are none in regression."""
        found = [] if self.kind == "regression" else self.rows[self.target].drop_duplicates().tolist()
        return [*dict.fromkeys(map(label, sorted(found, key=None if holds_numbers(self.rows[self.target]) else str)))]

    @cached_property
    def folds(self) -> list[tuple[Indices, Indices]]:
        """Pairs of places in `rows`: those to fit, and those to hold out."""
        N = len(self.rows)
        return k_folds(N, min(5, N)) if N <= MOST_ROWS_FOR_FOLDS else [split_rows(N, held_out=0.2)]

    @cached_property
    def degrees(self) -> list[int]:
        """The Qs worth trying: 0 and 1, and more while the columns are not too many for the rows or for the wait."""
        encoder = self._encoder
        higher = [Q for Q, most in WIDEST_TRIED.items() if encoder.width(Q) <= min(most, len(self.rows) / 2)]
        return [0, 1, *higher] if encoder.numbers else [0, 1]

    def error(self, y: ArrayLike, predicted: ArrayLike) -> float:
        """The root mean square of the misses; for classes, the fraction that is wrong."""
        truth, guess = np.asarray(y), np.asarray(predicted)
        if truth.shape != guess.shape:
            raise ValueError(f"y has shape {truth.shape}, but the predictions have shape {guess.shape}.")
        return float(np.sqrt(np.mean((truth - guess) ** 2)) if self.kind == "regression" else np.mean(truth != guess))

    def standard_error(self, y: ArrayLike, predicted: ArrayLike) -> float:
        """By about how much `error` would differ on other rows, as many as these."""
        error, n = self.error(y, predicted), np.size(y)
        if self.kind != "regression":
            return float(np.sqrt(error * (1 - error) / n))
        relative = ((np.asarray(y) - np.asarray(predicted)) / (error or 1)) ** 2
        spread = error * relative.std() / np.sqrt(n) / 2  # a root halves a relative error
        return float(max(spread, self._rounding))  # so that an exact fit is not beaten by a luckier exact fit

    def shown(self, error: float) -> str:
        return number(0 if error <= self._rounding else error) if self.kind == "regression" else f"{error:.1%}"

    @property
    def measure(self) -> str:
        return "typical miss" if self.kind == "regression" else "error rate"

    @cached_property
    def _rounding(self) -> float:
        """A miss that is no larger than this comes from the arithmetic."""
        return 1e-12 * float(np.abs(self.y).max())

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self.rows[self.features])

    def __repr__(self) -> str:
        target, classes = self.rows[self.target], bool(self.classes)
        advice = [
            *about_target(target, classes=classes),
            *about_features(self.rows[self.features], target, classes=classes),
        ]
        return "\n".join([*self._about_columns(), *self._about_rows(), *(f"Note: {line}" for line in advice)])

    def _about_columns(self) -> Iterator[str]:
        column = self.rows[self.target]
        if self.kind == "regression":
            yield f"Target: {self.target}, a number from {number(self.y.min(), 6)} to {number(self.y.max(), 6)}."
        else:
            sizes = pd.Series(self.y).value_counts()
            found = listed((f"{short(name)} ({sizes[name]:,})" for name in self.classes), 10)
            yield f"Target: {self.target}, one of {len(self.classes)} classes: {found}."
            if holds_numbers(column) and len(self.classes) > 2:
                yield 'If those numbers are amounts and not labels, pass kind="regression".'
            yield from _respelt(self.target, Categories(column))
            if few := [name for name in self.classes if sizes[name] < 5]:
                yield f"Too few rows to learn from or to judge by, in class: {listed(few)}."
        yield f"Features: {listed(self.features, 20)}."
        for why in dict.fromkeys(self.flaws.values()):
            for kept, verb in (False, "Left out"), (True, "Kept, but doubtful"):
                if names := [
                    name for name, own in self.flaws.items() if own == why and (name in self.features) == kept
                ]:
                    yield f"{verb}: {listed(names)} ({why})."
        if pooled := [f"{short(name)} ({text.rare:,})" for name, text in self._encoder.categories.items() if text.rare]:
            yield f"Rare categories share one column, in: {listed(pooled)}."
        for name, text in self._encoder.categories.items():
            yield from _respelt(name, text)

    def _about_rows(self) -> Iterator[str]:
        missing = self.rows[self.features].isna()
        yield f"Training rows: {len(self.rows):,}. Left out for want of a target: {len(self.train) - len(self.rows):,}."
        gaps = listed(f"{short(name)} in {count:,}" for name, count in missing.sum().items() if count)
        count = int(missing.any(axis=1).sum())
        yield f"Rows with a missing feature: {count:,}" + (f", all kept ({gaps})." if count else ".")
        if copies := int(self.rows.duplicated().sum()):
            yield f"{counted(copies, 'row repeats', 'rows repeat')} another. Accidental copies flatter every score."
        if len(self.rows) < 30:
            yield "With so few rows, every score below is mostly luck."


def _respelt(name: Any, text: Categories) -> Iterator[str]:
    if alike := text.respellings():
        yield f"In {short(name)}, these count as different: {listed(map(repr, alike))}. Correct any that is a slip."


def _usable(flaws: dict[Any, str], candidates: list[Any]) -> list[Any]:
    """If nothing else is there, a column such as 1, 2, 3, … is the x that the table is about."""
    sound = [name for name in candidates if name not in flaws]
    return sound or [name for name in candidates if flaws[name].endswith("count the rows")]


def kind_of(target: pd.Series, asked: str | None) -> str:
    if asked not in (None, "regression", "classes"):
        raise ValueError(f'kind must be "regression", "classes" or None, but is {asked!r}.')
    distinct, numbers = target.nunique(), holds_numbers(target)
    if distinct < 2:
        raise ValueError(
            f"{target.name!r} has {counted(distinct, 'distinct value')} in the training rows, so there is nothing "
            "to learn. Choose another target, or collect more rows."
        )
    if asked == "regression" and not numbers:
        raise ValueError(f"{target.name!r} holds text, such as {target.iloc[0]!r}, and regression needs numbers.")
    if numbers and asked is None:
        binary = distinct == 2 and (len(target) >= 4 or target.isin([-1, 0, 1]).all())
        asked = "classes" if binary or (distinct <= min(10, len(target) / 5) and is_whole(target)) else "regression"
    if asked != "regression" and (distinct > MOST_CLASSES or distinct == len(target) > 3):
        why = f"the limit is {MOST_CLASSES}" if distinct > MOST_CLASSES else "none of them repeats"
        raise ValueError(
            f"{target.name!r} would make {distinct:,} classes, and {why}. Choose another target, or merge some classes."
        )
    return asked or "classes"
