"""`start` and `present`, as a learner and a lecturer meet them."""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_utils.cli.place import left_off
from course_utils.saving import MARK, WIDGET

expect = pytest.importorskip("playwright.sync_api", reason="`python run.py test` installs Playwright").expect
expect.set_options(timeout=30_000)

LAB = f"""
import ipywidgets as w
from IPython.display import display
slider, button, sentence = w.IntSlider(5, 0, 10), w.Button(description="Add ten"), w.HTML("value 5")
slider.observe(lambda change: setattr(sentence, "value", f"value {{change.new}}"), "value")
button.on_click(lambda _: setattr(sentence, "value", f"value {{int(sentence.value[6:]) + 10}}"))
lab = w.VBox([sentence.add_class("hml-sentence"), slider, button]).add_class("hml-lab")
display({{**lab._repr_mimebundle_(), "text/plain": "a still"}}, metadata={{"{MARK}": True}}, raw=True)
"""


def write(path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=list(cells), metadata={"kernelspec": kernel}), path)
    return path


def on(slide_type, cell, **metadata):
    cell.metadata.update(slideshow={"slide_type": slide_type}, **metadata)
    return cell


@pytest.fixture(scope="module")
def course(launch, tmp_path_factory):
    """`start`, for a user whose own Jupyter has no token, another folder and another Python as its kernel."""
    home = tmp_path_factory.mktemp("jupyter")
    config = {"IdentityProvider": {"token": ""}, "ServerApp": {"root_dir": str(home)}}
    (home / "jupyter_server_config.json").write_text(json.dumps(config), encoding="utf-8")
    kernel = home / "kernels" / "python3" / "kernel.json"
    kernel.parent.mkdir(parents=True)
    spec = {"argv": [sys.executable, "-c", "exit(1)"], "display_name": "Another", "language": "python"}
    kernel.write_text(json.dumps(spec), encoding="utf-8")
    return launch("start", env={"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_PATH": str(home)})


def test_start_wants_the_token_and_listens_on_loopback(course):
    address = urlsplit(course.url)
    assert address.hostname == "127.0.0.1"
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(f"http://{address.netloc}/api/contents")


def test_start_opens_the_first_chapter_with_nothing_in_the_way_and_notes_the_one_in_front(course, new_tab):
    tab = new_tab(course).open()
    assert tab.page.evaluate("jupyterapp.shell.currentWidget.context.path") == "00_start_here.ipynb"
    assert tab.in_kernel("import sys; print(sys.prefix)").strip() == sys.prefix
    assert tab.page.locator(".jp-Dialog, .Toastify__toast, [data-id='extensionmanager.main-view']").count() == 0
    setting = "jupyterapp.serviceManager.settings.fetch('@jupyterlab/apputils-extension:kernels-settings')"
    assert tab.page.evaluate(setting)["schema"]["properties"]["commsOverSubshells"]["default"] == "disabled"
    assert tab.errors == []
    os.utime(write(course.cwd / "my-course" / "only read.ipynb"), (1, 1))
    tab.command("docmanager:open", path="only read.ipynb")
    for _ in range(300):  # JupyterLab notes its tabs a moment later
        if left_off(course.cwd / "my-course") != "00_start_here.ipynb":
            break
        tab.page.wait_for_timeout(100)
    assert left_off(course.cwd / "my-course") == "only read.ipynb"


@pytest.mark.walk
def test_a_question_gives_one_reason_at_a_time_even_untrusted_and_without_its_kernel(course, new_tab):
    lesson = nbformat.read(course.cwd / "my-course" / "00_start_here.ipynb", 4)
    stored = next(cell for cell in lesson.cells if cell.id == "question-another-books-rate")
    tab = new_tab(course).open(write(course.cwd / "my-course" / "question.ipynb", stored).name)
    first, second, third = (tab.notebook.locator("summary").nth(k) for k in range(3))
    expect(tab.notebook.locator("mjx-container").first).to_be_visible()
    tab.notebook.get_by_text("Question 3.").dblclick()
    assert "Right." not in tab.notebook.inner_text() and "No." not in tab.notebook.inner_text()
    second.click()
    assert "Right." not in tab.notebook.inner_text() and tab.notebook.inner_text().count("✗ No.") == 1
    first.press("Enter")
    expect(tab.notebook.get_by_text("✓ Right.")).to_be_visible()
    third.press("Space")
    expect(tab.notebook.get_by_text("must be larger, not smaller")).to_be_visible()


