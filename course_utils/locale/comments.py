"""The comments and docstrings of source that is shown to a learner. They are messages too."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from course_utils.locale import Phrase


def comments(source: str) -> Iterator[tuple[str, str]]:
    """Each as it stands in the source, and as a message: without its quotes or #, and without its indent."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (text := ast.get_docstring(node)):
            yield str(ast.get_source_segment(source, node.body[0])), text
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            yield token.string, token.string.lstrip("# ")


def in_this_language(source: str) -> str:
    for written, message in list(comments(source)):
        if (text := str(Phrase(message))) == message:  # extracted by tools/messages.py
            continue
        if written.startswith("#"):
            source = f"{source}\n".replace(f"{written}\n", f"# {text}\n")[:-1]
        else:
            indent = source[: source.index(written)].rpartition("\n")[2]
            text += "\n" * ("\n" in text)
            source = source.replace(written, re.sub(r"\n(?!\n)", f"\n{indent}", f'"""{text}"""'), 1)
    return source
