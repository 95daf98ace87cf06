"""What an exercise is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.scene.lab import Lab

Function = Callable[..., Any]
Cases = Sequence[tuple[Any, ...]]


@dataclass(frozen=True)
class Mistake:
    """A usual slip, recognised by behaviour: the learner's function agrees with `wrong` on every case."""

    name: str
    wrong: Function
    diagnosis: str


@dataclass(frozen=True)
class Exercise:
    """In diagnoses and hints, `backticks` mark code.

    name      lives on in learners' notebooks, and so never changes
    solution  is shown as the worked solution, so it has the stub's name and uses only what the lesson imports
    cases     makes the argument tuples from a seeded generator; the smallest comes first, since it may be shown
    lab       is drawn by a function whose first argument, `yours`, is the learner's function
    overflow  is the remedy offered when only the extreme cases fail, and they overflow
    """

    name: str
    chapter: str
    solution: Function
    cases: Callable[[np.random.Generator], Cases]
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    lab: Lab | None = None
    overflow: str = "Rearrange the formula so that no intermediate value is huge."
    tolerance: float = 1e-6

    def inputs(self) -> Cases:
        return self.cases(np.random.default_rng(list(self.name.encode())))


def times(factor: float, function: Function) -> Function:
    """The function with its result multiplied: by −1 for a flipped sign, by 2 for a stray factor."""
    return lambda *args: factor * np.asarray(function(*args))


def regression_cases(rng: np.random.Generator) -> list[tuple[Array, Array, Array]]:
    """(X, y, w) in several shapes, with short numbers. No X is square, and no N is 1 or 2, which would hide slips."""
    return [
        (
            add_intercept(rng.normal(1, 2, (N, d)).round(1)),
            rng.normal(2, 3, N).round(1),
            rng.normal(0, 2, d + 1).round(1),
        )
        for N, d in [(3, 1), (5, 2), (8, 1), (12, 3), (30, 4)]
    ]