@pytest.mark.walk
def test_a_lab_answers_keys_on_the_main_thread_and_is_saved_as_its_still(course, new_tab):
    watch = "import threading; threads = set(); slider.observe(lambda _: threads.add(threading.current_thread().name))"
    path = write(course.cwd / "my-course" / "mine.ipynb", new_code_cell(LAB), new_code_cell(watch))
    tab = new_tab(course).open(path.name)
    tab.run_all()
    tab.page.get_by_role("slider").focus()
    for key, value in [("ArrowDown", 4), ("ArrowUp", 5), ("ArrowRight", 6)]:
        tab.page.keyboard.press(key)
        expect(tab.page.locator(".hml-sentence")).to_have_text(f"value {value}")
    tab.page.get_by_role("button", name="Add ten").press("Enter")
    expect(tab.page.locator(".hml-sentence")).to_have_text("value 16")
    assert tab.in_kernel("print(*threads)").strip() == "MainThread"
    tab.save()
    saved = path.read_text(encoding="utf-8")
    assert nbformat.reads(saved, 4).cells[0].outputs[0].data["text/plain"] == "a still"
    assert WIDGET not in saved
    tab.restart_kernel()
    assert tab.in_kernel("print('slider' in dir())").strip() == "False"


@pytest.fixture(scope="module")
def talk(launch, tmp_path_factory):
    path = write(
        tmp_path_factory.mktemp("talk") / "第一 讲 #1.ipynb",
        on("skip", new_code_cell("hidden = 6")),
        on("slide", new_markdown_cell("# One")),
        on("skip", new_markdown_cell("Long prose")),
        on("-", new_code_cell("hidden * 7")),
        new_markdown_cell("Still one"),
        on("slide", new_markdown_cell("## Two")),
        on("-", new_code_cell(LAB)),
        on("slide", new_markdown_cell("## Three")),
        on("-", new_code_cell("print('dra' + 'wn')"), tags=["figure"]),
        on("slide", new_markdown_cell("## Too long" + "\n\nmore" * 30)),
        on("skip", new_markdown_cell("Exercises")),
    )
    return launch("present", path)


@pytest.mark.walk
def test_present_runs_the_notebook_and_turns_a_whole_slide_at_a_time(talk, new_tab):
    tab = new_tab(talk).open_slides()

    def words():
        return " ".join(" ".join(tab.slide.all_inner_texts()).split())

    assert words() == "One hidden * 7 42 Still one"
    tab.page.keyboard.type("ddb\n")  # JupyterLab's keys for delete, insert and edit
    assert words() == "One hidden * 7 42 Still one"
    tab.page.keyboard.press("ArrowRight")
    assert words() == "Two value 5 5 Add ten"
    tab.page.keyboard.press("Space")
    assert words() == "Three drawn"
    tab.page.locator(".jp-deck-mod-direction-back").click()
    assert tab.slide_number() == (2, 4)
    assert [tab.overflow() > 0 for _ in tab.each_slide()] == [False, False, False, True]
    assert tab.page.inner_text("#hml-status") == "4 / 4"
    assert tab.errors == []


@pytest.mark.walk
def test_working_a_lab_does_not_turn_the_slide(talk, new_tab):
    tab = new_tab(talk).open_slides()
    keyboard, sentence = tab.page.keyboard, tab.page.locator(".hml-sentence")
    keyboard.press("PageDown")
    for key, value in [("Tab", 5), ("ArrowRight", 6), ("ArrowUp", 7), ("ArrowDown", 6), ("ArrowLeft", 5)]:
        keyboard.press(key)
        expect(sentence).to_have_text(f"value {value}")
    for key, value in [("Space", 15), ("Enter", 25)]:
        tab.page.get_by_role("button", name="Add ten").press(key)
        expect(sentence).to_have_text(f"value {value}")
    tab.page.get_by_role("slider").drag_to(tab.page.locator(".widget-readout"))
    expect(sentence).to_have_text("value 10")
    assert tab.slide_number() == (2, 4)
    keyboard.press("PageDown")
    assert tab.slide_number() == (3, 4)


@pytest.mark.walk
def test_present_says_when_the_run_stopped(launch, new_tab, tmp_path):
    path = write(tmp_path / "broken.ipynb", on("slide", new_markdown_cell("# One")), on("skip", new_code_cell("1 / 0")))
    tab = new_tab(launch("present", path)).open_slides()
    assert "stopped at cell 2" in tab.page.inner_text("#hml-status")
