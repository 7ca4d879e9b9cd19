"""`mdaflow rank`."""

import sys
from argparse import Namespace

import pandas as pd

from mdaflow.candidates.query import answer
from mdaflow.cli.listing import show, summary
from mdaflow.cli.options import check_outputs, inputs_of
from mdaflow.cli.terminal import progress_shown, tell
from mdaflow.storage.tables import as_text, write_table


def main(arguments: Namespace) -> None:
    inputs = inputs_of(
        arguments, outside=tuple(arguments.outside), public_outside=not arguments.no_public_outside
    )
    check_outputs([arguments.out, arguments.account], inputs.own_files.values())
    written = " ".join(arguments.name)
    with progress_shown() as progress:
        found = answer(
            written,
            inputs,
            top=arguments.top,
            order=arguments.order,
            kind=arguments.kind,
            include_recorded=arguments.include_recorded,
            progress=progress,
        )
    if inputs.pairs:
        advice = "" if arguments.account else " --account FILE lists them."
        tell(f"{inputs.pairs}: {found.fit.document('tally')}.{advice}")
    if arguments.account:
        write_table(pd.DataFrame(found.fit.document("account")), arguments.account)
    lines = summary(found, written, arguments.order, arguments.include_recorded)
    if arguments.out:
        write_table(found.table, arguments.out)
        tell(*lines, f"Wrote {len(found.table):,} candidates to {arguments.out}.")
    elif arguments.tsv:
        tell(*lines)
        sys.stdout.buffer.write(as_text(found.table).encode())
    else:
        show(found, lines)
