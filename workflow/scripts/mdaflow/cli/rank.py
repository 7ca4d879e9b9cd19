"""`mdaflow rank`."""

import sys
from argparse import Namespace

from mdaflow.cli.listing import show, summary
from mdaflow.cli.parser import options_of
from mdaflow.cli.terminal import progress_shown, tell
from mdaflow.local.config import config_of
from mdaflow.local.memo import Memo
from mdaflow.local.outputs import check_outputs
from mdaflow.local.rank import answer
from mdaflow.storage.tables import as_text, write_table


def main(arguments: Namespace) -> None:
    """Print or write one list."""
    options, written = options_of(arguments), " ".join(arguments.name)
    with progress_shown() as progress:
        memo = Memo(config_of(options, arguments.pairs, arguments.dataset), progress)
        check_outputs(arguments.out, arguments.account, [*memo.inputs(), options.configfile])
        if arguments.account:
            write_table(memo.account(), arguments.account)
        tally = memo.tally() if arguments.pairs else []
        found = answer(
            written,
            memo,
            top=arguments.top,
            order=arguments.order,
            kind=arguments.kind,
            include_recorded=arguments.include_recorded,
        )
    if tally:
        tell(*tally, *([] if arguments.account else ["--account FILE lists every row."]))
    lines = summary(found, written, arguments.order, arguments.include_recorded)
    if arguments.out:
        write_table(found.table, arguments.out)
        tell(*lines, f"Wrote {len(found.rows):,} candidates to {arguments.out}.")
    elif arguments.tsv:
        tell(*lines)
        sys.stdout.buffer.write(as_text(found.table).encode())
    else:
        show(found, lines)
