"""A lab's widgets, driven without a browser."""

import asyncio
import io

import ipywidgets
import numpy as np
import pytest
from course_utils.display.view import LabView
from PIL import Image

from course_utils.display import view
from course_utils.labs import Choice, Frame, Panel, Slider, Toggle, lab


@pytest.fixture
def calls():
    return []


@pytest.fixture
def toy(calls):
    @lab(
        "Toy",
        a=Slider("a", range(5), 1),
        word=Choice("word", ["plain", "<b>$5 to $10</b>"]),
        flip=Toggle("flip"),
        presets={"far": {"a": 4, "flip": True}},
    )
    def toy(a, word, flip, seed):
        calls.append((a, flip, seed))
        return Frame(f"{word} {1 / a:.2f}", Panel("x", "y", (0, 5), (-1, 2)).points(a, flip))

    return toy


def size(shown):
    return Image.open(io.BytesIO(shown.picture.value)).size


def test_a_preset_a_new_sample_and_reset_each_draw_once(toy, calls):
    shown = LabView(toy)
    for name in ("far", "New sample", "Reset"):
        shown.buttons[name].click()
    assert calls == [(1, False, 0), (4, True, 0), (4, True, 1), (1, False, 0)]
    assert shown.inputs["a"].value == 1


def test_reset_returns_to_the_preset_that_the_cell_asked_for(toy):
    shown = LabView(toy, "far")
    shown.inputs["a"].value = 2
    shown.buttons["Reset"].click()
    assert shown.inputs["a"].value == 4


def test_frames_are_quick_while_dragging_and_the_last_is_made_sharp(toy, monkeypatch):
    monkeypatch.setattr(view, "REST", 0)
    shown, formats = LabView(toy), []
    shown.picture.observe(lambda _: formats.append((shown.picture.format, size(shown))), "value")

    async def drag():
        for a in (2, 3, 4):
            shown.inputs["a"].value = a
        await asyncio.sleep(0.01)

    asyncio.run(drag())
    width, height = formats[0][1]
    assert formats == [("jpeg", (width, height))] * 3 + [("png", (2 * width, 2 * height))]
    assert shown.picture.value == toy.frame(a=4).fine()


def test_a_failure_is_shown_in_the_lab_and_the_next_move_clears_it(toy):
    shown = LabView(toy)
    shown.inputs["a"].value = 0
    assert "ZeroDivisionError" in shown.sentence.value
    shown.inputs["a"].value = 2
    assert "plain 0.50" in shown.sentence.value and "hml-failed" not in shown.box._dom_classes


def test_the_sentence_stays_text_and_is_the_text_alternative(toy):
    shown = LabView(toy)
    shown.inputs["word"].index = 1
    assert "&lt;b&gt;$5 to $10&lt;/b&gt;" in shown.sentence.value
    assert shown.picture.tooltip == "<b>$5 to $10</b> 1.00"


def test_closing_leaves_no_widget_behind(toy):
    before = set(ipywidgets.widgets.widget._instances)
    LabView(toy).close()
    assert set(ipywidgets.widgets.widget._instances) <= before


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
        (lambda toy: Panel().grid(), "give the Panel its xlim"),
    ],
)
def test_an_authors_slip_is_named(toy, attempt, message):
    with pytest.raises((ValueError, TypeError), match=message):
        attempt(toy)


def test_a_slider_takes_numpy_values():
    assert Slider("x", np.linspace(0, 1, 11), 0.3).names[2:5] == ["0.2", "0.3", "0.4"]
