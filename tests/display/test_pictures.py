"""What reaches the pixels."""

import base64
import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from course_utils.display import fonts
from course_utils.labs import Frame, Panel
from course_utils.locale.numbers import number
from course_utils.scene.looks import Look
from course_utils.scene.matrix import confusion_panel

MAGENTA = Look("#FF00FF", fill=1, size=10)


def pixels(*panels):
    return np.asarray(Image.open(io.BytesIO(Frame("A test.", *panels).fine())).convert("RGB"), dtype=int)


def box(panel):
    """The left, right, top and bottom of what is drawn in magenta."""
    rows, columns = np.nonzero(np.abs(pixels(panel) - [255, 0, 255]).sum(axis=2) < 30)
    return np.array([columns.min(), columns.max(), rows.min(), rows.max()])


@pytest.mark.parametrize(("log", "share"), [(False, 9 / 99), (True, 1 / 2)])
def test_a_point_lands_where_its_axes_say(log, share):
    def panel():
        return Panel("x", "y", (0, 4), (1, 100), ylog=log)

    left, right, top, bottom = box(panel().polygon([-9, 9, 9, -9], [0.1, 0.1, 1e3, 1e3], MAGENTA))
    x, y = box(panel().points(1, 10, MAGENTA)).reshape(2, 2).mean(axis=1)
    assert (x, y) == pytest.approx((left + (right - left) / 4, bottom - share * (bottom - top)), abs=3)


def test_equal_axes_keep_a_circle_round():
    panel = Panel("x", "y", (-3, 3), (-2, 2), equal=True)
    left, right, top, bottom = box(panel.region(1 - (panel.grid() ** 2).sum(axis=1), MAGENTA))
    assert right - left == pytest.approx(bottom - top, abs=3)


@pytest.mark.parametrize("far", [1e3, 1e12, 1e100])
def test_a_line_to_a_huge_value_leaves_the_panel_in_the_right_direction(far):
    def line(end):
        return box(Panel("x", "y", (0, 4), (0, 4)).line([1, 1 + end], [1, 1 + 2 * end], MAGENTA))

    assert line(far) == pytest.approx(line(2), abs=2)


def test_a_pinned_point_keeps_its_place_along_the_edge_however_far_out_it_is():
    near, far = (box(Panel("x", "y", (0, 4), (0, 4)).points(3, y, MAGENTA, pin=True)) for y in (5, 1e12))
    assert near.tolist() == far.tolist()


def test_a_stored_picture_keeps_pale_tints_and_a_white_ground():
    panel = Panel("x", "y", (0, 1), (0, 1), bare=True).band([0, 1], 0, 1, Look("#000000", fill=0.04))
    stored = Image.open(io.BytesIO(base64.b64decode(Frame("A test.", panel).still()[0]["image/png"]))).convert("RGB")
    assert stored.getpixel((0, 0)) == (255, 255, 255)
    assert stored.getpixel((400, 400)) == pytest.approx([255 * 0.96] * 3, abs=2)


def test_a_frame_leaves_nothing_on_the_next_even_across_threads():
    def picture(k):
        return Frame("A test.", Panel("x", "y", (0, 9), (0, 9)).points(k, k).line([0, 9], [k, 9])).quick()

    alone = [picture(k) for k in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(picture, [*range(8)] * 5)) == alone * 5
    assert len(set(alone)) == 8


def test_dollar_signs_are_drawn_and_not_read_as_mathematics():
    def width(text):
        return np.diff(box(Panel("x", "y", (0, 1), (0, 1)).text(0.5, 0.5, text, MAGENTA, size=30)))[0]

    assert width("$5 to $10") == pytest.approx(width("05 to 010"), abs=6)  # $ is as wide as a digit
    bad = r"$\nosuch{$"
    everywhere = Panel(bad, bad, title=bad, xticks={0: bad}).points(0, 0, label=bad)
    assert (pixels(everywhere) != pixels(Panel().points(0, 0))).any()


def test_chinese_is_drawn_with_an_installed_font():
    if not fonts.installed_cjk():
        pytest.skip("No CJK font is installed.")
    area, price = (pixels(Panel(name, "y", (0, 1), (0, 1))) for name in ("面积", "价格"))
    assert (area != price).any()  # two boxes would look alike
    assert fonts.notice() == ""


def test_without_a_chinese_font_it_says_once_how_to_get_one(monkeypatch, capsys, recwarn):
    monkeypatch.setattr(fonts, "installed_cjk", list)
    monkeypatch.setattr(fonts, "_state", {"needed": False, "told": False})
    for name in ("plain", "房间数", "楼层"):
        Panel(name, "y", (0, 1), (0, 1))._repr_mimebundle_()
    assert capsys.readouterr().out.count("Install Noto Sans CJK") == 1
    assert not recwarn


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
