"""What other courses use: a two-panel 900 × 380 figure, rebuilt inside `interact`, or updated in place by ipympl."""

from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from ipympl.backend_nbagg import Canvas, FigureManager
from matplotlib.figure import Figure

from course_utils.models.checks import Array

X, NOISE = np.random.default_rng(0).uniform(-1, 1, (2, 200))
GRID, STEPS = np.linspace(-1, 1, 100), np.arange(50)
SIZE: dict[str, Any] = {"figsize": (9, 3.8), "dpi": 100}


def curves(lr: float) -> tuple[Array, Array]:
    return np.sin(3 * GRID) * lr, 1e-3 + (1 - lr / 2) ** STEPS


def draw(figure: Figure, lr: float) -> list[Any]:
    left, right = figure.subplots(1, 2)
    fit, costs = curves(lr)
    left.scatter(X, np.sin(3 * X) + 0.4 * NOISE, s=12)
    lines = left.plot(GRID, fit, "C1") + right.semilogy(STEPS, costs)
    left.set(xlabel="x", ylabel="y", title="The fit")
    right.set(xlabel="step", ylabel="cost", title="The cost", ylim=(1e-3, 2))
    return lines


def slider() -> Any:
    return widgets.FloatSlider(0.1, min=0.02, max=1, step=0.02, description="lr")


def with_interact() -> Any:
    def rebuild(lr: float) -> None:
        draw(plt.figure(**SIZE), lr)
        plt.show()

    return widgets.interactive(rebuild, lr=slider())


def with_ipympl() -> Any:
    """It draws at once, which saves the round trip to the browser that `draw_idle` would add."""
    figure, control = Figure(**SIZE), slider()
    canvas = Canvas(figure)
    FigureManager(canvas, 0)
    lines = draw(figure, control.value)

    def update(_: object) -> None:
        for line, values in zip(lines, curves(control.value), strict=True):
            line.set_ydata(values)
        canvas.draw()

    control.observe(update, "value")
    return widgets.VBox([control, canvas])
