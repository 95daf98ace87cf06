"""`how-machines-learn check`: run notebooks and tabulate their exercises."""

import argparse
import math
import os
import sys
from pathlib import Path

from course_utils.cli.place import own_folder
from course_utils.locale import say

_BAR = "{desc} {n}/{total} |{bar}| {elapsed}{postfix}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar=say("PATH"),
        help=say("notebooks, or folders to search for them (default: your course folder); their code is run"),
    )
    parser.add_argument(
        "--csv", type=Path, metavar=say("FILE"), help=say("also write the results to this spreadsheet file")
    )
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=300,
        metavar=say("SECONDS"),
        help=say("time allowed for each notebook (default: 300)"),
    )


def run(args: argparse.Namespace) -> int:
    try:
        return _check(args.paths or [own_folder()], args.csv, args.timeout)
    except OSError as error:
        print(f"how-machines-learn check: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(say("Stopped. The CSV file was not written.") if args.csv else say("Stopped."), file=sys.stderr)
        return 130


def _check(paths: list[Path], csv: Path | None, timeout: float) -> int:
    # Imported here, so that --help and the other commands start at once.
    from tqdm import tqdm

    from course_utils.cli import check_report
    from course_utils.cli.check_advice import advice
    from course_utils.cli.check_score import score
    from course_utils.exercises.catalogue import exercises

    notebooks = _find_notebooks(paths)
    if csv:
        check_report.refuse_bad_target(csv, notebooks)
    chapters = {name: exercise.chapter for name, exercise in exercises().items()}
    scores = []
    try:
        with tqdm(notebooks, desc=say("Checking"), bar_format=_BAR, leave=False) as progress:
            for notebook in progress:
                progress.set_postfix_str(check_report.printable(notebook.name))
                scores.append(score(notebook, chapters, timeout))
    finally:
        if scores:
            check_report.print_table(scores)
    if lines := [check_report.printable(line) for line in advice(scores, chapters)]:
        print("", *lines, sep="\n")
    if csv:
        check_report.write_csv(csv, scores)
    return 0


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(say("{text!r} is not a positive number of seconds", text=text))


def _find_notebooks(paths: list[Path]) -> list[Path]:
    found: dict[str, Path] = {}
    for path in map(Path.expanduser, paths):
        if not path.exists():
            raise FileNotFoundError(say("There is no {path}. Name a notebook or a folder of notebooks.", path=path))
        notebooks = sorted(_search(path)) if path.is_dir() else [path] if path.suffix.lower() == ".ipynb" else []
        if not notebooks:
            raise FileNotFoundError(
                say("{path} is neither a notebook (.ipynb) nor a folder that holds one.", path=path)
            )
        for notebook in notebooks:
            found.setdefault(os.path.abspath(notebook), notebook)
    return list(found.values())


def _search(folder: Path) -> list[Path]:
    def skip(error: OSError) -> None:
        print(say("Skipped the folder {path}: {reason}.", path=error.filename, reason=error.strerror), file=sys.stderr)

    notebooks = []
    for parent, folders, files in os.walk(folder, onerror=skip):
        folders[:] = [name for name in folders if not name.startswith(".")]
        notebooks += [Path(parent, name) for name in files if name.lower().endswith(".ipynb") and name[0] != "."]
    return notebooks
