"""Kernel time per frame: from a request for a setting until its frame is computed, serialised and sent.

Each value of a slider is timed on its first visit, so a lab gains nothing by remembering frames. That is repeated in
fresh kernels, and the median taken.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.kernel import in_fresh_kernel
from benchmarks.report import table
from course_utils.display.widget import LabWidget
from course_utils.labs.catalogue import lesson_labs
from course_utils.scene.controls import Slider
from course_utils.scene.protocol import setting

KERNELS, PLACES = 3, 15  # PLACES are spread evenly along each slider, and include both ends


def timed(action: Callable[..., Any], *arguments: Any) -> float:
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)


def one_round() -> dict[str, list[float]]:
    """The peers get a move between each two labs, so that a change in the machine's speed affects all alike."""
    from benchmarks.peers import with_interact, with_ipympl

    peers = {"interact": with_interact().children[0], "ipympl": with_ipympl().children[0]}
    times: dict[str, list[float]] = {"interact": [], "ipympl": []}
    for turn, (title, lab) in enumerate(lesson_labs().items()):
        widget, start = LabWidget(lab, None, lab.frame().to_dict()), setting(lab, None)
        for k, (name, control) in enumerate(lab.controls.items()):
            if isinstance(control, Slider):
                places = np.unique(np.linspace(0, len(control.values) - 1, PLACES).round()).astype(int).tolist()
                requests = [{"id": 0, "request": [*start[:k], place, *start[k + 1 :]]} for place in places]
                times[f"{title}: {name}"] = [timed(widget.reply, request) for request in requests]
        for peer, slider in peers.items():
            times[peer].append(timed(setattr, slider, "value", 0.2 + 0.02 * (turn % 40)))
    return times


def main() -> None:
    rounds = [in_fresh_kernel(one_round) for _ in range(KERNELS)]
    sliders = {name: np.median([times[name] for times in rounds], axis=0) for name in rounds[0]}
    baseline, ipympl = (np.median(sliders.pop(name)) for name in ("interact", "ipympl"))
    worst = {name: times.max() for name, times in sliders.items()}
    rows = [
        ("`interact` with pyplot", baseline),
        ("ipympl", ipympl),
        (f"Median of {len(sliders)} sliders", np.median([np.median(times) for times in sliders.values()])),
        *((f"At its slowest place: {name}", worst[name]) for name in sorted(worst, key=worst.__getitem__)[::-1][:8]),
    ]
    table(("Frame", "ms", "Times as fast"), ((name, f"{ms:.1f}", f"{baseline / ms:.1f}") for name, ms in rows))
