"""docs/lectures.md names sections by their chapter and heading."""

import re

from tools.lessons import LESSONS, read


def headings(chapter):
    (path,) = LESSONS.glob(f"{chapter}_*.md")
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    return re.findall(r"^#+ (.*)", prose, re.MULTILINE)


def test_every_section_that_the_map_names_exists():
    page = (LESSONS.parent / "docs" / "lectures.md").read_text(encoding="utf-8")
    named = re.findall(r"\b(\d\d) \*([^*\n]+)\*", page)
    assert len(named) == page.count("*") / 2 - 1  # the other italics are the title of Lin's course
    found = {chapter: headings(chapter) for chapter in dict(named)}
    assert [(chapter, heading) for chapter, heading in named if heading not in found[chapter]] == []
