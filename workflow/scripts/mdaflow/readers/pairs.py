"""Tables of pairs: a user's own, and HMDD in the layouts of v2, v3 and v4."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.associations import find_matrix, find_unheaded, matrix_pairs
from mdaflow.readers.bare import NO_AXES, Axes, bare_pairs
from mdaflow.readers.cells import read_sheets
from mdaflow.readers.content import DIRECTIONS, check_names
from mdaflow.readers.dates import years_of
from mdaflow.readers.labels import answer, label_position
from mdaflow.readers.layout import Table
from mdaflow.readers.missing import is_missing
from mdaflow.readers.pmids import NO_PMID, parse_pmids
from mdaflow.readers.tables import Column, find_table, missing_columns, positions_of, take_columns
from mdaflow.storage import File

T = TypeVar("T")

# Why a row is dropped that says that its miRNA and disease are not associated.
NOT_A_PAIR = "labelled as no pair"
NO_LABEL = "the label is missing"

_SIDES = ("mirna", "disease")
_EVIDENCE = ("pmid", "category", "causality", "mesh_name")
_YEARS = (1900, 2100)
_MATRICES = (
    " A matrix has names along its top and side, and only 0 and 1 within. One without names needs "
    "`mirna_names` and `disease_names` in the config's `datasets`."
)


def read_pairs(path: File, axes: Axes = NO_AXES) -> pd.DataFrame:
    """Return the rows of a list of pairs, or the ones of a 0/1 matrix, indexed by row number.

    The columns are mirna, disease, pmid, category, causality, mesh_name, dropped (why the row is
    no pair, or ""), file and source (both the name of `path`) and year (of the PMID). Names are as
    written, and a missing one is "". A row that lists several PMIDs comes once for each.

    `axes` name the rows and columns of a file that holds only numbers.
    """
    table = written_pairs(path, _EVIDENCE, {}, axes)
    if table.empty:
        raise InputError(f"{path} has a header but no pairs.")
    table["causality"] = list(map(bool, parse_cells(table["causality"], answer, path)))
    table = with_pmids(table, path)
    # Small numbers may be a user's own for studies, unless most of them are years.
    small = table["pmid"][table["pmid"].between(NO_PMID + 1, 99_999)]
    if 2 * len(years := small[small.between(*_YEARS)]) > len(small):
        raise InputError(
            f"{path}, row {years.index[0]}: pmid {years.iloc[0]} is a year, not a PubMed id. "
            "Give the id, or leave the cell empty."
        )
    return table.assign(year=years_of(table["pmid"]), source=table["file"])


def written_pairs(
    path: File, further: Sequence[str], where: Mapping[str, Column], axes: Axes = NO_AXES
) -> pd.DataFrame:
    """Return mirna, disease, the `further` columns, dropped and file as text, by row number.

    `where` gives the header or position of the columns that are not to be searched for. A further
    column that the file lacks is empty. `axes` are as for `read_pairs`.
    """
    rows = _found(path, further, where, axes)
    dropped = pd.Series("", rows.index, dtype=str)
    if "label" in rows:
        reasons = {True: "", False: NOT_A_PAIR, None: NO_LABEL}
        labels = parse_cells(rows["label"], answer, path)
        dropped = pd.Series([reasons[label] for label in labels], rows.index, dtype=str)
    rows = rows.reindex(columns=[*_SIDES, *further], fill_value="").astype(str)
    for side in _SIDES:
        strays = check_names(rows[side].tolist(), side, path)
        dropped = dropped.mask((dropped == "") & rows[side].isin(strays), rows[side].map(strays))
        rows[side] = rows[side].mask(rows[side].isin(filter(is_missing, rows[side].unique())), "")
    return rows.assign(dropped=dropped, file=Path(path).name)


def with_pmids(table: pd.DataFrame, path: File) -> pd.DataFrame:
    """Return `table`, from the file `path`, with its `pmid` text as numbers, a row for each."""
    pmids = parse_cells(table["pmid"], parse_pmids, path)
    listed = table.assign(pmid=pd.Series(pmids, table.index, dtype=object))
    return listed.explode("pmid").astype({"pmid": "int64"})


def parse_cells(column: "pd.Series[str]", parse: Callable[[str], T], path: File) -> list[T]:
    """Return each cell of `column` as parsed. A ValueError's text completes the message."""
    parsed = {}
    for row, cell in column.drop_duplicates().items():
        try:
            parsed[cell] = parse(cell)
        except ValueError as error:
            raise InputError(f"{path}, row {row}: {column.name} {cell[:60]!r} {error}.") from error
    return [parsed[cell] for cell in column.tolist()]


def _found(
    path: File, further: Sequence[str], where: Mapping[str, Column], axes: Axes
) -> pd.DataFrame:
    wanted = {name: where.get(name, name) for name in (*_SIDES, *further)}
    sheets, needed = read_sheets(path), [wanted[name] for name in dict.fromkeys([*_SIDES, *where])]
    if axes != NO_AXES and (bare := bare_pairs(sheets, path, axes)) is not None:
        return bare
    if table := find_table(sheets, path, needed):
        return _columns(table, positions_of(table, wanted), further)
    if not where.keys() & _SIDES:
        if matrix := find_matrix(sheets, path):
            return matrix_pairs(matrix)
        if unheaded := find_unheaded(sheets, path):
            table, positions = unheaded
            return _columns(table, positions | positions_of(table, wanted), further)
    raise InputError(f"{missing_columns(sheets, path, needed)}{'' if where else _MATRICES}")


def _columns(table: Table, positions: dict[str, int], further: Sequence[str]) -> pd.DataFrame:
    spare = {at: table.holds(at) for at in range(len(table.header)) if at not in positions.values()}
    directions = [at for at, kind in spare.items() if kind == DIRECTIONS]
    if "direction" in further and directions:
        positions.setdefault("direction", directions[0])
    if (label := label_position(table, positions.values())) is not None:
        positions["label"] = label
    return take_columns(table, positions, _SIDES)
