"""Set the course up in .venv, then open it.

python run.py                 open JupyterLab where you left off
python run.py test [ARGS]     run the tests; ARGS go to pytest
python run.py ARGS            the same as: how-machines-learn ARGS
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (old Pythons must get this far, so this file uses no newer syntax)
    sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org/downloads")

import hashlib
import os
import re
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
LONGEST_ROOT = 95  # what Windows' 260 characters leave beside the longest path in .venv
TOO_LONG = (
    "Windows allows 260 characters in the path of a file, and the libraries have long paths of their own.\n"
    f"Move this folder to a path of at most {LONGEST_ROOT} characters, such as C:\\course, or turn on long paths."
)
NO_VERSION = "pip found no version of a library: its index lacks it, or pip cannot use the network."
CAUSES = {  # by what pip prints. The first that fits is given, because a lost connection may have come back
    r"Long Path|WinError 206|File name too long": TOO_LONG,
    r"No space left|not enough space|Errno 28|Disk quota": "The disk is full. The libraries need more than 1 GB.",
    r"Errno 13|WinError (5|32)\]": "A file could not be written. Close JupyterLab, and check who owns this folder.",
    r"ResolutionImpossible|from versions: \d|Failed (to build|building)|subprocess-exited": "",
    r"CERTIFICATE_VERIFY": "pip does not trust the certificate of its package index, or of a proxy on the way.",
    r"Connection\w*Error|connection broken|timed out": "pip cannot reach its package index. Is the network up?",
    r"from versions: none": NO_VERSION,
}


def call(*command: object) -> str | None:
    """Run it in full view. Return None if it succeeds, or else what it wrote as errors."""
    words, env, errors = [str(word) for word in command], {**os.environ, "PYTHONUTF8": "1"}, ""
    with subprocess.Popen(
        words, cwd=ROOT, env=env, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as child:
        for line in child.stderr or ():
            print(line, end="", file=sys.stderr, flush=True)
            errors += line
    return errors if child.returncode else None


def pip(*args: str) -> str | None:
    return call(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-warn-script-location", *args)


def cause(errors: str) -> str:
    return next((words for pattern, words in CAUSES.items() if re.search(pattern, errors)), "")


def stop_if_failed(errors: str | None, what: str) -> None:
    if errors is not None:
        sys.exit("\n".join(filter(None, [f"{what} could not be installed: pip says why above.", cause(errors), AGAIN])))


def paths_are_limited() -> bool:
    if sys.platform != "win32":
        return False
    import winreg

    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SYSTEM\CurrentControlSet\Control\FileSystem") as key:
            return not winreg.QueryValueEx(key, "LongPathsEnabled")[0]
    except OSError:
        return True


def check_path() -> None:
    if len(str(ROOT)) > LONGEST_ROOT and paths_are_limited():
        sys.exit(f"The path of this folder is too long: {len(str(ROOT))} characters.\n{TOO_LONG}\n{AGAIN}")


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
    check_path()
    print("Making a private Python environment in .venv ...", flush=True)
    remove("pyvenv.cfg", "*")  # in this order, so that a half-removed one never passes for whole
    VENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    if (errors := call(getattr(sys, "_base_executable", sys.executable), "-m", "venv", VENV)) is not None:
        remedy = cause(errors) or "On Debian and Ubuntu: sudo apt install python3-venv"
        sys.exit(f"Could not make .venv. {remedy}\n{AGAIN}")


def install_libraries(testing: bool) -> None:
    config = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = {"libraries": config["build-system"]["requires"] + config["project"]["dependencies"]}
    if testing:
        groups["tools"] = config["project"]["optional-dependencies"]["test"]
    pins = (ROOT / "constraints.txt").read_bytes()
    stamps = {kind: stamp(kind, repr(names).encode(), pins) for kind, names in groups.items()}
    if all(path.exists() for path in stamps.values()):
        return
    check_path()
    print("Installing libraries. This needs the network, and takes a few minutes the first time ...", flush=True)
    wanted = [name for names in groups.values() for name in names]
    # An environment that works is left as it is until pip has been seen to find everything.
    if not UNFINISHED.exists():
        stop_if_failed(pip("--dry-run", "--quiet", "--prefer-binary", *wanted), "The libraries")
    UNFINISHED.touch()
    errors = pip("--constraint=constraints.txt", "--only-binary=:all:", *wanted)
    if errors is not None and cause(errors) in ("", NO_VERSION):  # only then can other versions help
        print("The tested versions could not be installed. Trying the newest ones ...", flush=True)
        errors = pip("--prefer-binary", *wanted)
    stop_if_failed(errors, "The libraries")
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
    stop_if_failed(pip("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "."), "The course")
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
    else:
        os.environ["HML_FOLDER"] = str(ROOT / "my-course")  # for a command that is run from another folder
    command = [str(PYTHON), "-P", "-m", *(["pytest", *args[1:]] if testing else ["course_utils.cli", *args])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to answer
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
