"""Chapter 07: one-versus-all and one-versus-one, their maps, and what they cost."""

from course_utils.labs.multiclass.cost import cost_lab
from course_utils.labs.multiclass.matches import matches_lab
from course_utils.labs.multiclass.schemes import schemes_lab
from course_utils.labs.multiclass.territory import draw_regions
from course_utils.scene.matrix import confusion_panel

__all__ = ["confusion_panel", "cost_lab", "draw_regions", "matches_lab", "schemes_lab"]
