"""The folder that all pages share: Pyodide, the wheels, the package and the scripts."""

from pathlib import Path
from typing import NamedTuple

NPM = {
    "pyodide": "314.0.8",
    "esbuild": "0.28.2",
    "@codemirror/commands": "6.11.2",
    "@codemirror/lang-python": "6.2.1",
    "@codemirror/language": "6.13.1",
    "@codemirror/state": "6.7.6",
    "@codemirror/view": "6.44.3",
    "@lezer/highlight": "1.2.5",
}


class Assets(NamedTuple):
    """What every page loads, as paths inside the runtime's folder. The script is an ES module."""

    script: str
    stylesheet: str


def write_runtime(folder: Path, node_modules: Path, cache: Path) -> Assets:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "page.js").touch()
    (folder / "page.css").touch()
    return Assets("page.js", "page.css")
