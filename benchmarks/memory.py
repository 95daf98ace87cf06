"""The kernel's resident memory over 1,000 random slider moves, once its bounded caches have had time to fill."""

import numpy as np
import psutil
from course_utils.display.view import LabView

from benchmarks.kernel import in_fresh_kernel
from benchmarks.report import table
from course_utils.labs.catalogue import lesson_labs
from course_utils.scene.controls import Slider

LABS = ("descent.learning_rate_lab", "multiclass.schemes_lab", "overfitting.degree_lab")


def megabytes(name: str) -> list[float]:
    view, rng = LabView(lesson_labs()[name]), np.random.default_rng(0)
    sliders = [view.inputs[key] for key, control in view.lab.controls.items() if isinstance(control, Slider)]
    readings = []
    for moves in (300, 1000):
        for k in range(moves):
            slider = sliders[k % len(sliders)]
            slider.index = int(slider.index + rng.integers(1, len(slider.options))) % len(slider.options)
            if k % 10 == 0:
                view.settle()
        readings.append(psutil.Process().memory_info().rss / 1e6)
    return readings


def main() -> None:
    readings = {name: in_fresh_kernel(megabytes, name) for name in LABS}
    table(
        ("Lab", "MB after 300 moves", "After 1,000 more", "Ratio"),
        (
            (name, f"{before:.0f}", f"{after:.0f}", f"{after / before:.2f}")
            for name, (before, after) in readings.items()
        ),
    )
