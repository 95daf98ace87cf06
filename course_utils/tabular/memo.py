"""A line of text that outlives a restart of the kernel."""

import os
from contextlib import suppress
from pathlib import Path


class Memo:
    """It is kept beside the notebook's checkpoints. If Jupyter names no notebook, it is kept in memory only."""

    def __init__(self, topic: str) -> None:
        self.text, self._file = "", None
        if name := os.environ.get("JPY_SESSION_NAME"):
            self._file = Path(name).parent / ".ipynb_checkpoints" / f"{Path(name).stem}-{topic}.txt"
            with suppress(OSError, UnicodeError):
                self.text = self._file.read_text(encoding="utf-8")

    def keep(self, text: str) -> None:
        if self._file and text != self.text:
            with suppress(OSError, UnicodeError):  # a folder that cannot be written to must not stop the lesson
                self._file.parent.mkdir(exist_ok=True)
                self._file.write_text(text, encoding="utf-8")
        self.text = text
