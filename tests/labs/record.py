"""What each lab shows at each preset, as lines of text that a diff can show.

After a change that is meant: python -m tests.labs.record NAME…, as in descent or descent.race_lab. Read the diff.
"""

import sys
from dataclasses import fields
from pathlib import Path

import numpy as np

from tests.labs.every_lab import LABS

FOLDER = Path(__file__).with_name("shown")


def style(look):
    return " ".join(f"{f.name}={getattr(look, f.name)}" for f in fields(look) if getattr(look, f.name) != f.default)


def digest(values):
    """The first and last rows, and means that change with any row, and with the order of the rows."""
    values = np.arcsinh(np.asarray(values, dtype=float))  # so that a far point does not drown the near ones
    if not len(values):
        return ""
    ramp = np.linspace(0, 2, len(values))[:, None]
    rows = (values[0], values[-1], values.mean(axis=0), values.std(axis=0), (ramp * values).mean(axis=0))
    return " ".join(f"{value:z.4f}" for row in rows for value in row)


def lines(frame):
    """Words stand before a `|`, and must agree exactly. Numbers stand after it, and may differ by rounding."""
    yield f"  says {frame.sentence}"
    for panel in frame.panels:
        stage = panel.stage()
        yield f"  panel {stage.title!r}"
        for axis in stage.x, stage.y:
            ticks = [name for _, name in axis.ticks or () if name]
            low, high = axis.limits
            yield f"    axis {axis.label!r}{' log' * axis.log} {ticks or ''} | {low:.4g} {high:.4g}"
        for label, swatch, look in stage.legend:
            yield f"    key {label!r} {swatch} {style(look)}"
        for mark in panel.marks:
            text = repr(mark.extra["text"]) if mark.kind == "text" else ""
            shades = digest(mark.extra["values"].reshape(-1, 1)) if mark.kind == "cells" else ""
            yield f"    {mark.kind} {len(mark.xy)} {text} {style(mark.look)} | {digest(mark.xy)} {shades}".rstrip()


def shown(name):
    lab = LABS[name]
    return [line for preset in (None, *lab.presets) for line in (f"preset {preset!r}", *lines(lab.frame(preset)))]


if __name__ == "__main__":
    for name in LABS:
        if any(f"{name}.".startswith(f"{wanted}.") for wanted in sys.argv[1:]):
            (FOLDER / f"{name}.txt").write_text("\n".join(shown(name)) + "\n", encoding="utf-8")
            print(name)
