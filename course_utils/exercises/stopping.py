"""Stops a learner's loop that does not end. It uses no thread and no signal, which a web page lacks."""

import sys
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

SECONDS = 4.0  # of processor time for one call, so that a busy machine stops nothing sooner
MOST_BYTES = 200_000_000  # in one variable

# Told when a limit begins and ends. A loop inside one call into C escapes it, so a web page keeps watch from outside.
watchers: list[Callable[[bool], None]] = []


class Stopped(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


@contextmanager
def limited(space: Any) -> Iterator[None]:
    """Raise Stopped in code whose globals are `space`, once it has used too much time or memory."""
    deadline, lines, stopping, running = time.process_time() + SECONDS, 0, False, True

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal lines, stopping
        lines += 1
        if lines < 200 or lines % 61 == 0:  # a value that doubles does so from the start
            stopping = stopping or time.process_time() > deadline or any(map(_huge, frame.f_locals.values()))
        if stopping and event == "line":
            raise stop(frame)
        return on_line

    def stop(frame: FrameType) -> Stopped:
        """Python ends a trace that raises. If a bare `except:` discards the error, the trace starts again."""
        error = Stopped()
        weakref.finalize(error, resume, frame).atexit = False
        return error

    def resume(frame: FrameType) -> None:
        if running:
            sys.settrace(on_call)
            frame.f_trace = on_line

    def on_call(frame: FrameType, *_: Any) -> Any:
        return on_line if frame.f_globals is space else None

    for watcher in watchers:
        watcher(True)
    trace = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        running = False
        sys.settrace(trace)
        for watcher in watchers:
            watcher(False)


def _huge(value: Any) -> bool:
    return sys.getsizeof(value, 0) > MOST_BYTES
