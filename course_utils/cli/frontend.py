"""What the browser gets: JupyterLab's page with our additions, its default settings, and the extensions left out."""

import json
from pathlib import Path

from jupyterlab.commands import get_app_dir

from course_utils.locale import say

STATIC = Path(__file__).parent / "static"
# These show that the kernel is busy, and so blink at each frame of a lab and delay it. The toolbar's circle remains.
BLINKING = [
    "@jupyterlab/application-extension:faviconbusy",
    "@jupyterlab/apputils-extension:kernel-status",
    "@jupyterlab/console-extension:kernel-status",
    "@jupyterlab/notebook-extension:kernel-status",
]


def write_frontend(folder: Path, *, slides: bool) -> None:
    """Fill a folder that JupyterLab takes as both its `app_settings_dir` and its `templates_dir`."""
    settings = {
        # Widget callbacks would run on a second thread, and matplotlib is not thread-safe.
        "@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": "disabled"},
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
        "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True}
        | ({"windowingMode": "none"} if slides else {}),
        # Presenting runs a notebook, which is no reason to change its file.
        "@jupyterlab/docmanager-extension:plugin": {"autosave": not slides},
    }
    disabled = ["@jupyterlab/apputils-extension:announcements", "@jupyterlab/extensionmanager-extension"]
    disabled += BLINKING
    if not slides:
        disabled.append("@deathbeds/jupyterlab-deck")  # it remembers that it was presenting
    page_config = {"disabledExtensions": dict.fromkeys(disabled, True), "buildCheck": False}
    (folder / "overrides.json").write_text(json.dumps(settings), encoding="utf-8")
    (folder / "page_config.json").write_text(json.dumps(page_config), encoding="utf-8")

    additions = _words() + _inline("style", "slides.css") + _inline("script", "slides.js") if slides else ""
    page = Path(get_app_dir(), "static", "index.html").read_text(encoding="utf-8")
    (folder / "index.html").write_text(page.replace("</body>", additions + "</body>"), encoding="utf-8")


def _words() -> str:
    words = {
        "running": say("Running the notebook…"),
        "stopped": say("The run stopped: later labs are not live."),
        "stoppedAt": say("The run stopped at cell {cell}: later labs are not live."),
    }
    return f'<script id="hml-words" type="application/json">{json.dumps(words)}</script>'


def _inline(tag: str, name: str) -> str:
    return "{% raw %}" + f"<{tag}>{(STATIC / name).read_text(encoding='utf-8')}</{tag}>" + "{% endraw %}"
