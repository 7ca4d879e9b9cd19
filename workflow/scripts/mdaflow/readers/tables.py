"""Users' tables, as people really save them: the one place that finds their columns."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.cells import Sheet, read_sheets
from mdaflow.storage import File

# A header's text, or a position counted from 1.
Column = str | int

# How far down a header may stand.
TITLE_ROWS = 50
# Other headers for a column, best first, compared without case, spaces or punctuation.
SYNONYMS = {
    "mirna": "mir microrna mirnaname mirname micrornaname mirnaid mirid micrornaid mirnas "
    "micrornas maturemirna",
    "disease": "diseasename diseases diseaseterm disorder condition phenotype cancertype cancer",
    "pmid": "pubmedid pubmed pmids pubmedids referencespmid referencepmid",
    "category": "code evidencecode evidencecategory",
    "causality": "causal",
    "mesh_name": "meshheading meshterm",
    "score": "scores prediction predictedscore probability",
}


def read_columns(
    path: File,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    where: Mapping[str, Column] | None = None,
) -> pd.DataFrame:
    """Text columns of a CSV, TSV or Excel file, indexed by each row's number in the file.

    A column is found by its name or a synonym, unless `where` gives its header or position. With
    positions alone the file has no header. An optional column that the file lacks is left out.
    """
    sheets = read_sheets(path)
    table = find_columns(sheets, path, required, optional, where or {})
    if table is None:
        raise missing_columns(sheets, path, [(where or {}).get(name, name) for name in required])
    return table


def find_columns(
    sheets: Sequence[Sheet],
    path: File,
    required: Sequence[str],
    optional: Sequence[str],
    where: Mapping[str, Column],
) -> pd.DataFrame | None:
    wanted = {name: where.get(name, name) for name in (*required, *optional)}
    found = {}
    for number, sheet in enumerate(sheets, 1):
        if (table := _table(sheet, path, wanted, required)) is not None:
            found[number] = table
    if len(found) > 1:
        raise InputError(
            f"{path}: sheets {' and '.join(map(str, found))} each hold such a table. "
            "Put the rows to use on one sheet, in a file of its own."
        )
    return next(iter(found.values()), None)


def missing_columns(sheets: Sequence[Sheet], path: File, columns: Sequence[Column]) -> InputError:
    rows = islice(sheets[0].rows.items(), TITLE_ROWS)
    number, cells = max(rows, key=lambda row: sum(map(bool, row[1])))
    return InputError(
        f"{path} needs the columns {', '.join(map(repr, columns))}, but row {number} has "
        f"{', '.join(repr(cell[:40]) for cell in cells[:12] if cell)}."
    )


def header_key(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold())


def header_keys(column: str) -> list[str]:
    return [header_key(column), *SYNONYMS.get(column, "").split()]


def _table(
    sheet: Sheet, path: File, wanted: Mapping[str, Column], required: Sequence[str]
) -> pd.DataFrame | None:
    headerless = all(isinstance(wanted[name], int) for name in required)
    for number, cells in islice(sheet.rows.items(), TITLE_ROWS):
        keys = [] if headerless else [header_key(cell) for cell in cells]
        matches = {name: _positions(column, keys, cells) for name, column in wanted.items()}
        if not all(matches[name] for name in required):
            continue
        if headerless and not all(cells[matches[name][0]] for name in required):
            continue
        for name, positions in matches.items():
            if len(positions) > 1:
                raise InputError(f"{path}, row {number}: two columns are headed {name!r}.")
        # Joined files repeat their header.
        body = {
            n: row for n, row in sheet.rows.items() if n >= number and (headerless or row != cells)
        }
        if sheet.separator == ",":
            _check_widths(body, len(cells), path)
        columns = {
            name: [row[at] if at < len(row) else "" for row in body.values()]
            for name, positions in matches.items()
            for at in positions
        }
        return pd.DataFrame(columns, pd.Index(list(body), name="row", dtype="int64"), dtype=str)
    return None


def _positions(column: Column, keys: list[str], cells: list[str]) -> list[int]:
    if isinstance(column, int):
        return [column - 1] if 1 <= column <= len(cells) else []
    best = next((key for key in header_keys(column) if key in keys), None)
    return [at for at, key in enumerate(keys) if key == best]


def _check_widths(rows: Mapping[int, list[str]], width: int, path: File) -> None:
    """An unquoted `Carcinoma, Hepatocellular` would otherwise be read as `Carcinoma`."""
    for number, row in rows.items():
        if any(row[width:]):
            raise InputError(
                f"{path}, row {number}: {len(row)} cells, but the table has {width} columns. "
                "Put quotation marks around a name that holds a comma."
            )
