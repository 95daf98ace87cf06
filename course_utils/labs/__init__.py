"""What a lab is made of. Each chapter's labs are in a module of their own; docs/teaching.md shows how to write one."""

from course_utils.scene.controls import Choice, Slider, Toggle
from course_utils.scene.frame import Frame
from course_utils.scene.lab import lab
from course_utils.scene.panel import Panel

__all__ = ["Choice", "Frame", "Panel", "Slider", "Toggle", "lab"]
