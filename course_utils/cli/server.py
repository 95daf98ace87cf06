"""Run JupyterLab, set up for the course."""

import logging
import os
import sysconfig
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.paths import jupyter_data_dir
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from course_utils.cli.frontend import write_frontend
from course_utils.locale import say
from course_utils.saving import live_demos, restore_demos, strip_live_views

LARGEST_UPLOAD = 420_000_000  # bytes; a little over read_table's limit. Tornado drops a larger message in silence


class ThisPythonOnly(KernelSpecManager):
    """With nowhere to look, Jupyter offers one kernel: the running Python, which is the one that has the course."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def before_save(model: dict[str, Any], path: str, contents_manager: Any, **_: object) -> None:
    if model.get("type") == "notebook" and (notebook := model.get("content")):
        if live_demos(notebook):
            try:
                earlier = nbformat.read(Path(contents_manager.root_dir, path.strip("/")), as_version=4)
            except (OSError, ValueError, nbformat.ValidationError):  # a new name, or a damaged file
                earlier = {}
            restore_demos(notebook, earlier)
        strip_live_views(notebook)


def serve(notebook: Path, flags: list[str], *, workspaces: Path, slides: bool = False) -> None:
    """Serve the notebook's folder and open the notebook, until JupyterLab is shut down. Flags win over our settings."""
    # The course has a Jupyter configuration of its own, so the user's is neither read nor changed.
    home = Path(jupyter_data_dir(), "how-machines-learn")
    os.environ["JUPYTER_CONFIG_DIR"] = str(home)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    page = f"lab/tree/{quote(notebook.name)}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as frontend:
        write_frontend(Path(frontend), slides=slides)
        config = Config(
            ServerApp={
                "root_dir": str(notebook.parent),
                "ip": "127.0.0.1",
                "allow_root": True,  # containers often have no other user
                "kernel_spec_manager_class": ThisPythonOnly,
                "log_level": "WARN",
                "tornado_settings": {"websocket_max_message_size": LARGEST_UPLOAD},
            },
            LabApp={
                "default_url": f"/{page}",
                "app_settings_dir": frontend,
                "templates_dir": frontend,
                "user_settings_dir": str(home / "settings"),
                "workspaces_dir": str(workspaces),
                "expose_app_in_browser": True,
                "extension_manager": "readonly",
                "log_level": "WARN",
                "news_url": None,
                "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            },
        )
        if hasattr(MappingKernelManager, "transport_encryption") and zmq.has("curve"):
            config.MappingKernelManager.transport_encryption = "auto"  # or each kernel warns of eavesdroppers
        server = LabApp.initialize_server(argv=flags, config=config)
        server.contents_manager.register_pre_save_hook(before_save)
        if server.log_level == logging.WARNING:
            server.log_level = logging.ERROR  # a mistyped flag has had its warning; what follows is routine
        token = server.identity_provider.token
        address = server.connection_url + page + (f"?token={quote(token)}" if token else "")
        greeting = [
            say("If no browser opens, go to {address}", address=address),
            say("Leave this window open. Ctrl+C twice stops JupyterLab."),
        ]
        server.io_loop.add_callback(print, *greeting, sep="\n", flush=True)  # by then it is listening
        server.start()
