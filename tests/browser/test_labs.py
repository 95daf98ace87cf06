"""Chapter 02 under a learner's hands."""

import base64
import io
import json
import shutil

import pytest
from PIL import Image

from course_utils.files import NOTEBOOKS
from course_utils.labs.descent import learning_rate_lab

expect = pytest.importorskip("playwright.sync_api", reason="Browser tests need Playwright.").expect
CHAPTER = "02_gradient_descent.ipynb"
SLOW = {"timeout": 60_000}


@pytest.fixture
def tab(course, new_tab, request):
    """On a copy of its own, so that what one test saves cannot reach another."""
    name = f"{request.node.name}.ipynb"
    shutil.copy(NOTEBOOKS / CHAPTER, course.cwd / "my-course" / name)
    tab = new_tab(course).open(name)
    tab.file = course.cwd / "my-course" / name
    return tab


def first_lab(tab):
    lab = tab.go_to("learning_rate_lab()").locator(".hml-lab")
    expect(lab.locator(".hml-picture")).to_be_visible(**SLOW)
    return lab


def picture_at_rest(tab, lab):
    tab.wait_for_idle()
    picture = lab.locator(".hml-picture")
    expect(picture).to_have_js_property("naturalWidth", 1800, **SLOW)
    return bytes(picture.evaluate("async image => [...new Uint8Array(await (await fetch(image.src)).arrayBuffer())]"))


def pixels(png):
    return Image.open(io.BytesIO(png)).tobytes()


def test_dragging_past_the_limit_diverges_and_moves_nothing_else(tab):
    tab.run_all()
    lab = first_lab(tab)
    handle = lab.get_by_role("slider").first
    handle.hover()
    lab.evaluate(
        """lab => {
            window.places = new Set();
            (function watch() {
                places.add(JSON.stringify([lab, lab.querySelector('img')].map(part => part.getBoundingClientRect())));
                requestAnimationFrame(watch);
            })();
        }"""
    )
    tab.drag(handle, 1.05)
    last = learning_rate_lab.frame(lr=3)
    assert last.sentence.startswith("Diverged: η = 3 is above the limit")
    expect(lab.locator(".hml-sentence")).to_have_text(last.sentence, **SLOW)
    assert pixels(picture_at_rest(tab, lab)) == pixels(last.fine()) != pixels(learning_rate_lab.frame().fine())
    expect(lab.locator(".hml-picture")).to_have_accessible_name(last.sentence)
    assert tab.page.evaluate("places.size") == 1
    assert tab.errors == []


def test_presets_sliders_and_reset_work_from_the_keyboard(tab):
    tab.run_all()
    lab = first_lab(tab)
    sentence = lab.locator(".hml-sentence")
    lab.get_by_role("button", name="zigzags").press("Enter")
    expect(sentence).to_have_text(learning_rate_lab.frame("zigzags").sentence, **SLOW)
    lab.get_by_role("slider").first.press("ArrowRight")
    expect(sentence).to_have_text(learning_rate_lab.frame("zigzags", lr=0.9).sentence, **SLOW)
    lab.get_by_role("button", name="Reset").press("Space")
    expect(sentence).to_have_text(learning_rate_lab.frame().sentence, **SLOW)


def test_a_slider_moved_during_run_all_corrupts_no_figure(tab):
    def figures():
        tab.save()
        cells = json.loads(tab.file.read_text(encoding="utf-8"))["cells"]
        images = [output.get("data", {}).get("image/png") for cell in cells for output in cell.get("outputs", ())]
        return [pixels(base64.b64decode(image)) for image in images if image]

    tab.run_all()
    undisturbed = figures()
    tab.restart_kernel()
    tab.go_to("w = np.zeros(2)")  # a cell after the lab, which now holds the run up until the drag has happened
    gate = tab.file.with_suffix(".go")
    wait = f"import os, time\nwhile not os.path.exists({gate.name!r}): time.sleep(0.02)\n"
    tab.page.evaluate(
        "text => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.updateSource(0, 0, text)", wait
    )
    tab.run_all(wait=False)
    lab = first_lab(tab)
    tab.drag(lab.get_by_role("slider").first, 0.5)
    gate.touch()
    tab.drag(lab.get_by_role("slider").first, 1.05)
    expect(lab.locator(".hml-sentence")).to_contain_text("Diverged: η = 3", **SLOW)
    assert pixels(picture_at_rest(tab, lab)) == pixels(learning_rate_lab.frame(lr=3).fine())
    assert figures() == undisturbed and len(undisturbed) == 4


def test_saved_restarted_and_reopened_it_shows_pictures(tab):
    tab.run_all()
    tab.drag(first_lab(tab).get_by_role("slider").first, 0.8)
    tab.save()
    tab.restart_kernel()
    tab.open(tab.file.name)
    cell = tab.go_to("learning_rate_lab()")
    expect(cell.locator(".jp-RenderedImage img")).to_have_js_property("naturalWidth", 1800, **SLOW)
    expect(tab.go_to("def my_step")).to_contain_text("Not attempted")
    assert "model not found" not in tab.notebook.text_content()


def test_an_exercise_is_hinted_diagnosed_watched_and_passed(tab):
    def answer(body):
        source = f'def my_step(X, y, w, lr):\n    {body}\n\ncheck("descent_step", my_step)'
        tab.page.evaluate(
            "text => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(text)", source
        )
        tab.command("notebook:run-cell")

    tab.run_all()
    cell = tab.go_to("def my_step")
    feedback = cell.locator(".hml-feedback")
    expect(feedback).to_contain_text("Not attempted", **SLOW)
    expect(feedback).not_to_contain_text("Hint 1.")
    feedback.get_by_role("button").click()
    expect(feedback).to_contain_text("Hint 1.", **SLOW)
    expect(feedback).not_to_contain_text("Hint 2.")

    answer("return w - rate * X.T @ (X @ w - y)")
    expect(feedback).to_contain_text("line 2: return w - rate * X.T @ (X @ w - y)", **SLOW)
    answer("return w + lr * X.T @ (X @ w - y) / len(y)")
    expect(feedback).to_contain_text("walking uphill", **SLOW)
    expect(cell.locator(".hml-sentence")).to_contain_text("The paths part", **SLOW)
    answer("return w - lr * X.T @ (X @ w - y) / len(y)")
    expect(feedback).to_contain_text("Passed", **SLOW)
    expect(cell.locator(".hml-sentence")).to_contain_text("paths are the same", **SLOW)


def test_running_again_leaks_no_widgets(tab):
    count = "import ipywidgets.widgets.widget as w; print(len(w._instances))"
    tab.run_all()
    before = tab.in_kernel(count)
    tab.run_all()
    assert int(tab.in_kernel(count)) == int(before) > 0
