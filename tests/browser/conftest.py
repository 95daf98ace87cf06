"""The product's own `start` and `present`, on loopback, in a real Chromium.

Tests in this folder are marked `browser`. Without a browser they are skipped, unless HML_REQUIRE_BROWSER=1.
HML_CHROMIUM names the browser's executable; otherwise it is looked for on PATH, then among Playwright's own.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

HERE = Path(__file__).resolve().parent
PATIENCE = 120  # seconds before a wait is taken for a hang
PANEL = "window.jupyterapp?.shell.currentWidget"


def pytest_itemcollected(item):
    if HERE in item.path.parents:
        item.add_marker(pytest.mark.browser)


@dataclass
class Server:
    url: str  # the address that the command printed, token and all
    cwd: Path  # where the command ran: `start` keeps its notebooks in cwd / "my-course"
    log: Path  # all that it printed

    def address(self, path):
        parts = urlsplit(self.url)
        return parts._replace(path=quote(path)).geturl()


class Tab:
    """A browser tab on JupyterLab. `page` is Playwright's; `outside` lists what it asked of other hosts."""

    def __init__(self, page, server):
        self.page, self.server, self.outside, self.errors = page, server, [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), self._refuse)

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    @property
    def notebook(self):
        """A locator for the notebook in front."""
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook")

    def command(self, name, **args):
        """Run one of JupyterLab's commands to its end."""
        self.page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, args])

    def open(self, name=None):
        """Load the page afresh, on that notebook alone or else at the printed address, and wait for the kernel."""
        self.page.goto(self.server.address(f"/lab/tree/{name}") + "&reset" if name else self.server.url)
        self.page.wait_for_function(
            f"name => {PANEL}?.context?.isReady && (!name || {PANEL}.context.path === name)", arg=name
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.wait_for_idle()
        return self

    def wait_for_idle(self):
        """Wait until the kernel has dealt with all that was sent to it so far."""
        self.page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'")
        self.in_kernel("")

    def in_kernel(self, code):
        """Run code in the notebook's kernel, outside any cell, and return what it printed."""
        return self.page.evaluate(
            f"""async ([code, patience]) => {{
                const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code, store_history: false}});
                let text = "";
                future.onIOPub = ({{content}}) => {{ text += content.text ?? content.evalue ?? "" }};
                await Promise.race([future.done, new Promise((_, fail) => setTimeout(fail, patience, "kernel hangs"))]);
                return text;
            }}""",
            [code, PATIENCE * 1000],
        )

    def run_all(self, wait=True):
        self.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        if wait:
            self.page.wait_for_function(
                f"{PANEL}.content.widgets.every(cell => cell.model.executionState !== 'running')"
            )
            self.wait_for_idle()

    def save(self):
        self.page.evaluate(f"{PANEL}.context.save()")

    def restart_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_for_idle()

    def set_theme(self, theme):
        """Switch to "Light" or "Dark". The server remembers it."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def drag(self, handle, fraction):
        """Drag a slider's handle (role "slider") to that fraction of its track."""
        handle.hover()
        track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + fraction * track["width"], track["y"] + track["height"] / 2, steps=8)
        self.page.mouse.up()

    def open_slides(self):
        """Go to the address that `present` printed, and wait for the first slide."""
        self.page.goto(self.server.url)
        self.page.locator("#hml-status.hml-ready").wait_for()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        return self

    @property
    def slide(self):
        """A locator for the cells of the slide on screen."""
        return self.page.locator(".jp-Cell.jp-deck-mod-onscreen")

    def slide_number(self):
        """(this slide, how many there are), counting from 1."""
        return tuple(map(int, re.search(r"(\d+) / (\d+)$", self.page.inner_text("#hml-status")).groups()))

    def each_slide(self):
        """Turn through the slides from the first, and yield each one's number."""
        self.page.keyboard.press("Escape")
        self.page.keyboard.press("Home")
        for number in range(1, self.slide_number()[1] + 1):
            yield number
            self.page.keyboard.press("PageDown")

    def overflow(self):
        """By how many pixels the slide on screen is too tall or too wide; 0 if it fits."""
        return self.slide.evaluate_all(
            """cells => Math.round(Math.max(0, ...cells.flatMap(cell => {
                const box = cell.getBoundingClientRect();
                const parts = [...cell.querySelectorAll(
                    '.jp-RenderedMarkdown, mjx-container[display], .jp-OutputArea-output, .cm-scroller, .hml-lab')];
                return [-box.top, box.bottom - innerHeight, box.right - innerWidth,
                        ...parts.map(part => part.scrollWidth - part.clientWidth - 1),
                        ...[...cell.querySelectorAll('.hml-lab')].map(lab => lab.scrollHeight - lab.clientHeight - 1)];
            })))"""
        )


@contextmanager
def running(args, cwd, env):
    private = {name: str(cwd / f".{name}") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")}
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("JUPYTER")}
    env = {**inherited, **private, "PYTHONPATH": str(HERE.parents[1]), "PYTHONUTF8": "1", **env}
    command = [sys.executable, "-m", "course_utils.cli", *map(str, args), "--no-browser", "--port", "0"]
    log = cwd / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"go to (http\S+)\s", log.read_text(encoding="utf-8", errors="replace"))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text(encoding="utf-8")
            time.sleep(0.1)
        server = Server(found[1], cwd, log)
        yield server
        # Asking is the one way that also stops the kernels on Windows.
        build_opener(ProxyHandler({})).open(Request(server.address("/api/shutdown"), b""), timeout=PATIENCE).close()
        process.wait(PATIENCE)
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="module")
def chromium():
    """One browser for each test file: Playwright's event loop must be gone before anything else starts a kernel."""
    give_up = pytest.fail if os.environ.get("HML_REQUIRE_BROWSER") == "1" else pytest.skip
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        give_up("Browser tests need Playwright, which `python run.py test` installs.")
    on_path = filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser")))
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=os.environ.get("HML_CHROMIUM") or next(on_path, None))
        except Error as error:
            give_up(
                "Browser tests need Chromium: put it on PATH, name it in HML_CHROMIUM, or run "
                f"`python -m playwright install chromium` in .venv. ({error.message.splitlines()[0]})"
            )
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def launch(chromium, tmp_path_factory):
    """launch("start") or launch("present", "02") gives a Server, which lasts until the test file ends."""
    with ExitStack() as servers:
        yield lambda *args, env=None: servers.enter_context(running(args, tmp_path_factory.mktemp("course"), env or {}))


@pytest.fixture(scope="module")
def course(launch):
    """`how-machines-learn start`, shared by a test file."""
    return launch("start")


@pytest.fixture
def new_tab(chromium):
    """new_tab(server) gives a Tab of 1280 x 720; options go to Playwright's new_context, as device_scale_factor=2."""
    tabs = []

    def make(server, **options):
        context = chromium.new_context(**{"viewport": {"width": 1280, "height": 720}, **options})
        tabs.append(Tab(context.new_page(), server))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")  # no kernel outlives its test
        tab.page.context.close()
    assert not [url for tab in tabs for url in tab.outside], "the page asked for something from outside"
