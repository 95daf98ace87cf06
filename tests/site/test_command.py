"""What `site` says and leaves behind when it cannot build, and its server."""

import os
import sys
import threading
from urllib.request import ProxyHandler, build_opener

import pytest

from course_utils.cli import main
from course_utils.site import folder, serve

pytest.importorskip("myst_nb")
posix = pytest.mark.skipif(sys.platform == "win32", reason="stands in for npm with a shell script")


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty PATH and an empty cache."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HML_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("HML_CHROMIUM", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "bin"


def broken_npm(programs):
    for name in "npm", "node":
        (programs / name).write_text("#!/bin/sh\necho 'npm error: no network' >&2\nexit 1\n")
        (programs / name).chmod(0o755)


def refusal(*words):
    with pytest.raises(SystemExit) as stop:
        main(["site", *map(str, words)])
    return str(stop.value)


def test_without_npm_it_says_what_to_install(programs, tmp_path):
    assert "Install Node.js" in refusal()
    assert os.listdir(tmp_path) == ["bin"]


def test_a_folder_in_use_and_a_file_are_refused_before_any_work(programs, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "not a site" in refusal(".")
    assert "is a file" in refusal("thesis.txt")
    assert "cannot be written" in refusal("thesis.txt/site")
    assert sorted(os.listdir(tmp_path)) == ["bin", "thesis.txt"]


@posix
def test_a_failed_fetch_is_quoted_and_leaves_the_old_site(programs, tmp_path, capsys):
    broken_npm(programs)
    (tmp_path / "old").mkdir()
    (tmp_path / "old/index.html").write_text("old")
    folder.publish(tmp_path / "old", tmp_path / "site")
    assert "npm error: no network" in refusal()
    assert "no PDF handouts" in capsys.readouterr().out
    assert sorted(os.listdir(tmp_path / "site")) == [folder.LIST, "index.html"]
    assert (tmp_path / "site/index.html").read_text() == "old"
    assert list((tmp_path / "cache").rglob("node_modules")) == []


@posix
def test_a_named_browser_must_exist(programs, monkeypatch):
    broken_npm(programs)
    monkeypatch.setenv("HML_CHROMIUM", "no-such-browser")
    assert "HML_CHROMIUM is no-such-browser" in refusal()


def test_a_port_in_use_is_refused_before_any_work(programs, tmp_path):
    with serve.server(tmp_path, 0) as other:
        assert "cannot be used" in refusal("--serve", "--port", other.server_port)


def test_the_server_is_on_loopback_and_names_the_types_that_browsers_insist_on(tmp_path):
    types = {"a.wasm": "application/wasm", "a.mjs": "text/javascript", "a.js": "text/javascript"}
    with serve.server(tmp_path, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        assert server.socket.getsockname()[0] == "127.0.0.1"
        for name, wanted in types.items():
            (tmp_path / name).touch()
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{server.server_port}/{name}") as reply:
                assert reply.headers["Content-Type"] == wanted
        server.shutdown()
