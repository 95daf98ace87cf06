"""What reaches the pixels of a stored picture."""

import base64
import io

import matplotlib.style
import numpy as np
import pytest
from PIL import Image

from course_utils.display import fonts, stills
from course_utils.labs import Frame, Panel
from course_utils.scene.looks import Look

MAGENTA = Look("#FF00FF", fill=1, size=10)


def pixels(*panels):
    return np.asarray(stills.image(Frame("A test.", *panels).to_dict()), dtype=int)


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
    stored = Image.open(io.BytesIO(base64.b64decode(stills.lone_panel(panel)[0]["image/png"]))).convert("RGB")
    assert stored.getpixel((0, 0)) == (255, 255, 255)
    assert stored.getpixel((400, 400)) == pytest.approx([255 * 0.96] * 3, abs=2)


def test_the_learners_own_style_neither_changes_a_still_nor_is_changed():
    panel = Panel("x", "y", title="A title").points(0, 0, label="one")
    plain = pixels(panel)
    with matplotlib.style.context(["dark_background", {"font.size": 30}]):
        assert (pixels(panel) == plain).all()
        assert matplotlib.rcParams["font.size"] == 30


def test_cells_stand_where_their_rows_and_columns_say():
    def panel():
        return Panel("x", "y", (-0.5, 2.5), (1.5, -0.5))

    square = panel().polygon([1.5, 2.5, 2.5, 1.5], [-0.5, -0.5, 0.5, 0.5], MAGENTA)
    assert box(panel().cells([[0, 0, 1], [0, 0, 0]], MAGENTA)) == pytest.approx(box(square), abs=2)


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
