"""A language with no Latin letter, made from the package's real messages: any English left has bypassed them."""

import io
import re
import string
from functools import cache

from babel.messages import pofile

from tools.messages import collected

LETTERS = str.maketrans(string.ascii_letters, "".join(map(chr, [*range(0x430, 0x44A), *range(0x410, 0x42A)])))


def translated(message):
    return re.sub(r"\{[^{}]*\}|[^{}]+", lambda m: m[0] if m[0][0] == "{" else m[0].translate(LETTERS), message)


@cache
def pseudo_catalogue():
    catalog, file = collected(), io.BytesIO()
    for message in list(catalog)[1:]:
        message.string = tuple(map(translated, message.id)) if message.pluralizable else translated(message.id)
    catalog.fuzzy = False
    pofile.write_po(file, catalog)
    return file.getvalue()


def english(text, allowed=()):
    """The words in it that were not looked up. One letter is a symbol; `allowed` is a user's text, or code."""
    for own in sorted(map(str, allowed), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(own)}(?![A-Za-z])", " ", text)
    return re.findall(r"[A-Za-z]{2,}", text)
