"""Print handouts to PDF with Chromium."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error, Page, sync_playwright

from course_utils.locale import say
from course_utils.site import SiteError, serve
from course_utils.site.edition import STATIC

WIDTH = 657  # pixels between the margins that handout.css sets
FOOTER = (STATIC / "footer.html").read_text(encoding="utf-8")


@contextmanager
def _tab(program: str) -> Iterator[Page]:
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=program).new_page()
            page.set_viewport_size({"width": WIDTH, "height": 1000})
            page.emulate_media(media="print")
            yield page
    except Error as error:
        advice = say("{program} could not print the handouts. --no-handouts leaves them out.", program=program)
        raise SiteError(f"{advice}\n{error.message}") from error


def require_start(program: str) -> None:
    with _tab(program):
        pass


def print_all(handouts: dict[Path, str], site: Path, program: str) -> None:
    """`handouts` has the HTML for each PDF in the site. It is served: a confined browser cannot read it."""
    with serve.running(site) as address, _tab(program) as page:
        for pdf, html in handouts.items():
            source = pdf.with_suffix(".print.html")
            source.write_text(html, encoding="utf-8")
            page.goto(address + source.relative_to(site).as_posix(), timeout=300_000)
            page.evaluate((STATIC / "fit.js").read_text(encoding="utf-8"))
            page.pdf(
                path=pdf,
                prefer_css_page_size=True,
                print_background=True,
                display_header_footer=True,
                header_template="<span></span>",
                footer_template=FOOTER,
                outline=True,
                tagged=True,
            )
            source.unlink()
