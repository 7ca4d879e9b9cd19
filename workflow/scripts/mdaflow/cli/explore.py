"""`mdaflow explore`."""

import webbrowser
from argparse import Namespace
from pathlib import Path

from mdaflow.cli.asking import asking
from mdaflow.cli.terminal import tell
from mdaflow.errors import InputError
from mdaflow.local.explore import explorer_page
from mdaflow.storage.atomic import is_stream, write_text


def main(arguments: Namespace) -> None:
    """Write the explorer, and open it in the user's browser."""
    out = arguments.out = arguments.out or Path("explorer.html")
    if not is_stream(out) and out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write the page to {out}: name an .html file.")
    with asking(arguments) as memo:
        page = explorer_page(memo)
    write_text(page, out)
    tell(f"Wrote {out} ({len(page) / 1e6:.1f} MB). It knows {memo.records().knows}.")
    if arguments.open and not is_stream(out) and not webbrowser.open(out.resolve().as_uri()):
        tell("Found no browser to start. Open the file in one, on this machine or another.")
