"""`how-machines-learn start` in a temporary folder, with a Chromium tab on it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.browser import Tab, chromium_path, running


@contextmanager
def course_tab() -> Iterator[Tab]:
    with (
        tempfile.TemporaryDirectory() as folder,
        running(["start"], Path(folder), {}) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium_path())
        yield Tab(browser.new_page(viewport={"width": 1280, "height": 900}), server)
        browser.close()
