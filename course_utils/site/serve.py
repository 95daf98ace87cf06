"""Show a built site on this machine only."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"


class Handler(SimpleHTTPRequestHandler):
    # A browser refuses these under another type, and the system's table of types may lack them.
    extensions_map = {
        ".html": "text/html; charset=utf-8",
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".ipynb": "application/x-ipynb+json",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a rebuilt site shows at once
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader went to another page
            super().handle()


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    """Port 0 means any free one."""
    return ThreadingHTTPServer((HOST, port), partial(Handler, directory=folder))


def address(listening: ThreadingHTTPServer) -> str:
    return f"http://{HOST}:{listening.server_port}/"


@contextmanager
def running(folder: Path) -> Iterator[str]:
    """Serve in the background, and yield the address."""
    with server(folder, 0) as listening:
        threading.Thread(target=listening.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield address(listening)
        finally:
            listening.shutdown()
