"""The built site's pages and handouts, read as files and compared with the notebooks."""

import json
import re
import unicodedata
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from course_utils.files import NOTEBOOKS
from tools import glossary

pytestmark = pytest.mark.walk
BeautifulSoup = pytest.importorskip("bs4").BeautifulSoup
LESSONS = [("en", path) for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
LESSONS += [("zh", path) for path in sorted(NOTEBOOKS.glob("zh/*.ipynb"))]
each_lesson = pytest.mark.parametrize("code, notebook", LESSONS, ids=[f"{code}-{path.stem}" for code, path in LESSONS])


@cache
def parsed(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


def cells(notebook):
    return json.loads(notebook.read_bytes())["cells"]


def markdown(notebook):
    """All that a reader is shown as Markdown: the text cells and the questions."""
    for cell in cells(notebook):
        if cell["cell_type"] == "markdown":
            yield "".join(cell["source"])
        elif "question" in cell["metadata"].get("tags", ()):
            yield "".join(cell["outputs"][0]["data"]["text/markdown"])


@each_lesson
def test_a_page_has_every_cell_and_formula_and_its_notebook(site, code, notebook):
    page = parsed(site.folder / code / f"{notebook.stem}.html")
    ids, wanted = [element["id"] for element in page.select("[id]")], [cell["id"] for cell in cells(notebook)]
    assert len(set(ids)) == len(ids)
    assert [name for name in ids if name in wanted] == wanted
    prose = re.sub(r"```.*?```|`[^`]*`|\\\$", "", "\n".join(markdown(notebook)), flags=re.DOTALL)
    assert len(page.select("article .katex")) == len(re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", prose))
    unread = page.article.find_all(string=re.compile(r"\*\*|\]\(|\|---"))
    assert [text for text in unread if not text.find_parent(["pre", "code", "script"])] == []
    assert (site.folder / code / page.select_one("a[download]")["href"]).read_bytes() == notebook.read_bytes()
    assert bool(page.select(".book-translated")) == (code != "en")


def test_every_address_is_relative_and_leads_somewhere(site):
    for page in site.folder.rglob("*.html"):
        for element in parsed(page).select("[href], [src]"):
            address = urlsplit(element.get("href", element.get("src")))
            if element.name == "a" and address.scheme == "https":
                continue
            assert not (address.scheme or address.netloc or address.path.startswith("/")), (page.name, address)
            target = (page.parent / unquote(address.path or page.name)).resolve()
            assert target.is_file(), (page.name, address)
            if address.fragment and element.name == "a":
                assert f'id="{address.fragment}"' in target.read_text(encoding="utf-8"), (page.name, address)


def test_the_site_does_not_name_the_folders_of_its_build(site):
    for path in site.folder.rglob("*.*"):
        assert not re.search(rb"file://|" + re.escape(bytes(NOTEBOOKS.parent) + b"/"), path.read_bytes()), path


@pytest.mark.parametrize("code", ["en", "zh"])
def test_the_glossary_has_the_terms_of_the_manual(site, code):
    rows = parsed(site.folder / code / "glossary.html").select("tbody tr")
    assert sorted(row.select("a")[-1]["href"] for row in rows) == sorted(f"{at}.html" for *_, at in glossary.terms())


def test_what_cannot_run_says_how_to_run_it(site):
    for name, cell in ("11_your_own_data", "1-read-and-look-code"), ("02_gradient_descent", "learning-rate-demo"):
        stored, note = parsed(site.folder / "en" / f"{name}.html").find(id=cell).find_next_siblings(limit=2)
        assert stored.select(".cell_output") and note.a["href"] == "running.html"


def letters(text):
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))


@each_lesson
def test_a_handout_has_its_pictures_and_whole_code_and_the_answers_last(site, code, notebook):
    from pypdf import PdfReader

    pdf = PdfReader(site.folder / code / f"{notebook.stem}.pdf")
    start = pdf.get_destination_page_number([item for item in pdf.outline[-1] if not isinstance(item, list)][-1])
    texts = [page.extract_text() for page in pdf.pages]
    lesson, answers = "".join(texts[:start]), "".join(texts[start:])
    outputs = [output.get("data", {}) for cell in cells(notebook) for output in cell.get("outputs", [])]
    pictures = {data["image/png"] for data in outputs if len(data.get("image/png", "")) > 1000}
    assert sum(len(page.images) for page in pdf.pages) >= len(pictures)

    tagged = [tag for cell in cells(notebook) for tag in cell["metadata"].get("tags", ())]
    count = sum(map(tagged.count, ["exercise", "question", "drill"])) + "".join(markdown(notebook)).count("<details>")
    for part in lesson, answers:
        assert [number for number in range(1, count + 1) if f"[{number}]" not in part] == []
    assert answers.count("✓") >= tagged.count("question") and "✗" not in lesson

    printed = letters(lesson)
    for cell in cells(notebook):
        if cell["cell_type"] == "code" and "exercise" in cell["metadata"].get("tags", ()) or cell["id"] == "imports":
            assert [line for line in cell["source"] if letters(line) not in printed] == []
