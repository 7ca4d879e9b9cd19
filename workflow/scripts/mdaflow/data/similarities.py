"""A user's similarity matrix, placed on the grid of a data set."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.errors import InputError
from mdaflow.names.lookup import Lookup
from mdaflow.names.resolution import Resolver

_log = logging.getLogger(__name__)


def on_grid(frame: pd.DataFrame, names: Sequence[str], resolver: Resolver) -> Matrix:
    """`read_similarity`'s matrix in the order of `names`.

    A name takes its own row, or else the mean of the rows that share its identity. One that the
    matrix lacks is similar only to itself.
    """
    lookup = Lookup(frame.index.tolist(), resolver)
    weights = np.zeros((len(names), len(frame)))
    for position, name in enumerate(names):
        if rows := lookup.closest(name):
            weights[position, rows] = 1 / len(rows)
    found, used = (int(weights.any(axis=axis).sum()) for axis in (1, 0))
    if not found:
        raise InputError(
            f"A similarity matrix of {', '.join(map(repr, frame.index[:3]))} and others shares "
            f"no name with the data set, which has {', '.join(map(repr, names[:3]))}."
        )
    _log.info(
        "A similarity matrix covers %d of %d names; %d of its own are not in the data set.",
        *(found, len(names), len(frame) - used),
    )
    matrix: Matrix = weights @ frame.to_numpy(float) @ weights.T
    np.fill_diagonal(matrix, 1)
    return (matrix + matrix.T) / 2
