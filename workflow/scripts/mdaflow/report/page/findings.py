"""The figures behind the findings that open the page."""

from typing import Any

import pandas as pd

from mdaflow.plan.settings import ALL_LABELS, BASELINE, HONEST
from mdaflow.report.page.site import Site
from mdaflow.report.results import where

Row = dict[Any, Any]


def headline(site: Site, paper: str) -> Row | None:
    """The first headline claim of `paper` that was measured."""
    rows = where(site.table("reproduction"), paper=paper, headline=True)
    return _first(rows.dropna(subset="train_only"))


def best(site: Site, protocol: str) -> Row | None:
    """The leaderboard's row of the highest AUC under `protocol`, on the first data set that ran it.

    `twins` is the same method's row with twin loci hidden together.
    """
    board = where(site.table("leaderboard"), similarities=HONEST, metric="auc", sampled=False)
    rows = where(board[board["method"] != BASELINE], protocol=protocol)
    if rows.empty:
        return None
    rows = where(rows, dataset=rows["dataset"].iloc[0]).sort_values("value", ascending=False)
    row = rows.iloc[0].to_dict()
    twins = where(board, dataset=row["dataset"], protocol="twin-cv5", method=row["method"])
    return row | {"twins": _first(twins)}


def largest_leak(gains: pd.DataFrame) -> Row | None:
    """The row of `standings.leaks` at which `all-labels` adds most. A sample is too unsure."""
    whole = where(gains, similarities=ALL_LABELS, sampled=False)
    return _first(whole.sort_values("difference", ascending=False))


def top_ten(record: pd.DataFrame) -> Row | None:
    """Each ordering's precision in the top 10, for the first group of diseases of `record`."""
    rows = where(record, metric="precision_10")
    rows = where(rows, known_mirnas=rows["known_mirnas"].iloc[0]) if len(rows) else rows
    values = dict(zip(rows["ordering"], rows["value"], strict=True))
    return values if {"score", BASELINE} <= set(values) else None


def _first(rows: pd.DataFrame) -> Row | None:
    return rows.iloc[0].to_dict() if len(rows) else None
