"""Slider to pixels in Chromium: from an arrow key on the slider to the first animation frame with the new picture."""

import shutil
from typing import Any

import nbformat
import numpy as np

from benchmarks.jupyterlab_tab import course_tab
from benchmarks.report import table
from course_utils.files import NOTEBOOKS

MOVES = 21
PEERS = "from benchmarks import peers"
# name → the lesson, the cell's words, and which of its sliders is moved. The peers are added to the end of chapter 02.
CASES = {
    "`interact` with pyplot": ("02", "peers.with_interact()", 0),
    "ipympl": ("02", "peers.with_ipympl()", 0),
    "The floor: no work, one pixel": ("02", "peers.with_no_work()", 0),
    "Chapter 02, learning rate": ("02", "learning_rate_lab(", 0),
    "Chapter 07, shaded regions": ("07", "schemes_lab(", 1),
}
ONE_MOVE = """async (handle, key) => {
    const cell = handle.closest('.jp-Cell'), pens = CanvasRenderingContext2D.prototype, drawImage = pens.drawImage;
    const arrived = new Promise(resolve => {
        cell.addEventListener('load', event => resolve(event.target.decode()), {capture: true, once: true});
        pens.drawImage = function (...all) { drawImage.apply(this, all); resolve() };  // ipympl paints on a canvas
    });
    const start = performance.now();
    handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    await arrived;
    await new Promise(requestAnimationFrame);
    pens.drawImage = drawImage;
    return performance.now() - start;
}"""


def milliseconds(handle: Any) -> float:
    """Out along the slider and back, with a pause in which the sharp picture arrives."""
    handle.scroll_into_view_if_needed()
    times = []
    for k in range(MOVES):
        handle.page.wait_for_timeout(700)
        times.append(handle.evaluate(ONE_MOVE, "ArrowLeft" if k // 4 % 2 else "ArrowRight"))
    return float(np.median(times))


def main() -> None:
    results = {}
    with course_tab() as tab:
        for chapter in dict.fromkeys(chapter for chapter, _, _ in CASES.values()):
            cases = {name: case for name, case in CASES.items() if case[0] == chapter}
            path = shutil.copy(next(NOTEBOOKS.glob(f"{chapter}_*")), tab.server.cwd / "my-course" / f"{chapter}.ipynb")
            lesson = nbformat.read(path, as_version=4)
            for _, words, _ in cases.values():
                if words.startswith("peers."):
                    lesson.cells.append(nbformat.v4.new_code_cell(f"{PEERS}\n{words}"))
            nbformat.write(lesson, path)
            tab.open(f"{chapter}.ipynb").run_all()
            for name, (_, words, slider) in cases.items():
                results[name] = milliseconds(tab.go_to(words).get_by_role("slider").nth(slider))
            tab.save()
    baseline = next(iter(results.values()))
    table(("Lab", "ms", "Times as fast"), ((name, f"{ms:.0f}", f"{baseline / ms:.1f}") for name, ms in results.items()))
