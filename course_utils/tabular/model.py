"""An encoder and its weights, kept together so that every row is prepared as the training rows were."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.locale.numbers import counted
from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.fit import Fit
from course_utils.models.multiclass import Learner, checked
from course_utils.tabular.encoding import Encoder
from course_utils.tabular.names import require
from course_utils.tabular.progress import working
from course_utils.tabular.task import Task

MOST_COLUMNS = 3000
MOST_ENTRIES = 25_000_000  # 200 MB, of which a solver makes a few copies
LONG_WORK = 2e8  # rows × columns² × fits. It goes by size, not time, so that a lesson prints the same everywhere


class Model:
    """Fit `learner(Z, y)` to these rows at degree Q. Q = 0 has only the intercept, and is the baseline.

    For classes the learner is given ±1: once for two classes, and for more, once for each against the rest.
    """

    def __init__(self, task: Task, rows: pd.DataFrame, Q: int, learner: Learner, *, quiet: bool = False) -> None:
        require(rows, [task.target, *task.features])
        if len(rows) == 0 or rows[task.target].isna().any():
            raise ValueError(f"A model needs rows that all have a {task.target!r}, such as task.rows.")
        self.task, self.Q, self.offered = task, checks.whole("Q", Q), len(rows)
        self.encoder = Encoder(rows[task.features])
        rows = _affordable(rows, self.encoder.width(self.Q), self.Q)
        Z, y = self.encoder.transform(rows, self.Q), task.targets(rows)
        self.N, present = len(rows), set(y if task.classes else ())
        self.classes = [name for name in task.classes if name in present]
        self.scored = self.classes[-1:] if len(self.classes) == 2 else self.classes or [task.target]
        self.baseline = max(self.classes, key=lambda name: (y == name).sum()) if self.classes else y.mean()

        self.fits: list[Fit] = []
        long = not quiet and Z.size * Z.shape[1] * len(self.scored) > LONG_WORK
        with working(f"Fitting Q = {Q} to {self.N:,} rows", len(self.scored), show=long) as advance:
            for name in self.scored:
                if len(self.classes) == 1:  # a small fold can hold one class only
                    self.fits.append(Fit(np.zeros(Z.shape[1])))
                else:
                    self.fits.append(learner(Z, np.where(y == name, 1.0, -1.0) if self.classes else y))
                advance()
        self.W = np.column_stack([fit.w for fit in checked(self.fits, Z)])

    def scores(self, rows: pd.DataFrame) -> pd.DataFrame:
        """wᵀz, with a column for each fit."""
        return pd.DataFrame(self._scores(rows), index=rows.index, columns=self.scored)

    def predict(self, rows: pd.DataFrame) -> NDArray[Any]:
        """A number for each row, or the name of a class."""
        s = self._scores(rows)
        if self.Q == 0:
            return np.full(len(s), self.baseline, dtype=object if self.classes else float)
        if not self.classes:
            return s[:, 0]
        winner = (s[:, 0] > 0).astype(int) if len(self.classes) == 2 else s.argmax(axis=1)
        return np.array(self.classes, dtype=object)[winner]

    def weights(self, *, scaled: bool = False) -> pd.DataFrame:
        """A column for each fit: in the table's own units, or per standard deviation if `scaled`."""
        W = self.W.copy() if scaled else self.encoder.unscale(self.W, self.Q)
        return pd.DataFrame(W, index=self.encoder.names(self.Q), columns=self.scored)

    def cautions(self, rows: pd.DataFrame) -> list[str]:
        """Missing values, unseen categories and numbers outside the training range, among these rows."""
        return list(self.encoder.cautions(rows))

    def _scores(self, rows: pd.DataFrame) -> Array:
        require(rows, self.task.features)
        size = MOST_ENTRIES // 10 // len(self.W)
        parts = (self.encoder.transform(rows.iloc[k : k + size], self.Q) @ self.W for k in range(0, len(rows), size))
        return np.concatenate([np.empty((0, len(self.scored))), *parts])

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        fits = f" in each of {len(self.fits)} fits" * (len(self.fits) > 1)
        yield f"Q = {self.Q}: {counted(len(self.W), 'weight')}{fits}, learnt from {counted(self.N, 'row')}."
        if self.offered > self.N:
            yield f"They are a random sample: all {self.offered:,} would take too much memory at this Q."
        if len(self.W) >= self.N:
            yield "There are no more rows than weights. Use fewer features, or a penalty."
        yield from dict.fromkeys(f"{fit.status}: {fit.advice}" for fit in self.fits if fit.advice)


def _affordable(rows: pd.DataFrame, columns: int, Q: int) -> pd.DataFrame:
    if columns > MOST_COLUMNS:
        raise ValueError(
            f"At Q = {Q} these features make {columns:,} columns, and the limit is {MOST_COLUMNS:,}. "
            f"Name fewer in features=[…]{', or lower Q' * (Q > 1)}."
        )
    most = MOST_ENTRIES // columns
    return rows if len(rows) <= most else rows.iloc[np.random.default_rng(0).permutation(len(rows))[:most]]
