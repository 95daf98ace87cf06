"""Kernel time per frame: from a slider's new value until its picture is computed, drawn, encoded and sent.

Each value of a slider is timed on its first visit, so a lab gains nothing by remembering frames. That is repeated in
fresh kernels, and the median taken.
"""

import time
from typing import Any

import numpy as np
from course_utils.display.view import LabView

from benchmarks.kernel import in_fresh_kernel
from benchmarks.report import table
from course_utils.labs.catalogue import lesson_labs
from course_utils.scene.controls import Slider

KERNELS, PLACES = 3, 15  # PLACES are spread evenly along each slider, and include both ends


def move(widget: Any, value: Any) -> float:
    start = time.perf_counter()
    widget.value = value
    return 1000 * (time.perf_counter() - start)


def drag(view: LabView, name: str) -> list[float]:
    widget, values = view.inputs[name], view.lab.controls[name].values
    visits = [values[k] for k in np.unique(np.linspace(0, len(values) - 1, PLACES).round().astype(int))]
    view.apply(None)
    if widget.value == visits[0]:  # a move to where it already is would draw nothing
        return [move(widget, value) for value in visits[::-1]][::-1]
    return [move(widget, value) for value in visits]


def one_round() -> dict[str, list[float]]:
    """The peers get a move between each two labs, so that a change in the machine's speed affects all alike."""
    from benchmarks.peers import with_interact, with_ipympl

    peers = {"interact": with_interact().children[0], "ipympl": with_ipympl().children[0]}
    times: dict[str, list[float]] = {"interact": [], "ipympl": [], "at rest": []}
    for k, (title, lab) in enumerate(lesson_labs().items()):
        view = LabView(lab)
        for name, control in lab.controls.items():
            if isinstance(control, Slider):
                times[f"{title}: {name}"] = drag(view, name)
        assert "hml-failed" not in view.box._dom_classes, view.sentence.value
        start = time.perf_counter()
        view.settle()
        times["at rest"].append(1000 * (time.perf_counter() - start))
        view.close()
        for peer, slider in peers.items():
            times[peer].append(move(slider, 0.2 + 0.02 * (k % 40)))
    return times


def main() -> None:
    rounds = [in_fresh_kernel(one_round) for _ in range(KERNELS)]
    sliders = {name: np.median([times[name] for times in rounds], axis=0) for name in rounds[0]}
    baseline, ipympl, rest = (np.median(sliders.pop(name)) for name in ("interact", "ipympl", "at rest"))
    ends = {name: max(times[0], times[-1]) for name, times in sliders.items()}
    anywhere = {name: times.max() for name, times in sliders.items()}
    rows = [
        ("`interact` with pyplot", baseline),
        ("ipympl", ipympl),
        (f"Median of {len(sliders)} sliders", np.median([np.median(times) for times in sliders.values()])),
        *((f"Slowest ends: {name}", ends[name]) for name in sorted(ends, key=ends.__getitem__)[::-1][:8]),
        *((f"Slowest frames: {name}", anywhere[name]) for name in sorted(ends, key=anywhere.__getitem__)[::-1][:8]),
        ("The sharp picture at rest, median lab", rest),
    ]
    table(("Frame", "ms", "Times as fast"), ((name, f"{ms:.1f}", f"{baseline / ms:.1f}") for name, ms in rows))
