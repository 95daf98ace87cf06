"""`how-machines-learn site`: build the course as a website."""

import argparse
import sys
from contextlib import ExitStack, suppress
from http.server import ThreadingHTTPServer
from pathlib import Path

from course_utils.locale import say
from course_utils.site import SiteError, serve

PORT = 8000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar=say("FOLDER"),
        nargs="?",
        default="site",
        help=say("a new or empty folder, or a site that this command built (default: site)"),
    )
    parser.add_argument("--serve", action="store_true", help=say("then show the site, on this machine only"))
    parser.add_argument(
        "--port", type=_port, metavar="N", help=say("the port for --serve (default: 8000, or else a free one)")
    )
    parser.add_argument("--no-handouts", action="store_true", help=say("leave out the PDFs, which is quicker"))


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(say("a port is a whole number from 0 to 65535"))
    return int(text)


def run(args: argparse.Namespace) -> int:
    try:
        from course_utils.site.build import build
    except ModuleNotFoundError as error:
        sys.exit(
            say(
                "Building the site needs the package {name}, and others. In the course's repository, run "
                'python run.py site, or pip install ".[site]".',
                name=error.name,
            )
        )
    if args.port is not None and not args.serve:
        sys.exit(say("--port needs --serve."))
    folder = Path(args.folder).expanduser().resolve()
    with ExitStack() as stack:
        server = stack.enter_context(_listen(folder, args.port)) if args.serve else None  # before the long work
        try:
            build(folder, handouts=not args.no_handouts, tell=lambda news: print(news, flush=True))
        except SiteError as error:
            sys.exit("\n".join([str(error), say("The site was not built.")]))
        except KeyboardInterrupt:
            print(say("The site was not built."), file=sys.stderr)
            return 130
        print(say("The site is in {folder}. Any host of plain files can serve it.", folder=folder))
        if server:
            address = serve.address(server)
            print(say("To see it, go to {address} in a browser. Ctrl+C stops the server.", address=address), flush=True)
            with suppress(KeyboardInterrupt):
                server.serve_forever()
    return 0


def _listen(folder: Path, port: int | None) -> ThreadingHTTPServer:
    """A browser keeps a learner's answers under the port, so the usual one comes first."""
    try:
        return serve.server(folder, PORT if port is None else port)
    except OSError as error:
        if port is None:
            return serve.server(folder, 0)
        sys.exit(say("Port {port} cannot be used: {reason}.", port=port, reason=error.strerror))
