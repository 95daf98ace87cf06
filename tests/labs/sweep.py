"""Try a lab everywhere that it is likely to break. `faults` gives one sentence for each thing that is wrong."""

import re
import warnings
from itertools import product

import numpy as np

from course_utils.display.background import background
from course_utils.display.controls import Slider

LONGEST_SENTENCE = 230  # two lines on a slide
MOST_BACKGROUNDS = 10  # for one slider; each takes as long to draw as twenty frames


def faults(lab):
    starts = [lab.values(preset) for preset in (None, *lab.presets)]
    ends = product(*(control.extremes() for control in lab.controls.values()))
    corners = [lab.values(**dict(zip(lab.controls, values, strict=True))) for values in ends]
    one_end = [lab.values(**{name: value}) for name, control in lab.controls.items() for value in control.extremes()]
    resampled = [values | {"seed": 1 + k % 5} for k, values in enumerate(starts + corners)] if lab.random else []
    found = [fault for values in starts + one_end + corners for fault in frame_faults(lab, values, paint=True)]
    found += [fault for values in resampled for fault in frame_faults(lab, values, paint=False)]
    for name, control in lab.controls.items():
        found += [fault for value in control.values for fault in frame_faults(lab, lab.values(**{name: value}), False)]
    return found or list(control_faults(lab, starts))


def frame_faults(lab, values, paint):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            frame = lab.frame(**values)
            clipped = frame.quick() and background(stages(frame)).clipped if paint else []
    except Exception as error:
        yield f"{values}: raised {error!r}"
        return
    marks = [mark for panel in frame.panels for mark in panel.marks]
    words = " ".join([frame.sentence, *(mark.extra.get("text", "") for mark in marks)])
    arrays = [array for mark in marks for array in (mark.xy, mark.extra.get("values", 0))]
    if re.search(r"\b(nan|inf)\b", words, re.IGNORECASE) or any(np.isnan(array).any() for array in arrays):
        yield f"{values}: shows NaN or infinity"
    if not 0 < len(frame.sentence) <= LONGEST_SENTENCE:
        yield f"{values}: a sentence of {len(frame.sentence)} characters"
    if clipped:
        yield f"{values}: {clipped} does not fit"


def control_faults(lab, starts):
    def picture(values, **changes):
        return lab.frame(**values | changes).quick()

    for name, control in lab.controls.items():
        options = control.extremes()
        if not any(len({picture(values, **{name: option}) for option in options}) == len(options) for values in starts):
            yield f"the control {name} changes nothing"
        drawn = {stages(lab.frame(**{name: value})) for value in control.values}
        if isinstance(control, Slider) and len(drawn) > MOST_BACKGROUNDS:
            yield f"the slider {name} keeps changing the axes or the legend"
    if lab.random and picture(starts[0], seed=1) == picture(starts[0]):
        yield "a new sample changes nothing"
    if len({picture(values) for values in starts[1:]}) < len(starts[1:]):
        yield "two presets draw the same picture"
    if picture(starts[0]) != picture(starts[0]):
        yield "the same setting draws different pictures"


def stages(frame):
    return tuple(panel.stage() for panel in frame.panels)
