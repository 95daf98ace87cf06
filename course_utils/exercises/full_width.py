"""Punctuation from a Chinese input method, which looks like Python's but is not."""

import re

from course_utils.locale import listed, say, sentences

ORDINARY = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | dict(
    zip("。、【】《》“”‘’\u3000", ".,[]<>\"\"'' ", strict=True)
)
_OR_PROSE = re.compile(r"""(?s)#[^\n]*|('''|\"\"\").*?\1|(['"])(?:\\.|[^\\\n])*?\2|(?P<found>[^\x00-\x7f])""")


def advice(source: str) -> str:
    """Names those outside comments and strings, where they are welcome. Empty if there are none."""
    found = [one for one in _OR_PROSE.finditer(source) if one["found"] in ORDINARY and not one[0].isalpha()]
    if not found:
        return ""
    lines = list(dict.fromkeys(source.count("\n", 0, one.start()) + 1 for one in found))
    swaps = [
        say("a full-width space")
        if wide.isspace()
        else say("{wide!r} in place of {plain!r}", wide=wide, plain=ORDINARY[wide])
        for wide in dict.fromkeys(one[0] for one in found)
    ]
    return sentences(
        say(
            "Python cannot read the full-width characters in line {lines}: {swaps}.",
            lines=listed(lines),
            swaps=listed(swaps),
        ),
        say("Switch your input method to English, and type them again."),
    )
