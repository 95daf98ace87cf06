"""Get a file's bytes, and turn away what is no table."""

import io
import re
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from course_utils.datasets.reading import limits

ZIP = b"PK\x03\x04"
SAVE_AS = "Save the table as .xlsx or CSV and read that."

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    rb"%PDF-": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|Rar!|7z\xbc\xaf|\xfd7zXZ": "a compressed archive",
    rb"PAR1\x15|\x93NUMPY|MATLAB \d|SQLite format|\x80[\x02-\x05]": "another program's binary data",
    rb"(?i)\s*<(!doctype|html|table|\?xml)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[': "JSON",
    rb"\{\\rtf": "a rich-text document",
}


def read_bytes(source: str | PathLike[str] | BinaryIO) -> bytes:
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if path.is_dir():
            raise ValueError(f"{path} is a folder. Give the path of one file in it.")
        if not path.exists():
            raise FileNotFoundError(f"There is no file {path.absolute()}. Check the spelling, or give the full path.")
        limits.check_bytes(path.stat().st_size, limits.MAX_BYTES)
        data = path.read_bytes()
    elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
        if source.seekable():
            source.seek(0)  # so that a cell can be run twice on one upload
        data = source.read(limits.MAX_BYTES + 1)
        limits.check_bytes(len(data), limits.MAX_BYTES)
    else:
        raise TypeError(
            f'source must be a path or a binary file, such as open(path, "rb") or io.BytesIO(content); '
            f"got {type(source).__name__}."
        )
    for signature, kind in _OTHER_FORMATS.items():
        if re.match(signature, data[:200].removeprefix(b"\xef\xbb\xbf")):
            raise ValueError(f"The file is {kind}, which cannot be read as a table. {SAVE_AS}")
    return data
