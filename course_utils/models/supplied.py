"""A cost that the caller supplies as functions. Nothing is known of it, so all that they return is checked."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.locale import Phrase, say
from course_utils.models import checks
from course_utils.models.checks import Array
from course_utils.models.linear_algebra import EPS, column_sizes
from course_utils.models.objective import Objective, Verdict, usual
from course_utils.models.separation import PARTLY, escapes

MOST_DIFFERENCES = 1000  # with more weights than this, a Hessian is not estimated from the gradient

SADDLE = Phrase("The gradient is zero here, but this is a saddle point or a maximum. Try another w0.")
NO_PROGRESS = Phrase(
    "The cost stopped falling before a minimum was confirmed. "
    "Check that the gradient and the Hessian belong to this cost, and scale the features with Scaler."
)


class AnyLoss(Protocol):
    def cost(self, X: Any, y: Any, w: Any, /) -> Any: ...

    def gradient(self, X: Any, y: Any, w: Any, /) -> Any: ...


class Checked:
    """One of the caller's functions, whose last argument is w and whose result has `axes` axes of that length."""

    def __init__(self, name: str, function: Any, axes: int) -> None:
        if not callable(function):
            raise TypeError(say("{name} must be a function, but is {value!r:.60}.", name=name, value=function))
        self.name, self.function, self.axes, self.first = name, function, axes, True

    def __call__(self, *arguments: Array) -> Array:
        """An overflow is an error at the starting point. After that it gives NaN, and the run has diverged."""
        *data, w = arguments
        shape = (len(w),) * self.axes
        try:
            with np.errstate(over="ignore"):
                given = self.function(*data, w.copy())
        except OverflowError:
            given = np.full(shape, np.nan)
        if np.asarray(given).dtype.kind not in "iuf" and not self._converts(given):
            raise ValueError(
                say("{name} must return numbers, but returned {value!r:.60}.", name=self.name, value=given)
            )
        result = np.array(given, dtype=float)
        if result.squeeze().shape != (shape if len(w) > 1 else ()):
            problem = say(
                "{name} returned shape {found}, but must return shape {shape}.",
                name=self.name,
                found=result.shape,
                shape=shape,
            )
            raise ValueError(problem)
        if self.first and not np.isfinite(result).all():
            raise ValueError(say("{name} returned NaN or infinity at the starting point w0.", name=self.name))
        self.first = False
        return result.reshape(shape)

    @staticmethod
    def _converts(given: Any) -> bool:
        """Such as fractions, or SymPy's numbers."""
        with suppress(TypeError, ValueError):
            return np.asarray(given).dtype == object and bool([float(value) for value in np.ravel(given)])
        return False


def estimated_hessian(gradient: Callable[[Array], Array], w: Array, reach: Array) -> Array:
    """By central differences, over a small share of each weight's `reach`."""
    moves = np.diag(1e-5 * np.where(reach > 0, reach, 1))
    H = np.array([(gradient(w + move) - gradient(w - move)) / (2 * move.sum()) for move in moves])
    return (H + H.T) / 2


def downhill(H: Array, g: Array) -> tuple[Array, bool]:
    """Newton's step, turned downhill wherever the cost curves downwards; and whether it does so anywhere.

    Where there is no curvature the step is very long, unless there is no slope either.
    """
    if not (np.isfinite(H).all() and np.isfinite(g).all()):
        return np.full(len(g), np.nan), False
    size = np.sqrt(np.abs(H.diagonal()))
    size[size == 0] = 1
    curvatures, axes = np.linalg.eigh(H / size / size[:, None])
    top = np.abs(curvatures).max() or 1.0
    slopes = (g / size) @ axes
    slopes[(np.abs(curvatures) < 1e-13 * top) & (np.abs(slopes) < 1e-6 * np.abs(slopes).max())] = 0
    return axes @ (slopes / np.maximum(np.abs(curvatures), 1e-13 * top)) / size, bool(curvatures[0] < -1e-6 * top)


