"""The Python API: DataFrames in and out. examples/api_example.py shows it at work."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from mdaflow.candidates.lists import Order
from mdaflow.errors import InputError
from mdaflow.local.config import config_of
from mdaflow.local.memo import Memo
from mdaflow.local.options import Options
from mdaflow.local.rank import answer
from mdaflow.names.subjects import Kind
from mdaflow.plan.config import Config
from mdaflow.storage import File

__all__ = ["Options", "account", "check", "predict", "rank"]

# Columns `mirna` and `disease`, and perhaps `pmid`; or a CSV, TSV or Excel file of them.
Table = pd.DataFrame | File
Pairs = Table | Sequence[Table]

_DEFAULTS = Options()


def rank(
    name: str,
    pairs: Pairs | None = None,
    *,
    top: int | None = 30,
    order: Order = "score",
    kind: Kind | None = None,
    include_recorded: bool = False,
    dataset: str | None = None,
    options: Options = _DEFAULTS,
) -> pd.DataFrame:
    """List the candidates of a disease or a miRNA.

    Args:
        name: The disease or miRNA, by any name or id.
        pairs: Learn from these tables alone, in place of the public data.
        top: How many to list. None lists all.
        order: `score` puts the likeliest first, and `lift` the most disease-specific.
        kind: `disease` or `mirna`, if the name could be either.
        include_recorded: Keep pairs that are recorded under another name or a narrower disease.
        dataset: A data set of the config, in place of the default one.
        options: Where the files are, and the seed.

    Returns:
        A row for each candidate, best first, with the columns of docs/interfaces.md.

    Raises:
        UnresolvedNameError: The name is unknown or ambiguous.
    """
    with _config(options, pairs, dataset) as config:
        memo = Memo(config)
        found = answer(
            name, memo, top=top, order=order, kind=kind, include_recorded=include_recorded
        )
        if pairs is not None:
            _warn_of_dropped(memo.account())
    return found.table


def predict(
    pairs: Pairs,
    *,
    method: str = "ranker",
    parameters: Mapping[str, object] | None = None,
    mirnas: Iterable[str] = (),
    diseases: Iterable[str] = (),
    options: Options = _DEFAULTS,
) -> pd.DataFrame:
    """Score every miRNA for every disease, learning from `pairs` and label-free data alone.

    Args:
        pairs: One table of known pairs, or several.
        method: A method of the config, or the path of a Python file.
        parameters: Values for the method's parameters.
        mirnas: More miRNAs to score. Each is a row of its own, spelt as given.
        diseases: More diseases to score, likewise.
        options: Where the files are, and the seed.

    Returns:
        A row for every pair: mirna, disease, score, rank, known and candidate_rank.
    """
    from mdaflow.local.predict import label_free_method, scored  # slow to import
    from mdaflow.local.steps import Steps

    with _config(options, pairs) as config:
        steps = Steps(config)
        chosen = label_free_method(steps, str(method), parameters or {})
        dataset, rows = steps.build(
            steps.predictions.dataset, mirnas=_names(mirnas), diseases=_names(diseases)
        )
    _warn_of_dropped(rows)
    return scored(steps, chosen, dataset)


def account(
    pairs: Pairs | None = None, *, dataset: str | None = None, options: Options = _DEFAULTS
) -> pd.DataFrame:
    """Say what `rank` makes of each input row, given the same arguments.

    Returns:
        A row for each: its names, their identities, whether it was kept, renamed, merged or
        dropped, and why. `row` counts as a spreadsheet does: a DataFrame's first row is 2.
    """
    with _config(options, pairs, dataset) as config:
        return Memo(config).account()


def check(
    method: File,
    *,
    parameters: Mapping[str, object] | None = None,
    dataset: str | None = None,
    options: Options = _DEFAULTS,
) -> pd.DataFrame:
    """Run the contract's checks on a method.

    Args:
        method: A Python file, `file.py:Class`, or a method of the config.
        parameters: Values for the method's parameters.
        dataset: The data set to fit on. By default it is a small synthetic one.
        options: Where the files are, and the seed.

    Returns:
        A row for each check that ran: check, passed, and the problem if it did not.
    """
    from mdaflow.local.check import checks_of  # slow to import

    checks = checks_of(str(method), parameters or {}, dataset, options)
    rows = [(each.name, not each.problem, each.problem) for each in checks]
    return pd.DataFrame(rows, columns=["check", "passed", "problem"])


@contextmanager
def _config(options: Options, pairs: Pairs | None, dataset: str | None = None) -> Iterator[Config]:
    """A DataFrame goes through a file, so that one reader checks all pairs."""
    with TemporaryDirectory() as folder:
        files: list[File] = []
        for table in [pairs] if isinstance(pairs, pd.DataFrame | str | PathLike) else pairs or []:
            if isinstance(table, pd.DataFrame):
                name = f"DataFrame {len(files) + 1}" if files else "DataFrame"
                table.to_csv(Path(folder, name), sep="\t", index=False)
                table = Path(folder, name)
            files.append(table)
        try:
            yield config_of(options, files, dataset)
        except InputError as error:
            error.args = (str(error).replace(f"{folder}/", "The "),)
            raise


def _names(names: Iterable[str]) -> list[str]:
    listed = [names] if isinstance(names, str) else list(names)
    if not all(isinstance(name, str) and name.strip() for name in listed):
        raise InputError("`mirnas` and `diseases` must hold names, and no empty one.")
    return listed


def _warn_of_dropped(rows: pd.DataFrame) -> None:
    if dropped := int((rows["outcome"] == "dropped").sum()):
        message = f"{dropped:,} of {len(rows):,} rows were dropped; `mdaflow.account` says why."
        warnings.warn(message, stacklevel=3)
