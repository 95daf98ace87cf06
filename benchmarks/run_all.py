"""Run All in Chromium, in a fresh kernel, with the imports included."""

import time

from benchmarks.jupyterlab_tab import course_tab
from benchmarks.report import table
from course_utils.files import NOTEBOOKS
from tools.browser import Tab


def seconds(tab: Tab, name: str) -> float:
    tab.open(name)
    start = time.perf_counter()
    tab.run_all()
    taken = time.perf_counter() - start
    tab.save()
    tab.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    return taken


def main() -> None:
    with course_tab() as tab:
        paths = sorted(NOTEBOOKS.glob("*.ipynb"))
        seconds(tab, paths[0].name)  # so that chapter 00 is not charged for reading the libraries from disk
        table(("Chapter", "Seconds"), ((path.stem, f"{seconds(tab, path.name):.1f}") for path in paths))