class SuppliedObjective(Objective):
    """For any object with .cost(X, y, w) and .gradient(X, y, w), and perhaps .hessian(X, y, w)."""

    def __init__(self, loss: Any, X: ArrayLike, y: ArrayLike, lam: ArrayLike, needs: tuple[str, ...]) -> None:
        for method in needs:
            if isinstance(loss, type) or not callable(getattr(loss, method, None)):
                problem = say(
                    "loss must be SQUARED, CROSS_ENTROPY or an object with the method .{method}(X, y, w), "
                    "but is {value!r:.60}.",
                    method=method,
                    value=loss,
                )
                raise TypeError(problem)
        super().__init__(X, y, lam)
        self.X, self.y = self.X.view(), self.y.view()
        self.X.flags.writeable = self.y.flags.writeable = False  # the caller's loss must not change the data
        self._cost, self._gradient = Checked("loss.cost", loss.cost, 0), Checked("loss.gradient", loss.gradient, 1)
        self._hessian = Checked("loss.hessian", loss.hessian, 2) if "hessian" in needs else None
        self._takes_batches = False

    def __call__(self, w: Array) -> float:
        return float(self._cost(self.X, self.y, w) + self.decay @ w**2 / 2)

    def gradient(self, w: Array, rows: NDArray[np.intp] | None = None) -> Array:
        if rows is None or (len(rows) == self.N and (rows == np.arange(self.N)).all()):
            return self._gradient(self.X, self.y, w) + self.decay * w
        if not self._takes_batches:
            self._refuse_row_data(w)
        return self._gradient(self.X[rows], self.y[rows], w) + self.decay * w

    def _refuse_row_data(self, w: Array) -> None:
        """A loss that keeps a number for each row would pair those numbers with the wrong rows of a batch."""
        order = np.roll(np.arange(self.N), 1)
        g, moved = self._gradient(self.X, self.y, w), self._gradient(self.X[order], self.y[order], w)
        if (np.abs(g - moved) > 1e-6 * np.abs(g).max() + 1e-12 * column_sizes(self.X) * np.abs(self.y).max()).any():
            problem = say(
                "This loss depends on the order of the rows, as one that keeps row weights does, "
                "and sgd gives it only some of the rows. Use gradient_descent or newton."
            )
            raise ValueError(problem)
        self._takes_batches = True

    def hessian(self, w: Array) -> Array:
        if self._hessian:
            return self._hessian(self.X, self.y, w) + np.diag(self.decay)
        return estimated_hessian(self.gradient, w, self._score_unit(w) * self.N**0.5 / column_sizes(self.X))

    def solve(self, H: Array, g: Array) -> Array:
        return downhill(H, g)[0]

    def gradient_units(self, w0: Array) -> Array:
        self(w0)  # a faulty cost is reported before the work, not after it
        size = column_sizes(self.X)
        return size * np.abs(self.gradient(w0) / size).max()

    def _score_unit(self, w: Array) -> float:
        return float(np.abs(self.X @ w).mean()) or 1.0

    def verdict(self, w: Array, g: Array, tol: float) -> Verdict | None:
        """It is a minimum if one more step of Newton's method would move no score."""
        return self._judged(w, g, tol, at_rest=True)

    def last_word(self, w: Array, tol: float) -> Verdict | None:
        return self._judged(w, self.gradient(w), tol, at_rest=False)

    def _judged(self, w: Array, g: Array, tol: float, at_rest: bool) -> Verdict | None:
        if len(w) > MOST_DIFFERENCES and not self._hessian:
            return usual("converged") if at_rest else None
        step, saddle = downhill(self.hessian(w), g)
        moves = np.abs(self.X @ step).max()
        if moves <= max(100 * tol, 1e4 * EPS) * self._score_unit(w):
            return usual("stalled") if self._blurred() else ("converged", SADDLE if saddle else "")
        if at_rest and moves > 0.1 and (verdict := self._separated(w)):
            return verdict
        if self._hessian and (self.stuck or not at_rest) and self._blurred():
            return usual("stalled")
        return ("stalled", NO_PROGRESS) if self.stuck else None

    def _blurred(self) -> bool:
        """Whether X has a direction that is real, but too faint to survive in a Hessian."""
        A = np.vstack([self.X, np.diag(np.sqrt(self.N * self.decay))])
        sizes = np.linalg.svd(A / column_sizes(A), compute_uv=False)
        return bool(((sizes > 1e-13 * sizes[0]) & (sizes < 3e-7 * sizes[0])).any())

    def _separated(self, w: Array) -> Verdict | None:
        """The gradient has faded, yet the scores go on moving. With two classes, see whether separation is why."""
        try:
            y = checks.signs(self.y)
        except ValueError:
            return None
        wrong = y * (self.X @ w) <= 0
        if not escapes(self.X[:, self.decay == 0], y, wrong):
            return None
        return ("separable", PARTLY) if wrong.any() else usual("separable")
