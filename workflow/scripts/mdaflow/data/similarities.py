"""A user's similarity matrix, placed on the grid of a data set."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.data.account import as_account, resolver_of
from mdaflow.data.references import References
from mdaflow.errors import InputError
from mdaflow.names.lookup import Lookup
from mdaflow.names.resolution import Resolver
from mdaflow.readers.matrices import read_similarity
from mdaflow.storage import File

_log = logging.getLogger(__name__)


def placed_similarity(
    path: File, side: str, names: Sequence[str], references: References
) -> tuple[Matrix, pd.DataFrame]:
    """Return the similarities of the file `path` among `names`, and the account of its names.

    `side` says what `names` are: `mirna` or `disease`.
    """
    frame, resolver = read_similarity(path), resolver_of(side, references)
    try:
        matrix = on_grid(frame, names, resolver)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    lookup = Lookup(frame.index.tolist(), resolver)
    placed = {row: name for name in reversed(names) for row in lookup.closest(name)}
    rows = []
    for row, written in enumerate(frame.index):
        name = placed.get(row) or resolver.resolve(written).name or written
        if row in placed:
            rows.append((written, name, "kept" if name == written else "renamed", ""))
        else:
            rows.append((written, name, "unused", "no name of the data set takes it"))
    account = pd.DataFrame(rows, frame.attrs["rows"], [side, f"to_{side}", "outcome", "reason"])
    return matrix, as_account(account.assign(file=Path(path).name), "similarities", references)


def on_grid(frame: pd.DataFrame, names: Sequence[str], resolver: Resolver) -> Matrix:
    """Return `read_similarity`'s matrix `frame` in the order of `names`.

    A name takes its own row, or else the mean of the rows that share its identity. One that the
    matrix lacks is similar only to itself.
    """
    lookup = Lookup(frame.index.tolist(), resolver)
    weights = np.zeros((len(names), len(frame)))
    for position, name in enumerate(names):
        if rows := lookup.closest(name):
            weights[position, rows] = 1 / len(rows)
    if not weights.any():
        raise InputError(
            f"A similarity matrix of {', '.join(map(repr, frame.index[:3]))} and others shares "
            f"no name with the data set, which has {', '.join(map(repr, names[:3]))}."
        )
    _log.info("A similarity matrix covers %d of %d names.", weights.any(axis=1).sum(), len(names))
    matrix: Matrix = weights @ frame.to_numpy(float) @ weights.T
    np.fill_diagonal(matrix, 1)
    return (matrix + matrix.T) / 2
