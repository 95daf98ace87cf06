"""Every chapter, as a learner and as a class see it."""

import pytest

from course_utils.files import NOTEBOOKS, lesson_key

expect = pytest.importorskip("playwright.sync_api", reason="Browser tests need Playwright.").expect
pytestmark = pytest.mark.walk
each_chapter = pytest.mark.parametrize(
    "name",
    sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")),
    ids=lambda name: f"ch{lesson_key(NOTEBOOKS / name)}",
)
TROUBLE = ("model not found", "Error displaying widget", "Click to show javascript error", "Loading widget")


def drawn(pictures):
    return pictures.evaluate_all("images => images.filter(image => image.complete && image.naturalWidth).length")


def stored_pictures(name):
    return (NOTEBOOKS / name).read_text(encoding="utf-8").count('"image/png": "')


@each_chapter
def test_chapter_opens_on_its_pictures_and_renders_its_maths(course, new_tab, name):
    tab = new_tab(course, viewport={"width": 1280, "height": 40_000}).open(name)  # tall, so that every cell is drawn
    pictures = tab.notebook.locator(".jp-OutputArea img")
    expect(pictures).to_have_count(stored_pictures(name), timeout=60_000)
    assert not any(words in tab.notebook.text_content() for words in TROUBLE)
    tab.page.wait_for_function("[...document.querySelectorAll('.jp-OutputArea img')].every(image => image.complete)")
    assert drawn(pictures) == stored_pictures(name)

    prose = tab.notebook.locator(".jp-MarkdownOutput")
    expect(prose.filter(has=tab.page.locator("mjx-container")).first).to_be_visible()
    leftovers = """cells => cells.flatMap(cell => {
        const copy = cell.cloneNode(true);
        copy.querySelectorAll('code, mjx-container').forEach(part => part.remove());
        return copy.textContent.match(/.{0,30}(\\$|\\\\[a-z]{2}|\\*\\*).{0,30}/g) ?? [];
    })"""
    assert prose.evaluate_all(leftovers) == []
    assert prose.locator("mjx-merror, mjx-mtext[style*='red']").all_text_contents() == []


@each_chapter
def test_it_runs_as_slides_with_live_labs_and_none_overflows(launch, new_tab, name):
    tab = new_tab(launch("present", lesson_key(NOTEBOOKS / name))).open_slides()
    assert "stopped" not in tab.page.inner_text("#hml-status")
    assert tab.notebook.locator("[data-mime-type='application/vnd.jupyter.stderr'], .hml-failed").count() == 0
    assert not any(words in tab.notebook.text_content() for words in TROUBLE)
    overflows, labs = {}, 0
    for number in tab.each_slide():
        for picture in tab.slide.locator(".hml-lab[data-live] canvas").all():
            expect(picture).to_be_visible()
            labs += 1
        if pixels := tab.overflow():
            overflows[number] = (pixels, tab.slide.first.inner_text()[:50])
    assert overflows == {}
    assert labs == (NOTEBOOKS / name).read_text(encoding="utf-8").count('"lab": "')
