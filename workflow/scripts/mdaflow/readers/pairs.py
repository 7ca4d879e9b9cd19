"""Pair lists: a user's own, and HMDD in the layouts of v2, v3 and v4."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import TypeVar

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.cells import Sheet, read_sheets
from mdaflow.readers.pmids import MISSING, parse_pmids
from mdaflow.readers.tables import TITLE_ROWS, Column, find_columns, missing_columns
from mdaflow.storage import File

T = TypeVar("T")

# Why a row is dropped that says that its miRNA and disease are not associated.
NOT_A_PAIR = "labelled as no pair"

_REQUIRED = ("mirna", "disease")
_OPTIONAL = ("pmid", "category", "causality", "mesh_name")
_MIRNA = re.compile(r"(\w{3,4}-)?(mir|let|mirlet|microrna|mirna|mimat|mi)[- ]?\d\S*", re.IGNORECASE)
_YES = {"yes", "y", "true", "1", "causal"}
_NO = {"no", "n", "false", "0", "non-causal", "unspecified", "unknown"} | MISSING


def read_pairs(path: File) -> pd.DataFrame:
    """mirna, disease, pmid, category, causality, mesh_name; indexed by the row in the file.

    Names are as written, and may be empty. A row that lists several PMIDs comes once for each.
    """
    sheets = read_sheets(path)
    table = find_columns(sheets, path, _REQUIRED, _OPTIONAL, {})
    if table is None and (bare := list(filter(_headerless_layout, sheets))):
        table = find_columns(bare, path, _REQUIRED, _OPTIONAL, _headerless_layout(bare[0]))
    if table is None:
        raise missing_columns(sheets, path, _REQUIRED)
    if table.empty:
        raise InputError(f"{path} has a header but no pairs.")
    table = table.reindex(columns=[*_REQUIRED, *_OPTIONAL], fill_value="")
    table["causality"] = parse_cells(table["causality"], _is_causal, path)
    return with_pmids(table, path)


def with_pmids(table: pd.DataFrame, path: File) -> pd.DataFrame:
    """The table with its `pmid` text as numbers, a row for each."""
    pmids = parse_cells(table["pmid"], parse_pmids, path)
    listed = table.assign(pmid=pd.Series(pmids, table.index, dtype=object))
    return listed.explode("pmid").astype({"pmid": "int64"})


def parse_cells(column: "pd.Series[str]", parse: Callable[[str], T], path: File) -> list[T]:
    """Parse each distinct cell once; a ValueError's text completes the message."""
    parsed = {}
    for row, cell in column.drop_duplicates().items():
        try:
            parsed[cell] = parse(cell)
        except ValueError as error:
            raise InputError(f"{path}, row {row}: {column.name} {cell[:60]!r} {error}.") from error
    return [parsed[cell] for cell in column.tolist()]


def _headerless_layout(sheet: Sheet) -> dict[str, Column]:
    """A miRNA, then its disease, then perhaps a PMID: HMDD v2.0, miR2Disease, and bare lists."""
    rows = (row for row in islice(sheet.rows.values(), TITLE_ROWS) if sum(map(bool, row)) > 1)
    first: Sequence[str] = next(rows, [])
    for at, cell in enumerate(first[:-1], 1):
        if _MIRNA.fullmatch(cell):
            layout: dict[str, Column] = {"mirna": at, "disease": at + 1}
            third = [row[at + 1] for row in (first, *rows) if len(row) > at + 1]
            if any(re.search(r"^\D{0,6}\d[\d,. ]{5}", cell) for cell in third):
                layout["pmid"] = at + 2
            return layout
    return {}


def _is_causal(cell: str) -> bool:
    if cell.casefold() not in _YES | _NO:
        raise ValueError("is neither yes nor no")
    return cell.casefold() in _YES
