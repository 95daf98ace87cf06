"""Every lab, exercise and drill of the site, in Chromium, against CPython."""

import base64
import gzip
import json
import re

import nbformat
import pytest

from course_utils import locale
from course_utils.display.source import readable
from course_utils.exercises.catalogue import find
from course_utils.exercises.drills import drills
from course_utils.exercises.watch import watched
from course_utils.files import NOTEBOOKS
from course_utils.labs.catalogue import lesson_labs
from tests.site.live import check, exercise, marked, press, reader

pytestmark = [pytest.mark.walk, pytest.mark.browser]
PAGES = [("en", path) for path in sorted(NOTEBOOKS.glob("*.ipynb"))] + [
    ("zh", NOTEBOOKS / "zh/02_gradient_descent.ipynb")
]


def without_presets(html):
    """A page comes with its presets' frames. With these taken out, its own Python has to compute each one."""

    def emptied(found):
        data = json.loads(found[0])
        frames, start = json.loads(gzip.decompress(base64.b64decode(data["frames"]))), data["lab"]["start"]
        data["lab"]["start"] = [*start, start[-1]]  # the same setting, but like no preset's
        first, other = (json.dumps(one, separators=(",", ":")) for one in (start, data["lab"]["start"]))
        data["frames"] = base64.b64encode(gzip.compress(json.dumps({other: frames[first]}).encode())).decode()
        return json.dumps(data)

    html, count = re.subn(r'(?<=>)\{"lab":.*?(?=</script>)', emptied, html)
    assert count == html.count("hml-site-lab")
    return html


def same_presets(root, lab):
    root.wait_for()
    shown = [press(root, button) for button in root.locator(".hml-preset").all()]
    assert shown == [lab.frame(preset).sentence for preset in lab.presets]


@pytest.fixture
def speaking(code):
    locale.set_language(code)
    yield
    locale.set_language("en")


@pytest.mark.parametrize("code, path", PAGES, ids=[f"{code}-{path.stem}" for code, path in PAGES])
def test_the_page_agrees_with_cpython(site, site_browser, speaking, code, path):
    lesson, labs = nbformat.read(path, as_version=4), {lab.title: lab for lab in lesson_labs().values()}
    address = f"{code}/{path.stem}.html"
    html = without_presets((site.folder / address).read_text(encoding="utf-8"))
    with reader(site, site_browser) as page:
        page.route("**/*.html", lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"))
        page.goto(site.url + address)
        for cell, title in marked(lesson, "lab") if path.stem != "11_your_own_data" else ():
            same_presets(page.locator(f"#{cell} .hml-lab[data-live]"), labs[title])
        for _, name in marked(lesson, "exercise"):
            root, own = exercise(page, name), find(name)
            status, verdict = check(root, readable(own.solution))
            assert status == "passed", verdict
            if own.lab:
                same_presets(root.locator(".hml-lab"), watched(own, own.lab, own.solution))
        for cell, name in marked(lesson, "drill"):
            root = page.locator(f"#{cell}")
            root.get_by_role("textbox").fill(drills()[name].problem(0).result())
            root.get_by_role("textbox").press("Enter")
            assert root.locator(".hml-drill-verdict p").get_attribute("class") == "hml-drill-passed"


def test_the_runtime_is_small(site):
    assert sum(path.stat().st_size for path in (site.folder / "live").iterdir()) <= 15_000_000
