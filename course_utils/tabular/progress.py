"""A sign of life during work that cannot report its own progress."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from course_utils.tabular.faults import plainly

TICK = 1.0  # seconds; work that is over sooner shows nothing


@contextmanager
def working(what: str, steps: int | None = None, *, show: bool = True) -> Iterator[Callable[[], object]]:
    """Show `what` with a running clock, and a bar if it has `steps`. Call the yielded function after each step."""
    if not show:
        yield lambda: None
        return
    layout = "{desc} {bar:20} {n}/{total} [{elapsed}]" if steps else "{desc} [{elapsed}]"
    done = threading.Event()
    with tqdm(desc=what, total=steps, file=sys.stdout, leave=False, delay=TICK, miniters=0, bar_format=layout) as bar:

        def tick() -> None:
            while not done.wait(TICK):
                bar.update(0)

        clock = threading.Thread(target=tick, daemon=True)
        clock.start()
        try:
            with plainly():
                yield bar.update
        finally:
            done.set()
            clock.join()
