"""Formulas, typeset by KaTeX while the site is built: a reader's browser needs only the fonts."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path

from course_utils.site.edition import STATIC

NPM = {"katex": "0.19.1"}
FORMULA = re.compile(r'<(span|div) class="math">([^<]*)</\1>')
UNUSED = re.compile(r' xmlns="[^"]*"|</?semantics>|<annotation .*?</annotation>', re.DOTALL)  # a tenth of a page
STRAY = re.compile(r"<mo>\u2061</mo>(?=</msu[bp]>)")  # KaTeX's "apply" after a subscript such as \max: invalid MathML


def mark_dollars(html: str) -> str:
    """Markdown is not read inside <summary>, so Sphinx leaves the formulas there between dollars."""

    def mark(summary: re.Match[str]) -> str:
        def formula(found: re.Match[str]) -> str:
            return found[0] if found[1] is None else f'<span class="math">{escape(unescape(found[1]))}</span>'

        return re.sub(r"<code>.*?</code>|\$([^$]+)\$", formula, summary[0])

    return re.sub(r"<summary\b.*?</summary>", mark, html, flags=re.DOTALL)


class Typesetter:
    """Knows every formula of the pages that it was given."""

    def __init__(self, pages: Iterable[str], node_modules: Path) -> None:
        found = sorted({formula for page in pages for formula in FORMULA.findall(page)})
        asked = json.dumps([[unescape(tex), element == "div"] for element, tex in found]).encode()
        command = ["node", STATIC / "typeset.mjs", (node_modules / "katex/dist/katex.mjs").as_uri()]
        answer = subprocess.run(command, input=asked, capture_output=True, check=True).stdout  # type: ignore[arg-type]
        tidy = (STRAY.sub("", UNUSED.sub("", html)) for html in json.loads(answer))
        self._html = dict(zip(found, tidy, strict=True))

    def typeset(self, page: str) -> str:
        return FORMULA.sub(lambda it: f'<{it[1]} class="math">{self._html[it[1], it[2]]}</{it[1]}>', page)


def copy_fonts(node_modules: Path, folder: Path) -> None:
    katex = node_modules / "katex"
    shutil.copytree(katex / "dist/fonts", folder / "fonts", ignore=shutil.ignore_patterns("*.ttf", "*.woff"))
    shutil.copy(katex / "LICENSE", folder)
    styles = (katex / "dist/katex.min.css").read_text(encoding="utf-8")
    only_woff2 = re.sub(r",url\([^)]*\.(woff|ttf)\) format\([^)]*\)", "", styles)
    (folder / "katex.min.css").write_text(only_woff2, encoding="utf-8")
