"""Stops a learner's loop that does not end. It uses no thread and no signal, which a web page lacks."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

SECONDS = 4.0  # of processor time for one call, so that a busy machine stops nothing sooner
MOST_BYTES = 200_000_000  # in one variable


class Stopped(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


@contextmanager
def limited(space: Any) -> Iterator[None]:
    """Raise Stopped in code whose globals are `space`, once it has used too much time or memory."""
    deadline, lines = time.process_time() + SECONDS, 0

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal lines
        lines += 1
        due = event == "line" and (lines < 200 or lines % 61 == 0)  # a value that doubles does so from the start
        if due and (time.process_time() > deadline or any(map(_huge, frame.f_locals.values()))):
            sys.setprofile(again)
            raise Stopped
        return on_line

    def again(frame: FrameType, *_: Any) -> None:
        """Python ends a trace that raises, and a bare `except:` would then go on for ever."""
        sys.settrace(on_call)
        frame.f_trace = on_call(frame)

    def on_call(frame: FrameType, *_: Any) -> Any:
        return on_line if frame.f_globals is space else None

    trace, profile = sys.gettrace(), sys.getprofile()
    sys.settrace(on_call)
    try:
        yield
    finally:
        if sys.getprofile() is again:
            sys.setprofile(profile)
        sys.settrace(trace)


def _huge(value: Any) -> bool:
    return sys.getsizeof(value, 0) > MOST_BYTES
