"""Try a lab everywhere that it is likely to break. `faults` gives one sentence for each thing that is wrong."""

import json
import re
import warnings
from itertools import product

import numpy as np

from course_utils.display.stills import drawn
from course_utils.scene.controls import Slider

LONGEST_SENTENCE = 230  # two lines on a slide
MOST_AXES = 10  # for one slider: on axes that keep changing, nobody can see what moves


def faults(lab):
    starts = [lab.values(preset) for preset in (None, *lab.presets)]
    ends = product(*(control.extremes() for control in lab.controls.values()))
    corners = [lab.values(**dict(zip(lab.controls, values, strict=True))) for values in ends]
    resampled = [values | {"seed": 1 + k % 5} for k, values in enumerate(starts + corners)] if lab.random else []
    along = [lab.values(**{name: value}) for name, control in lab.controls.items() for value in control.values]
    measured = set()
    found = [fault for values in starts + corners + resampled + along for fault in frame_faults(lab, values, measured)]
    return found or list(control_faults(lab, starts))


def frame_faults(lab, values, measured):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            frame = lab.frame(**values)
            json.dumps(data := frame.to_dict(), allow_nan=False)
            labels = tuple((stage.title, stage.x.label, stage.y.label) for stage in stages(frame))
            clipped = [] if labels in measured else cut_off(data)
            measured.add(labels)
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
        return json.dumps(lab.frame(**values | changes).to_dict()["panels"])

    for name, control in lab.controls.items():
        options = control.extremes()
        if not any(len({picture(values, **{name: option}) for option in options}) == len(options) for values in starts):
            yield f"the control {name} changes nothing"
        if isinstance(control, Slider) and len({limits(lab.frame(**{name: v})) for v in control.values}) > MOST_AXES:
            yield f"the slider {name} keeps changing the axes"
    if lab.random and picture(starts[0], seed=1) == picture(starts[0]):
        yield "a new sample changes nothing"
    if len({picture(values) for values in starts[1:]}) < len(starts[1:]):
        yield "two presets draw the same picture"
    if picture(starts[0]) != picture(starts[0]):
        yield "the same setting draws different pictures"


def stages(frame):
    return tuple(panel.stage() for panel in frame.panels)


def limits(frame):
    return tuple((stage.x.limits, stage.y.limits) for stage in stages(frame) if not stage.bare)


def cut_off(data):
    """The titles and axis labels that leave their panel's share of the still."""
    with drawn(data) as figure:
        figure.draw_without_rendering()
        shares = np.cumsum([0] + [panel["width"] for panel in data["panels"]])
        edges = shares / shares[-1] * figure.bbox.width
        return [
            text.get_text()
            for axes, left, right in zip(figure.axes, edges, edges[1:], strict=False)
            for text in ((axes.title, axes.xaxis.label, axes.yaxis.label) if axes.axison else (axes.title,))
            if text.get_text()
            for box in [text.get_window_extent()]
            if not (left <= box.x0 and box.x1 <= right and box.y0 >= 0 and box.y1 <= figure.bbox.height)
        ]
