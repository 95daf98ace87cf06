"""Read the command line and hand it to one command."""

import argparse
import io
import sys
from collections.abc import Sequence

from course_utils.cli import check, present, start

JUPYTER_FLAGS = "Other flags go to JupyterLab, such as --port 8899 or --no-browser."


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="how-machines-learn", description="A course on linear models.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module, summary, epilog in [
        ("start", start, "copy the lessons into a folder of your own and open JupyterLab there", JUPYTER_FLAGS),
        ("present", present, "show a chapter as slides, with its labs live", JUPYTER_FLAGS),
        ("check", check, "run notebooks and tabulate their exercises", None),
    ]:
        command = commands.add_parser(name, help=summary, description=summary, epilog=epilog)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def split_flags(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Part our words from JupyterLab's. argparse cannot: it would take the 8899 of `--port 8899` for FOLDER."""
    from jupyter_server import serverapp
    from jupyterlab import labapp

    switches = {*serverapp.flags, *labapp.flags}
    ours: list[str] = []
    theirs: list[str] = []
    value_is_due = False
    for word in words:
        is_flag = word.startswith("-") and word not in ("-h", "--help")
        (theirs if is_flag or value_is_due else ours).append(word)
        value_is_due = is_flag and "=" not in word and word.lstrip("-") not in switches
    return ours, theirs


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a folder's name may be beyond the terminal's encoding
    flags: list[str] = []
    if words[:1] in (["start"], ["present"]):
        words, flags = split_flags(words)
    args = make_parser().parse_args(words)
    args.jupyter_flags = flags
    return int(args.run(args))
