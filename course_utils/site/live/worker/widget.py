"""A lab is called."""

from course_utils.scene.lab import Lab
from course_utils.site.live.worker.outputs import Output, shown


def show(lab: Lab, preset: str | None = None) -> None:
    shown.append(Output("widget", lab, preset))
