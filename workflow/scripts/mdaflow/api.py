"""The Python API: DataFrames in and out. examples/api_example.py shows it at work."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from mdaflow.candidates.cache import saved_fit
from mdaflow.candidates.inputs import Inputs
from mdaflow.candidates.lists import Kind, Order
from mdaflow.candidates.query import answer
from mdaflow.errors import InputError
from mdaflow.storage import File

# Columns `mirna` and `disease`, and perhaps `pmid`; or a CSV, TSV or Excel file of them.
Pairs = pd.DataFrame | File


@dataclass(frozen=True)
class Options:
    """The command line's options of the same names."""

    aliases: File | None = None
    mesh_descriptors: File | None = None
    outside: Sequence[File] = ()
    public_outside: bool = True
    data_dir: File | None = None
    demo: bool = False
    seed: int = 0


_DEFAULTS = Options()


def rank(
    name: str,
    pairs: Pairs | None = None,
    *,
    top: int | None = 30,
    order: Order = "score",
    kind: Kind | None = None,
    include_recorded: bool = False,
    options: Options = _DEFAULTS,
) -> pd.DataFrame:
    """The candidates of a disease or a miRNA, best first, from `pairs` or else from HMDD.

    `top=None` lists all. An unknown or ambiguous name raises `UnresolvedNameError`.
    """
    with _inputs(pairs, options) as inputs:
        found = answer(
            name, inputs, top=top, order=order, kind=kind, include_recorded=include_recorded
        )
    if pairs is not None:
        _warn_of_dropped(pd.DataFrame(found.fit.document("account")))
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
    """A row for every pair: mirna, disease, score, rank, known, candidate_rank.

    Each name in `mirnas` and `diseases` is a row or column of its own, spelt as given.
    """
    from mdaflow.candidates import predict as scoring  # the model's libraries load slowly

    chosen = scoring.method_named(method, parameters or {})
    with _inputs(pairs, options) as inputs:
        table, rows = scoring.predict(inputs, chosen, _names(mirnas), _names(diseases))
    _warn_of_dropped(rows)
    return table


def account(pairs: Pairs | None = None, *, options: Options = _DEFAULTS) -> pd.DataFrame:
    """What `rank` made of each row of `pairs` or of HMDD: kept, renamed, merged or dropped.

    `row` counts as a spreadsheet does: a DataFrame's first row is 2.
    """
    with _inputs(pairs, options) as inputs:
        return pd.DataFrame(saved_fit(inputs).document("account"))


@contextmanager
def _inputs(pairs: Pairs | None, options: Options) -> Iterator[Inputs]:
    """A DataFrame goes through a file, so that one reader checks all pairs."""
    with TemporaryDirectory() as folder:
        if isinstance(pairs, pd.DataFrame):
            pairs.to_csv(file := Path(folder, "pairs"), sep="\t", index=False)
            pairs = file
        try:
            yield Inputs(
                pairs=_path(pairs),
                aliases=_path(options.aliases),
                mesh_descriptors=_path(options.mesh_descriptors),
                outside=tuple(map(Path, options.outside)),
                public_outside=options.public_outside,
                data_dir=_path(options.data_dir),
                demo=options.demo,
                seed=options.seed,
            )
        except InputError as error:
            error.args = (str(error).replace(str(Path(folder, "pairs")), "The DataFrame"),)
            raise


def _path(file: File | None) -> Path | None:
    return None if file is None else Path(file)


def _names(names: Iterable[str]) -> list[str]:
    listed = [names] if isinstance(names, str) else list(names)
    if not all(isinstance(name, str) and name.strip() for name in listed):
        raise InputError("`mirnas` and `diseases` must hold names, and no empty one.")
    return listed


def _warn_of_dropped(rows: pd.DataFrame) -> None:
    if dropped := int((rows["outcome"] == "dropped").sum()):
        message = f"{dropped:,} of {len(rows):,} rows were dropped; `mdaflow.account` says why."
        warnings.warn(message, stacklevel=3)
