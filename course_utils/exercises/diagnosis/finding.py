"""What one method of diagnosis found."""

from dataclasses import dataclass

from course_utils.exercises.attempt import Line


@dataclass(frozen=True)
class Finding:
    cause: str | None
    message: str
    line: Line | None = None
    repair: str = ""
