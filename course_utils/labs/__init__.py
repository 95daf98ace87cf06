"""What a lab is made of. Each chapter's labs are in a module of their own; docs/teaching.md shows how to write one."""

from course_utils.display.controls import Choice, Slider, Toggle
from course_utils.display.frame import Frame
from course_utils.display.lab import lab
from course_utils.display.panel import Panel

__all__ = ["Choice", "Frame", "Panel", "Slider", "Toggle", "lab"]
