"""The lists of each disease and miRNA, as page/candidates.js reads them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.lists import ORDERS, Lists
from mdaflow.methods.ranking.explain import NO_REASON
from mdaflow.names.subjects import Kind


def lists_of(catalogue: Catalogue, kind: Kind, top: int) -> Iterator[dict[str, Any]]:
    """Yield for each disease or miRNA the cells in either `top`, and each order's places in them.

    The cells go by column, which deflates better than by row.
    """
    lists, other = Lists(catalogue, kind), "mirna" if kind == "disease" else "disease"
    ordered = {order: lists.cells(top, order)[[kind, other]] for order in ORDERS}
    cells = pd.concat(ordered.values()).drop_duplicates().sort_values(kind, kind="stable")
    owners = np.arange(catalogue.shape[kind == "disease"] + 1)
    columns, starts = _columns(lists, cells), np.searchsorted(cells[kind], owners)
    others = cells[other].tolist()
    members = {order: each.groupby(kind)[other].agg(list) for order, each in ordered.items()}
    for owner in owners[:-1].tolist():
        own = slice(starts[owner], starts[owner + 1])
        place = {position: at for at, position in enumerate(others[own])}
        yield {
            "other": others[own],
            "orders": {o: [place[each] for each in members[o].get(owner, ())] for o in ORDERS},
            "columns": [column[own] for column in columns],
        }


def _columns(lists: Lists, cells: pd.DataFrame) -> list[list[Any]]:
    """Score, lift, fold, whether beyond popularity, reasons, and then each method's rank."""
    catalogue, found = lists.catalogue, lists.catalogue.explanation
    at = mirna, disease = cells["mirna"].to_numpy(), cells["disease"].to_numpy()
    relations, witnesses = (
        layers[:, mirna, disease].T.tolist() for layers in (found.relation, found.witness)
    )
    return [
        # The digits of candidates.tsv.
        *(
            [float(f"{number:.6g}") for number in matrix[at].tolist()]
            for matrix in (catalogue.scores, found.lift, found.ratio)
        ),
        found.beyond_popularity[at].astype(int).tolist(),
        [
            [reason for reason in zip(*pair, strict=True) if reason[0] != NO_REASON]
            for pair in zip(relations, witnesses, strict=True)
        ],
        *(lists.ranks(scores, cells).tolist() for scores in catalogue.methods.values()),
    ]
