"""run.py, with a real venv and pip, on a toy course that needs no network."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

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
    (moved / ".venv" / "unfinished").touch()
    next(moved.glob(".venv/**/site-packages/toy.py")).unlink()
    assert run(moved, online=True).stdout.endswith("old start\n")


def test_a_new_dependency_without_network_is_an_error_that_spoils_nothing(moved):
    (moved / "pyproject.toml").write_text(PYPROJECT.replace('"toy"', '"toy", "another"'), encoding="utf-8")
    result = run(moved)
    assert result.returncode == 1
    assert "network" in result.stderr
    (moved / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    assert run(moved).stdout.endswith("old start\n")


def test_an_old_python_is_told_so():
    code = f"import sys, runpy; sys.version_info = (3, 10, 0); runpy.run_path({str(RUN)!r})"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert result.stderr.startswith("The course needs Python 3.11 or newer")
