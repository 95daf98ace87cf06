"""A fault in the learner's table is shown as its message, without the package's own calls above it."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

Error = TypeVar("Error", bound=Exception)


def brief(error: Error) -> Error:
    """The same error, with the method that IPython asks for its traceback."""
    vars(error)["_render_traceback_"] = lambda: [f"✗ {error}"]
    return error


@contextmanager
def plainly() -> Iterator[None]:
    """Make the package's own refusals brief. An error in other code keeps the traceback that leads to it."""
    try:
        yield
    except (ValueError, OSError) as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if isinstance(error, OSError) or frame.f_globals.get("__name__", "").startswith("course_utils."):
            brief(error)
        raise
