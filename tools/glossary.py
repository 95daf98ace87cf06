"""python tools/glossary.py: write docs/glossary.md from the table of terms at the end of each lesson."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "glossary.md"
HEAD = """# Glossary

Every term of the course, with the lesson that defines it. `tools/glossary.py` writes this page from the lessons.

| Term | 中文 | Meaning | Lesson |
|---|---|---|---|
"""


def terms() -> list[tuple[str, str, str]]:
    """Each term as it is sorted, its row, and its lesson."""
    found = []
    for lesson in sorted((ROOT / "lessons").glob("*.md")):
        tables = re.findall(
            r"^\| Term \| 中文 \| Meaning \|\n.*\n((?:\|.*\n)+)", lesson.read_text("utf-8"), re.MULTILINE
        )
        if not tables:
            raise ValueError(f"{lesson.name} has no table with the columns Term, 中文 and Meaning.")
        for row in "".join(tables).splitlines():
            found.append((re.sub(r"[^\w ]", "", row.split("|")[1]).strip().lower(), row, lesson.stem))
    return sorted(found)


def page() -> str:
    return HEAD + "".join(f"{row} [{name.split('_')[0]}](../notebooks/{name}.ipynb) |\n" for _, row, name in terms())


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
