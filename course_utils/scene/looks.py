"""One look for each kind of thing plotted. Colours are Okabe and Ito's, and never the only difference."""

from dataclasses import dataclass, replace
from typing import Any

from course_utils.locale import listed, say

BLUE, RED, GREEN, ORANGE, PINK, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"
INK, SLATE, GREY = "#1A1A1A", "#4D5B6A", "#A6ADB5"
# What stands in for a colour on a dark page.
DARK = {
    INK: "#ECECEC", SLATE: "#AAB7C4", GREY: "#69727C", BLUE: "#4AA3E8", RED: "#F5803A", GREEN: "#1FBF92",
    SKY: "#B3E0FA", "#882255": "#C8508C", "white": "#111111", "black": "#FFFFFF",
}  # fmt: skip

SOLID: tuple[float, ...] = ()
DASHED, DOTTED, DASH_DOT, LONG_DASH = (3.6, 1.8), (1.0, 1.6), (4.5, 1.4, 1.0, 1.4), (7.0, 2.0)


@dataclass(frozen=True)
class Look:
    """Sizes are in points, and dashes in line widths. `fill` is the opacity of an area."""

    color: str
    dashes: tuple[float, ...] = SOLID
    width: float = 2.2
    marker: str = "o"
    size: float = 6
    hollow: bool = False
    edge: str | None = None
    alpha: float = 1
    fill: float = 0.18
    hatch: str | None = None
    learners: bool = False  # it shows what a learner's function returned

    @property
    def outline(self) -> float:
        """The width of a marker's edge."""
        return 1.2 if self.hollow else 0.8 if self.edge else 0


_CLASSES = zip([BLUE, RED, GREEN, PINK, ORANGE, INK, SKY, SLATE, "#882255", "#999933"], "oX^sDvP*<>", strict=True)

LOOKS = {
    # examples
    "data": Look(SLATE, size=4.6, alpha=0.6, fill=0.35),
    "held out": Look(ORANGE, marker="s", size=5, hollow=True),
    "positive": Look(BLUE, size=5.6, alpha=0.85),
    "negative": Look(RED, marker="X", size=6.2, alpha=0.85),
    "mistake": Look(INK, size=12, hollow=True, width=1.2),
    **{f"class {k}": Look(color, marker=marker, alpha=0.85) for k, (color, marker) in enumerate(_CLASSES)},
    # hypotheses
    "fit": Look(BLUE, width=2.6),
    "many fits": Look(BLUE, width=1, alpha=0.25),
    "truth": Look(INK, DASHED, width=1.8),
    "boundary": Look(INK, width=2.2),
    "residual": Look(RED, width=1, alpha=0.6),
    "pocket": Look(ORANGE, width=4.5, alpha=0.8, fill=0.75),  # broad, so that it shows from under another line
    "yours": Look(RED, DASHED, width=2.6, marker="X", size=8, learners=True),
    # weight space
    "contour": Look(GREY, width=1),
    "path": Look(BLUE, width=1.6, size=4.4),
    "start": Look(INK, marker="s", size=7, hollow=True),
    "here": Look(RED, marker="D", size=8.5, edge=INK),
    "best": Look(ORANGE, marker="*", size=15, edge=INK),
    # errors
    "E_in": Look(BLUE, size=5),
    "E_out": Look(RED, DASHED, marker="s", size=5),
    "E_val": Look(GREEN, DASH_DOT, marker="^"),
    # methods side by side: least squares is "first", logistic regression "second", the perceptron "third"
    "first": Look(BLUE, size=5),
    "second": Look(GREEN, DASHED, width=2.6, marker="s", size=5),
    "third": Look(PINK, DASH_DOT, width=2.6, marker="^"),
    "fourth": Look(ORANGE, DOTTED, width=2.8, marker="D", size=5),
    "fifth": Look(INK, LONG_DASH, width=1.6, marker="v"),
    # everything else
    "guide": Look(SLATE, DOTTED, width=1.4),
    "note": Look(INK, width=1.4),
}

SHADES = [Look(RED if k < 5 else BLUE, fill=0.075 * abs(k - 4.5), width=0) for k in range(10)]  # tenths of probability


def look(name: str | Look, **changes: Any) -> Look:
    """A named look, with changes: look("fit", alpha=0.3)."""
    if not isinstance(name, Look) and name not in LOOKS:
        raise ValueError(say("There is no look called {name!r}. Choose from: {looks}.", name=name, looks=listed(LOOKS)))
    found = name if isinstance(name, Look) else LOOKS[name]
    return replace(found, **changes) if changes else found
