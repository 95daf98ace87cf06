"""The book in Chromium: its weight, phones, accessibility, search, the language switch and copying."""

import json
import re
from contextlib import contextmanager

import pytest

from course_utils.files import NOTEBOOKS

pytestmark = [pytest.mark.walk, pytest.mark.browser]
PHONE, DESK = {"width": 390, "height": 844}, {"width": 1440, "height": 900}
PYTHON = re.compile(r"\.bin$")  # its files


@pytest.fixture
def visit(site, site_browser):
    """Opens a page. Python is kept from loading, and a request for anything but a file of the site fails the test."""

    @contextmanager
    def visit(address, viewport=DESK, **options):
        with site_browser.new_context(viewport=viewport, **options) as context:
            faults = []
            context.set_default_timeout(120_000)
            context.route(lambda url: not url.startswith(site.url), lambda r: (faults.append(r.request.url), r.abort()))
            context.route(PYTHON, lambda route: None)
            context.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
            context.on("weberror", lambda error: faults.append(str(error.error)))
            page = context.new_page()
            page.goto(site.url + address)
            yield page
            assert faults == []

    return visit


@pytest.mark.parametrize("code", ["en", "zh"])
def test_every_page_is_light_and_fits_a_phone(site, visit, code):
    for path in sorted((site.folder / code).glob("*.html")):
        with visit(f"{code}/{path.name}", PHONE, has_touch=True) as page:
            page.evaluate("document.querySelectorAll('details:not([name])').forEach(part => part.open = true)")
            page.evaluate("document.fonts.ready")
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path.name
            sizes = page.evaluate("performance.getEntries().map(entry => entry.decodedBodySize ?? 0)")
            assert path.stat().st_size < sum(sizes) < 1_000_000 or path.stem == "search", path.name


@pytest.mark.parametrize(
    "address, viewport, theme",
    [
        ("en/index.html", DESK, "light"),
        ("zh/index.html", PHONE, "dark"),
        ("en/00_start_here.html", DESK, "dark"),
        ("zh/00_start_here.html", PHONE, "light"),
        ("en/11_your_own_data.html", PHONE, "dark"),
        ("en/search.html?q=gradient", DESK, "light"),
        ("zh/search.html?q=梯度", PHONE, "dark"),
    ],
)
def test_axe_finds_nothing_serious(visit, site_programs, address, viewport, theme):
    with visit(address, viewport, color_scheme=theme) as page:
        if "search" in address:
            page.locator("p.context").first.wait_for()
        page.add_script_tag(path=site_programs.node_modules({"axe-core": "4.14.1"}) / "axe-core/axe.min.js")
        found = page.evaluate("axe.run({exclude: '.katex-html'}, {resultTypes: ['violations']})")["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []


@pytest.mark.parametrize("locale, code", [("zh-TW", "zh"), ("en-GB", "en"), ("de", "en")])
def test_the_entrance_opens_the_readers_language(visit, locale, code):
    with visit("", locale=locale) as page:
        page.wait_for_url(f"**/{code}/index.html")
        assert page.locator(".book-card").count() == len(list(NOTEBOOKS.glob("*.ipynb")))


def lessons_with(words, folder):
    """By the notebooks' own text. A Latin word does not count inside another, as VC in SVC."""
    texts = {
        path.stem: "".join(line for cell in json.loads(path.read_bytes())["cells"] for line in cell["source"])
        for path in folder.glob("*.ipynb")
    }
    patterns = [re.compile("(?<![a-z])" * word.isascii() + word, re.IGNORECASE) for word in words.split()]
    return {name for name, text in texts.items() if all(pattern.search(text) for pattern in patterns)}


@pytest.mark.parametrize(
    "code, query",
    [("zh", words) for words in ["梯度下降", "过拟合", "迹", "伪逆", "极大似然估计", "VC 维", "感知机 口袋算法"]]
    + [("en", "pocket"), ("en", "Hoeffding"), ("zh", "Hoeffding")],
)
def test_search_finds_the_lessons_that_have_the_words(visit, code, query):
    wanted = lessons_with(query, NOTEBOOKS if code == "en" else NOTEBOOKS / code)
    with visit(f"{code}/index.html") as page:
        page.get_by_role("search").get_by_role("textbox").fill(query)
        page.keyboard.press("Enter")
        page.locator(".search-summary:not(:empty)").wait_for()
        found = {re.sub(r"\.html.*", "", a.get_attribute("href")) for a in page.locator("ul.search a").all()}
        assert wanted and wanted <= found
        if query.isalpha() and not query.isascii():  # English is also found in its other forms
            for name in found - wanted:
                assert query in page.request.get(page.url.replace("search.html", f"{name}.html")).text()


def test_a_search_result_opens_at_the_match(visit):
    with visit("en/search.html?q=eigvalsh") as page:
        page.locator("ul.search a[href^='02_']").click()
        page.wait_for_function(
            "[...document.querySelectorAll('article span.highlighted')].map(match => match.getBoundingClientRect().top)"
            ".some(top => top > 0 && top < innerHeight)"
        )
        assert page.evaluate("scrollY") > DESK["height"]


@pytest.mark.parametrize("viewport", [DESK, PHONE], ids=["desk", "phone"])
def test_the_language_switch_keeps_the_place(visit, viewport):
    with visit("en/02_gradient_descent.html", viewport) as page:
        for name, code, cell in ("中文", "zh", "feature-scaling-text"), ("English", "en", "summary"):
            page.wait_for_function("!document.querySelector('.hml-site-lab:not(.hml-awake)')")
            page.evaluate("document.fonts.ready")
            page.evaluate("id => document.getElementById(id).scrollIntoView()", cell)
            page.get_by_role("link", name=name).first.click()
            page.wait_for_url(f"**/{code}/02_gradient_descent.html#{cell}")
            page.wait_for_function(
                "id => Math.abs(document.getElementById(id).getBoundingClientRect().top) < 100", arg=cell
            )


def test_code_is_copied_as_the_notebook_has_it(visit):
    cells = json.loads((NOTEBOOKS / "A_numpy_and_matplotlib.ipynb").read_bytes())["cells"]
    with visit("en/A_numpy_and_matplotlib.html", permissions=["clipboard-read", "clipboard-write"]) as page:
        page.locator(".cell_input .copybtn").first.click()
        first = next(cell for cell in cells if cell["cell_type"] == "code")
        assert page.evaluate("navigator.clipboard.readText()") == "".join(first["source"])
