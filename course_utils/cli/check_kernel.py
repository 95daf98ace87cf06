"""Run cells in a throwaway kernel, against a deadline."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import KernelManager

_START_SECONDS = 60


class Stopped(Exception):
    """The kernel can run no more cells."""


class Died(Stopped):
    pass


class TimedOut(Stopped):
    pass


class NotStarted(Stopped):
    pass


class _ThisPython(KernelSpecManager):
    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")


class Kernel:
    """Outputs are handed on one at a time and never stored, so a cell that prints for ever fills no memory here."""

    def __init__(self, manager: KernelManager, timeout: float) -> None:
        self.manager, self.client, self.timeout = manager, manager.blocking_client(), timeout
        self.deadline = 0.0

    def connect(self) -> None:
        self.client.start_channels(stdin=False, hb=False, control=False)
        self.client.wait_for_ready(timeout=_START_SECONDS)
        self.deadline = time.monotonic() + self.timeout

    def run(self, code: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """The type and content of each message, until the cell is done. A call of input() raises in the cell."""
        request = self.client.execute(code, allow_stdin=False, stop_on_error=False)
        while time.monotonic() < self.deadline:
            try:
                message = self.client.get_iopub_msg(timeout=0.1)
            except Empty:
                if not self.manager.is_alive():
                    raise Died from None
                continue
            if (
                message["content"].get("execution_state") == "idle"
                and message["parent_header"].get("msg_id") == request
            ):
                return
            yield message["msg_type"], message["content"]
        raise TimedOut


@contextmanager
def start_kernel(folder: Path, timeout: float) -> Iterator[Kernel]:
    """A kernel of this Python, working in `folder`. It is killed on the way out, whatever it is doing."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        manager = KernelManager(kernel_spec_manager=_ThisPython(), connection_file=str(Path(scratch, "kernel.json")))
        kernel = None
        try:
            try:
                manager.start_kernel(cwd=str(folder), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                kernel = Kernel(manager, timeout)
                kernel.connect()
            except (OSError, RuntimeError) as error:
                raise NotStarted(error) from error
            yield kernel
        finally:
            if manager.has_kernel:
                manager.shutdown_kernel(now=True)
            if kernel:
                kernel.client.stop_channels()
