"""Set the course up in .venv, then open it.

python run.py                 open JupyterLab at chapter 00
python run.py test [ARGS]     run the tests; ARGS go to pytest
python run.py ARGS            the same as: how-machines-learn ARGS
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (old Pythons must get this far, so this file uses no newer syntax)
    sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org/downloads")

import hashlib
import os
import shutil
import signal
import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "unfinished"  # there while libraries are being written: if it is found, none can be trusted
AGAIN = "Run the same command again once that is put right. More help: docs/troubleshooting.md"


def succeeds(*command: object) -> bool:
    return subprocess.call([str(word) for word in command], cwd=ROOT, env={**os.environ, "PYTHONUTF8": "1"}) == 0


def pip(*args: str) -> bool:
    return succeeds(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-warn-script-location", *args)


def stamp(kind: str, *parts: bytes) -> Path:
    """The file whose presence says that exactly these parts are installed."""
    return VENV / f"installed-{kind}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:16]}"


def remove(*patterns: str) -> None:
    for pattern in patterns:
        for path in list(VENV.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()


def make_venv() -> None:
    whole = (VENV / "pyvenv.cfg").exists() and PYTHON.exists() and not UNFINISHED.exists()
    if whole and subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0:
        return
    print("Making a private Python environment in .venv ...", flush=True)
    remove("pyvenv.cfg", "*")  # in this order, so that a half-removed one never passes for whole
    VENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    if not succeeds(getattr(sys, "_base_executable", sys.executable), "-m", "venv", VENV):
        sys.exit(f"Could not make .venv. On Debian and Ubuntu: sudo apt install python3-venv\n{AGAIN}")


def install_libraries(testing: bool) -> None:
    config = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = {"libraries": config["build-system"]["requires"] + config["project"]["dependencies"]}
    if testing:
        groups["tools"] = config["project"]["optional-dependencies"]["test"]
    pins = (ROOT / "constraints.txt").read_bytes()
    stamps = {kind: stamp(kind, repr(names).encode(), pins) for kind, names in groups.items()}
    if all(path.exists() for path in stamps.values()):
        return
    print("Installing libraries. This needs the network, and takes a few minutes the first time ...", flush=True)
    wanted = [name for names in groups.values() for name in names]
    failed = f"The libraries could not be installed: pip says why above. Is the network up?\n{AGAIN}"
    # An environment that works is left as it is until the network has been seen to answer.
    if not UNFINISHED.exists() and not pip("--dry-run", "--quiet", "--prefer-binary", *wanted):
        sys.exit(failed)
    UNFINISHED.touch()
    if not pip("--constraint=constraints.txt", "--only-binary=:all:", *wanted):
        print("The tested versions are not to be had for this Python. Trying the newest ones ...", flush=True)
        if not pip("--prefer-binary", *wanted):
            sys.exit(failed)
    for kind, path in stamps.items():
        remove(f"installed-{kind}-*")
        path.touch()
    UNFINISHED.unlink()


def install_course() -> None:
    """Install a copy, because an editable install breaks on Windows under a path that is not ASCII."""
    files = [path for folder in ("course_utils", "data", "notebooks") for path in sorted((ROOT / folder).rglob("*"))]
    files = [path for path in [*files, ROOT / "pyproject.toml"] if path.is_file() and path.suffix != ".pyc"]
    installed = stamp("course", *(bytes(path) + path.read_bytes() for path in files))
    if installed.exists():
        return
    print("Installing the course ...", flush=True)
    remove("installed-course-*")
    for site in ("Lib/site-packages", "lib/*/site-packages"):  # pip cannot uninstall what it half installed
        remove(f"{site}/course_utils", f"{site}/how_machines_learn-*.dist-info")
    if not pip("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "."):
        sys.exit(f"The course could not be installed: pip says why above.\n{AGAIN}")
    installed.touch()


def main(args: list[str]) -> int:
    testing = args[:1] == ["test"]
    try:
        make_venv()
        install_libraries(testing)
        install_course()
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish the set-up.")
    except OSError as error:
        sys.exit(f"The set-up failed: {error}\n{AGAIN}")
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help")):
        os.chdir(ROOT)  # so that it is always the same my-course/
        args = ["start", *args]
    if testing:
        os.chdir(ROOT)
    command = [str(PYTHON), "-P", "-m", *(["pytest", *args[1:]] if testing else ["course_utils.cli", *args])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to answer
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
