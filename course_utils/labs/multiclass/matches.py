"""The round-robin at one point."""

from functools import cache

import numpy as np

from course_utils.datasets.random import streams
from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.labs.multiclass.plane import NAMES, draw_classes, draw_lines, empty_map, named
from course_utils.labs.multiclass.territory import Territory, territory
from course_utils.locale import Phrase, listed, say, say_n, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.models.features import add_intercept
from course_utils.models.multiclass import Indices, OneVsOne, one_vs_one
from course_utils.models.regression import least_squares
from course_utils.scene.controls import evenly
from course_utils.scene.looks import GREY, SLATE, look

# Thin clouds at odd angles tilt the boundaries, and so leave tied regions large enough to see.
CENTRES = np.array([-3.4 + 1.7j, 3.4 + 1.7j, 0.6 - 2.2j, -3.8 - 1.6j, 4.2 - 1.5j, 2.4j])
ANGLES = np.radians([135, 30, 45, 135, 45, 135])
EACH = 30


@cache
def league(K: int) -> tuple[Array, Indices, OneVsOne, Territory]:
    """Raising K adds a class, and leaves the earlier classes and their matches as they were."""
    y = np.arange(K * EACH) // EACH
    u, v = streams(0, 1)[0].normal(size=(len(y), 2)).T
    z = CENTRES[y] + (0.7 * u + 0.22j * v) * np.exp(1j * ANGLES[y])
    X = add_intercept(np.column_stack([z.real, z.imag]))
    model = one_vs_one(least_squares, X, y)
    return X, y, model, territory(empty_map(""), model)


def results_table(scores: Array, votes: Array, winner: int) -> Panel:
    """A row for each class: the matches that it won, and their number."""
    K = len(votes)
    table = Panel(xlim=(-1.6, K + 0.9), ylim=(K - 0.4, -1.5), title=say("Row against column"), bare=True)
    against = np.zeros((K, K))
    against[np.triu_indices(K, 1)] = scores
    rows, columns = np.nonzero(against - against.T > 0)
    across, down = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5]])
    table.polygon(columns[:, None] + across, rows[:, None] + down, look("note", color=GREY, fill=0.35))
    edges = np.arange(K + 1) - 0.5
    table.segments(edges, -0.5, edges, K - 0.5, "contour").segments(-0.5, edges, K - 0.5, edges, "contour")
    table.line(edges, edges, "contour")
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        table.text(column, row, say("won"), size=15, halo=False)
    for k in range(K):
        table.text(-1, k, NAMES[k], size=18, halo=False).text(k, -0.9, NAMES[k], size=18, halo=False)
        table.text(K + 0.15, k, number(votes[k]), size=18, halo=False)
    frame = np.array([[-1.45, K + 0.75, K + 0.75, -1.45, -1.45], winner + np.array([-0.5, -0.5, 0.5, 0.5, -0.5])])
    table.line(frame[0], frame[1], look("boundary", color=look(f"class {winner}").color, width=3))
    table.text(K + 0.2, -0.9, say("votes"), size=15, halo=False)
    return table


def verdict(votes: Array, goals: Array, winner: int) -> str:
    K, leaders = len(votes), np.flatnonzero(votes == votes.max())
    if len(leaders) > 1:
        best, second = np.sort(goals[leaders])[:-3:-1]
        digits = next((d for d in range(2, 9) if number(best, d) != number(second, d)), 9)
        return sentences(
            say_n(
                "{classes} tie with {n} vote each.",
                "{classes} tie with {n} votes each.",
                int(votes.max()),
                classes=named(leaders),
            ),
            say(
                "The total scores decide: {goals}. So {winner} wins.",
                goals=listed(f"{NAMES[k]} ({number(goals[k], digits)})" for k in leaders),
                winner=NAMES[winner],
            ),
        )
    fields = {"winner": NAMES[winner], "votes": number(votes[winner])}
    if votes[winner] < K - 1:
        return say("No class wins all its pairs. {winner} has the most votes: {votes}.", **fields)
    return say("{winner} wins all its pairs, and has {votes} votes. Every other class has fewer.", **fields)


@lab(
    Phrase("The votes of OVO"),
    x1=Slider(Phrase("position x₁"), evenly(-5.5, 5.5, 0.1), 4),
    x2=Slider(Phrase("position x₂"), evenly(-3.3, 3.3, 0.1), -2.6),
    K=Slider(Phrase("classes K"), range(3, len(NAMES) + 1), 4),
    presets={
        Phrase("clear winner"): {},
        Phrase("circle of three"): {"x1": -0.4, "x2": 0.2, "K": 3},
        Phrase("a newcomer"): {"x1": -0.4, "x2": 0.2},
    },
)
def matches_lab(x1: float, x2: float, K: int) -> Frame:
    X, y, model, land = league(K)
    point = [[1, x1, x2]]
    scores, votes, goals = model.scores(point)[0], model.votes(point)[0], model.goal_differences(point)[0]
    winner = int(model.predict(point)[0])

    plane = land.draw(empty_map(say("One-versus-one"), 1.45), contested=say("tied"))
    draw_lines(plane, model.fits, look("contour", color=SLATE, width=0.7), say("boundary of a pair"))
    draw_classes(plane, X, y, alpha=0.6).points(x1, x2, look("here", color="white", size=14))
    plane.points(x1, x2, look("here", color="black"), say("your point")).handle(lambda x1, x2: (x1, x2))

    sentence = sentences(say("{K} classes make {count} pairs.", K=K, count=len(scores)), verdict(votes, goals, winner))
    facts = {"scores": scores, "votes": votes, "goals": goals, "winner": NAMES[winner]}
    return Frame(sentence, plane, results_table(scores, votes, winner), **facts)
