"""Sphinx's search, made to find any stretch of Chinese text.

Chinese has no spaces, and the search page cannot split a query into the words of a dictionary. But it does look inside
the index's terms for a query of three characters or more. So each whole run of Chinese is a term, and so is each
character and each pair. English is treated as usual, in either edition.
"""

import re

from sphinx.search.en import SearchEnglish

from course_utils.site.edition import STATIC

CHINESE = re.compile("[\u3400-\u9fff]+")  # static/query.js has the same range


class Bilingual(SearchEnglish):
    js_splitter_code = (STATIC / "query.js").read_text(encoding="utf-8")

    def split(self, input: str) -> list[str]:
        terms = super().split(CHINESE.sub(" ", input))
        for run in CHINESE.findall(input):
            # The full stop keeps a query from equalling a term, for then no other term would be looked into.
            terms += [*run, *(run[k : k + 2] for k in range(len(run) - 1)), run + "。"]
        return terms
