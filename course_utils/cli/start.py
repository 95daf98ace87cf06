"""`how-machines-learn start`: open the learner's own copy of the course."""

import argparse
import sys
from pathlib import Path

from course_utils.cli import lessons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default="my-course", help="default: my-course")


def run(args: argparse.Namespace) -> int:
    from course_utils.cli.server import serve

    folder = Path(args.folder).expanduser().resolve()
    if folder.is_file():
        sys.exit(f"{folder} is a file. `start` takes the folder in which to keep your notebooks.")
    shipped = lessons.shipped()
    try:
        revisions = lessons.deliver(shipped, folder)
    except OSError as error:
        sys.exit(f"Cannot keep your notebooks in {folder}: {error.strerror}. Name another folder after `start`.")
    print(f"Your notebooks are in {folder}")
    for old, new in revisions.items():
        print(f"{old} has been revised. Yours is untouched, and the new one is beside it: {new}")
    serve(folder / shipped[0].name, args.jupyter_flags, workspaces=folder / lessons.STATE / "workspaces")
    return 0
