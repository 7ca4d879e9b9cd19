"""`mdaflow predict`."""

from argparse import Namespace
from pathlib import Path

from mdaflow.candidates.inputs import require_file
from mdaflow.candidates.predict import method_named, predict
from mdaflow.cli.options import check_outputs, inputs_of
from mdaflow.cli.terminal import progress_shown, tell
from mdaflow.data.account import tally
from mdaflow.readers.lists import read_names
from mdaflow.storage.atomic import is_stream
from mdaflow.storage.tables import write_table

# Enough for a float32 score to read back exactly, so that rounding makes no ties.
_DIGITS = 9


def main(arguments: Namespace) -> None:
    inputs, out = inputs_of(arguments), arguments.out
    lists = [arguments.mirnas, arguments.diseases]
    check_outputs([out], [*inputs.own_files.values(), *lists])
    account_file = _account_file(out, arguments.pairs)
    check_outputs([account_file], [*inputs.own_files.values(), *lists])
    mirnas, diseases = map(_names, lists)
    method = method_named(arguments.method, dict(arguments.set))
    with progress_shown() as progress:
        table, account = predict(inputs, method, mirnas, diseases, progress)
        progress("Writing the scores", 0.9)
        write_table(table, out, digits=_DIGITS)
        write_table(account, account_file)
    tell(
        f"{arguments.pairs}: {tally(account)}. {account_file} lists them.",
        f"Wrote {len(table):,} pairs to {out}.",
    )


def _account_file(out: Path, pairs: Path) -> Path:
    """Beside the scores; in the current folder if they go to a device, such as /dev/stdout."""
    return Path(f"{pairs.stem}.account.tsv") if is_stream(out) else out.with_suffix(".account.tsv")


def _names(path: Path | None) -> list[str]:
    if path is None:
        return []
    require_file(path)
    return read_names(path)
