"""An uploaded file, and the arguments with which `read_table` reads it. Nothing here needs a screen."""

import io
import warnings
from contextlib import suppress
from typing import Any

import pandas as pd

from course_utils.datasets.reading import read_table
from course_utils.datasets.reading.source import ZIP
from course_utils.screen import screen

DEFAULTS: dict[str, Any] = {"decimal": None, "header": "infer", "sep": None, "encoding": None, "sheet": 0, "text": []}


class Upload:
    """Call it to show the control. It keeps its file until the kernel stops, however often its cell is run."""

    def __init__(self) -> None:
        self.take("", b"")

    def take(self, name: str, content: bytes) -> None:
        """A new file, or with an empty name none. Settings made for the last one are forgotten."""
        self.name, self._content, self.options = name, content, dict(DEFAULTS)
        self.sheets: list[str] = []
        if content.startswith(ZIP):
            with suppress(Exception), pd.ExcelFile(io.BytesIO(content), engine="calamine") as book:
                self.sheets = [*map(str, book.sheet_names)]  # if this fails, read_table says why
        self.settle()

    def settle(self, **options: Any) -> None:
        """Read the file again, with these arguments of `read_table` changed."""
        self.options |= options
        self.table: pd.DataFrame | None = None
        self.error, self.warnings = "", []
        if self.name:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", UserWarning)
                try:
                    self.table = read_table(io.BytesIO(self._content), **self.options)
                except Exception as error:  # a callback's traceback would go to a log that nobody reads
                    self.error = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
            self.warnings = [str(warning.message) for warning in caught]

    def read(self) -> pd.DataFrame:
        """A copy of the table. A file that could not be read is an error, so that no other table stands in for it."""
        if self.table is None:
            raise ValueError(f"{self.name} could not be read. {self.error}" if self.name else "No file is uploaded.")
        return self.table.copy()

    def as_code(self) -> str:
        changed = (f", {name}={value!r}" for name, value in self.options.items() if value != DEFAULTS[name])
        return f"read_table({self.name!r}{''.join(changed)})"

    def __call__(self) -> None:
        screen("upload").UploadView(self).show()

    def __repr__(self) -> str:
        return f"Upload: {self.name or 'no file yet'}. Add () to its name to show the control."
