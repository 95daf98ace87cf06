"""A frame as plain data."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale.numbers import number
from course_utils.scene.matrix import confusion_panel


def plain(panel):
    return Frame("A test.", panel).to_dict()["panels"][0]


def ticks(limits, **options):
    return [name for _, name in plain(Panel(xlim=limits, **options))["x"]["ticks"]]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(), st.floats()), min_size=1, max_size=6), st.booleans(), st.booleans())
def test_any_numbers_give_strict_json_inside_the_panel(points, log, limited):
    x, y = np.array(points).T
    panel = Panel("x", "y", *[(1, 5), (5, 1)] * limited, xlog=log).trail(x, y).points(x, y, pin=True).polygon(x, y)
    panel.arrow(x[0], y[0], x[-1], y[-1]).text(x[0], y[0], "a").hline(y[0]).vline(x[0])
    data = Frame("A test.", panel).to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert all(-1000 <= place <= 11_000 for mark in data["panels"][0]["marks"] for place in mark["xy"])


def test_places_follow_the_axes():
    marks = plain(Panel("x", "y", (4, 0), (1, 100), ylog=True).points(1, 10).hline(10**0.5).vline(3))["marks"]
    assert [mark["xy"] for mark in marks] == [[7500, 5000], [0, 2500, 10_000, 2500], [2500, 0, 2500, 10_000]]


def test_a_pinned_or_moved_point_carries_its_values():
    panel = Panel("x", "y", (0, 4), (0, 4)).points([1, 3], [1, 1e9], pin=True).points(2, 2.1, actual=(2, 2))
    data = Frame("A test.", panel).to_dict()
    found = [(m["xy"], m.get("values"), data["looks"][m["look"]]["marker"]) for m in data["panels"][0]["marks"]]
    assert found == [([2500, 2500], None, "o"), ([7500, 10_000], [3, 1e9], "^"), ([5000, 5250], [2, 2], "o")]


def test_a_handle_knows_where_each_value_would_put_it():
    @lab("Toy", a=Slider("a", [0, 1, 4], 1), b=Slider("b", [1, 2], 2))
    def toy(a, b):
        return Frame("A test.", Panel("x", "y", (0, 4), (0, 8)).handle(lambda a, b: (a, b**2)))

    tracks = {"a": [0, 5000, 2500, 5000, 10_000, 5000], "b": [2500, 1250, 2500, 5000]}
    assert toy.frame().to_dict()["panels"][0]["handles"] == [{"xy": [2500, 5000], "tracks": tracks}]


@pytest.mark.parametrize(
    ("limits", "options", "expected"),
    [
        ((-0.3, 0.05), {}, "−0.3 −0.2 −0.1 0"),
        ((1e-6, 1e6), {"xlog": True}, "10⁻⁶ 10⁻⁴ 10⁻² 10⁰ 10² 10⁴ 10⁶"),
        ((1.8, 66), {"xlog": True}, "2 5 10 20 50"),
        ((11, 14), {"xlog": True}, "11 11.5 12 12.5 13 13.5 14"),
        ((0, 1.6e6), {}, "0 500,000 1,000,000 1,500,000"),
        ((1e13, 1e13 + 2e6), {}, "10¹³ 1.0000001×10¹³ 1.0000002×10¹³"),
        ((0, 5), {"xticks": {1: "a", 9: "out of sight"}}, "a"),
    ],
)
def test_ticks_are_round_and_tell_their_values_apart(limits, options, expected):
    assert " ".join(ticks(limits, **options)) == expected


def test_tick_labels_are_their_values_and_have_room():
    rng = np.random.default_rng(0)
    for _ in range(200):
        low = rng.choice([-1, 1]) * rng.uniform(0.1, 1.6) * 10.0 ** rng.integers(0, 6)
        high = low + abs(low) * rng.uniform(0.05, 5)
        axis = Frame("", Panel(xlim=(low, high)), Panel()).to_dict()["panels"][0]["x"]
        places, names = zip(*axis["ticks"], strict=True)
        assert len(names) >= 2
        assert np.diff(places).min() / 10_000 * 358 > 7.5 * max(map(len, names))  # pixels, in a still of two panels
        values = [float(name.replace(",", "").replace("−", "-")) for name in names]
        assert values == pytest.approx(low + np.array(places) / 10_000 * (high - low), abs=(high - low) / 10_000)


def test_a_confusion_matrix_has_true_classes_in_rows():
    marks = confusion_panel([0, 0, 0, 1], [1, 1, 0, 1], ["a", "b"]).marks
    counts = {tuple(mark.xy[0]): mark.extra["text"] for mark in marks if mark.kind == "text"}
    assert counts == {(0, 0): "1", (1, 0): "2", (0, 1): "0", (1, 1): "1"}


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (0.012345, "0.0123"), (-45.64, "−45.6"), (999.9, "1,000"), (1.2e9, "1.2×10⁹"), (1e-7, "10⁻⁷")],
)
def test_numbers_read_well(value, text):
    assert number(value) == text
