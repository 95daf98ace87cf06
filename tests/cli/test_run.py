"""run.py, with a real venv and pip, on a toy course that needs no network."""

import importlib.util
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

RUN = Path(__file__).resolve().parents[2] / "run.py"
PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[project]
dependencies = ["toy"]
"""
BACKEND = """
import shutil
def build_wheel(folder, *_, **__):
    name = "how_machines_learn-1-py3-none-any.whl"
    shutil.copy(f"data/{name}", folder)
    return name
"""


def wheel(folder, name, files):
    info = f"{name}-1.dist-info"
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as archive:
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", "")
        for path, text in files.items():
            archive.writestr(path, text)


def publish(clone, edition):
    wheel(
        clone / "data",
        "how_machines_learn",
        {"course_utils/cli.py": f"import sys, toy; print('{edition}', *sys.argv[1:])"},
    )


def run(clone, *args, online=False):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON"))}
    env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1"}
    env |= {"PIP_FIND_LINKS": "index"} if online else {}
    return subprocess.run(
        [sys.executable, clone / "run.py", *args], env=env, capture_output=True, encoding="utf-8", errors="replace"
    )


def load(clone):
    spec = importlib.util.spec_from_file_location("run", clone / "run.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    shutil.copy(RUN, clone)
    # No such version exists, as on a Python newer than the pins.
    for name, text in {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "constraints.txt": "toy==0.5"}.items():
        (clone / name).write_text(text, encoding="utf-8")
    (clone / "data").mkdir()
    (clone / "index").mkdir()
    wheel(clone / "index", "toy", {"toy.py": ""})
    publish(clone, "old")
    result = run(clone, online=True)
    assert result.stdout.endswith("old start\n"), result.stderr
    return clone


@pytest.fixture
def moved(first, tmp_path):
    return shutil.copytree(first, tmp_path / "张三" / "机器 学习", symlinks=True)


def test_later_runs_install_nothing_and_pass_their_arguments_on(first):
    assert run(first, "--port", "8899").stdout == "old start --port 8899\n"
    assert run(first, "present", "02").stdout == "old present 02\n"


def test_new_code_is_installed_without_network_even_over_half_an_install(moved):
    next(moved.glob(".venv/**/how_machines_learn-1.dist-info/RECORD")).unlink()
    publish(moved, "new")
    assert run(moved).stdout.endswith("new start\n")


def test_an_interrupted_install_is_made_again(moved):
    script, calls = load(moved), []
    script.call = lambda *command: calls.append(command[1:3])
    script.make_venv()
    assert calls == []
    script.UNFINISHED.touch()
    script.make_venv()
    script.install_libraries([])
    assert calls == [("-m", "venv"), ("-m", "pip")]
    assert [path.name.rsplit("-", 1)[0] for path in script.VENV.iterdir()] == ["installed-libraries"]


def test_a_new_dependency_without_network_is_an_error_that_spoils_nothing(moved):
    (moved / "pyproject.toml").write_text(PYPROJECT.replace('"toy"', '"toy", "another"'), encoding="utf-8")
    result = run(moved)
    assert result.returncode == 1
    assert "network" in result.stderr
    (moved / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    assert run(moved).stdout.endswith("old start\n")


@pytest.fixture
def script(tmp_path):
    """run.py as a module, in a clone with a long path."""
    clone = tmp_path / ("long" * 25)
    clone.mkdir()
    (clone / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    (clone / "constraints.txt").touch()
    shutil.copy(RUN, clone)
    return load(clone)


@pytest.mark.parametrize("long_paths", [0, 1])
def test_a_long_path_on_windows_is_named_before_anything_is_made(script, monkeypatch, long_paths):
    registry = SimpleNamespace(
        HKEY_LOCAL_MACHINE=0, OpenKey=lambda *_: nullcontext(), QueryValueEx=lambda *_: (long_paths, 4)
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    script.sys = SimpleNamespace(platform="win32", exit=sys.exit, executable=sys.executable, stdout=None)
    script.call = lambda *_: sys.exit("went on")
    with pytest.raises(SystemExit, match="went on" if long_paths else f"too long: {len(str(script.ROOT))} characters"):
        script.main([])
    assert script.VENV.exists() == bool(long_paths)


RETRY = "WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError(...)'\n"


@pytest.mark.parametrize(
    "errors, blamed, tries",
    [
        (RETRY + "ERROR: Could not find a version that satisfies toy (from versions: none)", "network", 1),
        (RETRY + "ERROR: OSError: [Errno 28] No space left on device", "disk is full", 1),
        ("HINT: this system does not have Windows Long Path support enabled.", "260 characters", 1),
        ("ERROR: OSError: [WinError 5] Access is denied", "could not be written", 1),
        ("ERROR: ResolutionImpossible", "pip says why", 2),
        ("ERROR: Could not find a version that satisfies toy (from versions: 0.1)", "pip says why", 2),
    ],
)
def test_the_network_is_blamed_only_when_it_is_the_cause(script, errors, blamed, tries):
    script.VENV.mkdir()
    script.UNFINISHED.touch()
    calls = []
    script.paths_are_limited = lambda: False
    script.pip = lambda *args: calls.append(args) or errors
    with pytest.raises(SystemExit, match=blamed) as stop:
        script.install_libraries([])
    assert ("network" in str(stop.value)) == (blamed == "network") and len(calls) == tries


def test_an_old_python_is_told_so():
    code = f"import sys, runpy; sys.version_info = (3, 10, 0); runpy.run_path({str(RUN)!r})"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert result.stderr.startswith("The course needs Python 3.11 or newer")
