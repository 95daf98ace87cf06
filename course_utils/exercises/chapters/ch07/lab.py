"""The lab that draws a learner's answer in chapter 07."""

import numpy as np

from course_utils.exercises.exercise import Function
from course_utils.labs import Choice, Frame, Slider, lab
from course_utils.labs.multiclass.plane import NAMES, draw_classes, empty_map
from course_utils.labs.multiclass.schemes import clouds, logistic
from course_utils.labs.multiclass.territory import draw_regions
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.models.features import add_intercept
from course_utils.models.multiclass import one_vs_all
from course_utils.scene.looks import look


@lab(
    Phrase("Your map beside the correct one"),
    layout=Choice(Phrase("layout"), [Phrase("ring"), Phrase("row"), Phrase("pinwheel")]),
    K=Slider(Phrase("classes K"), range(3, len(NAMES) + 1), 4),
    presets={Phrase("ring"): {}, Phrase("in a row"): {"layout": "row", "K": 3}},
)
def map_lab(yours: Function, layout: str, K: int) -> Frame:
    X, y = clouds(layout, K, 120, 0)
    model = one_vs_all(logistic, X, y)
    right = draw_classes(draw_regions(empty_map(say("Soft OVA"), 1), model), X, y)
    mine = empty_map(say("Your predictions"), 1)
    grid = add_intercept(0.95 * mine.grid(20))
    answers = yours(grid, np.column_stack([fit.w for fit in model.fits]))
    for k in range(K):
        mine.points(grid[answers == k, 1], grid[answers == k, 2], look(f"class {k}", size=5, learners=True))
    wrong, no_class = answers != model.predict(grid), ~np.isin(answers, range(K))
    ring = look("mistake", size=9, learners=True)
    mine.points(grid[wrong, 1], grid[wrong, 2], ring, say("not the highest score"))
    found = say(
        "Your function chooses the class with the highest score at {right} of these {points} points.",
        right=(~wrong).sum(),
        points=len(grid),
    )
    invalid = say_n(
        "At {n} point, its answer is not a class number from 0 to {last}.",
        "At {n} points, its answer is not a class number from 0 to {last}.",
        no_class.sum(),
        last=K - 1,
    )
    return Frame(sentences(found, invalid if no_class.any() else ""), right, mine)
