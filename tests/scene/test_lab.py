"""A lab, and what it tells a screen."""

import json

import numpy as np
import pytest

from course_utils.labs import Choice, Frame, Panel, Slider, Toggle, lab
from course_utils.locale import Phrase
from course_utils.scene.controls import Several
from course_utils.scene.protocol import answer, description
from tests.words.pseudo import english


@pytest.fixture
def toy():
    @lab(
        "Toy",
        a=Slider("a", range(5), 1),
        word=Choice("word", ["Reset", Phrase("Play")]),
        flip=Toggle("flip"),
        some=Several("some", {"P": "p", "Q": "q", "R": "r"}, [["r", "p"]]),
        presets={"far": {"a": 4, "flip": True, "seed": 7}},
    )
    def toy(a, word, flip, some, seed):
        return Frame(f"{1 / a} {word!r} {flip} {some} {seed}", Panel("x", "y", (0, 5), (-1, 2)).points(a, flip))

    return toy


def test_a_setting_is_places_and_a_seed(toy):
    described = description(toy)
    assert described["start"] == [1, 0, 0, [0, 2], 0] and described["presets"][0]["setting"] == [4, 0, 1, [0, 2], 7]
    assert description(toy, "far")["start"] == described["presets"][0]["setting"]
    assert json.loads(answer(toy, [2, 1, 1, [1], 3]))["sentence"] == "0.5 'Play' True ('q',) 3"


def test_a_failure_is_an_answer(toy):
    assert "ZeroDivisionError" in json.loads(answer(toy, [0, 0, 0, [], 0]))["failure"]


def test_our_words_are_looked_up_when_shown_and_an_authors_are_left(toy, pseudo_language):
    described = description(toy)
    assert english(" ".join(described["words"].values()), ["{controls}"]) == []
    assert english(" ".join(described["controls"][1]["names"] + described["controls"][2]["names"])) == ["Reset"]
    assert "'Play'" in toy.frame(word="Play").sentence  # its English is still its key


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda toy: toy.frame("near"), "no preset 'near'. It has: far"),
        (lambda toy: toy.frame(b=1), "no control 'b'"),
        (lambda toy: toy.frame(a=9), "9 is not among the values of 'a'"),
        (lambda toy: Slider("empty", []), "has no values"),
        (lambda toy: lab("t", a=(0, 1))(lambda a: None), "must be a Slider"),
        (lambda toy: lab("t")(lambda: None).frame(), "must return Frame"),
        (lambda toy: Panel().points([1, 2], [1, 2, 3]), "equally long"),
        (lambda toy: Panel().points(1, 1, "dta"), "no look called 'dta'"),
        (lambda toy: Panel(ylim=(0, 1), ylog=True).stage(), "above 0 on a log axis"),
        (lambda toy: Panel().text(0, 0, "a", at="top"), "not 'top'"),
        (lambda toy: lab("t")(lambda: Frame("", Panel().handle(lambda z: (z, 0)))).frame(), "lab's sliders, not .'z'"),
        (lambda toy: Panel().grid(), "give the Panel its xlim"),
    ],
)
def test_an_authors_slip_is_named(toy, attempt, message):
    with pytest.raises((ValueError, TypeError), match=message):
        attempt(toy)


def test_a_slider_takes_numpy_values():
    assert Slider("x", np.linspace(0, 1, 11), 0.3).names[2:5] == ["0.2", "0.3", "0.4"]
