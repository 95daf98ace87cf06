"""Print handouts to PDF with Chromium."""

from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from course_utils.locale import say
from course_utils.site import SiteError
from course_utils.site.edition import STATIC

WIDTH = 658  # pixels between the margins that handout.css sets
FOOTER = (
    '<div style="width: 100%; margin: 0 18mm; font: 8pt sans-serif; display: flex; justify-content: space-between">'
    '<span class="title"></span><span class="pageNumber"></span></div>'
)


def print_all(handouts: dict[Path, str], program: str) -> None:
    """`handouts` has the HTML for each file to write."""
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program)
            page = browser.new_page(viewport={"width": WIDTH, "height": 1000}, offline=True)
            page.emulate_media(media="print")
            for pdf, html in handouts.items():
                source = pdf.with_suffix(".print.html")
                source.write_text(html, encoding="utf-8")
                page.goto(source.as_uri(), timeout=0)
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
    except Error as error:
        advice = say("{program} could not print the handouts. --no-handouts leaves them out.", program=program)
        raise SiteError(f"{advice}\n{error.message}") from error
