"""python tools/messages.py: collect every message of the package in course_utils/locale/messages.pot."""

import io
from pathlib import Path

from babel.messages import Catalog, extract, pofile

PACKAGE = Path(__file__).resolve().parent.parent / "course_utils"
TEMPLATE = PACKAGE / "locale" / "messages.pot"
KEYWORDS = {"say": None, "say_n": (1, 2), "Phrase": None}


def collected() -> Catalog:
    catalog = Catalog(project="how-machines-learn", charset="utf-8")
    for path in sorted(PACKAGE.rglob("*.py"), key=lambda path: path.parts):
        for _, message, comments, _ in extract.extract_from_file("python", path, KEYWORDS, ("Translators:",)):
            catalog.add(message, locations=[(path.relative_to(PACKAGE).as_posix(), 0)], auto_comments=comments)
    return catalog


def template() -> bytes:
    """Without dates or line numbers, so that it changes only when the words do."""
    file = io.BytesIO()
    pofile.write_po(file, collected(), width=120, omit_header=True, include_lineno=False)
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n' + file.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
