"""The HTML that stands for a lesson's live cells."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import course_utils


def live_cells(notebook: Mapping[str, Any], language: str, download: str) -> dict[str, str]:
    """By cell id, what replaces the cell's code and outputs. `download` is the notebook's address, from the page.

    A lab or an exercise that is left out needs a library that the page lacks. To find out, the cells are run in a
    process of their own, which is refused those libraries.
    """
    done = subprocess.run(
        [sys.executable, "-m", f"{__package__}.survey"],
        input=json.dumps({"notebook": notebook, "language": language, "download": download}),
        cwd=Path(course_utils.__file__).parent.parent,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return json.loads(done.stdout)
