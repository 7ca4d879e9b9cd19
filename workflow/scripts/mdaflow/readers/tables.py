"""Find the wanted columns of a table, by header or by position."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.cells import Sheet, read_sheets
from mdaflow.readers.headers import is_header
from mdaflow.readers.layout import TITLE_ROWS, Table, filled, only_table, table_from, table_under
from mdaflow.storage import File

# A header's text, or a position counted from 1.
Column = str | int


def read_columns(
    path: File,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    where: Mapping[str, Column] | None = None,
) -> pd.DataFrame:
    """Return text columns of a CSV, TSV or Excel file, indexed by each row's number in the file.

    A column is found by its name or a synonym, unless `where` gives its header or position. With
    positions alone the file has no header. An optional column that the file lacks is left out.
    """
    wanted = {name: (where or {}).get(name, name) for name in (*required, *optional)}
    sheets, needed = read_sheets(path), [wanted[name] for name in required]
    if not (table := find_table(sheets, path, needed)):
        raise missing_columns(sheets, path, needed)
    return take_columns(table, positions_of(table, wanted), required)


def find_table(sheets: Sequence[Sheet], path: File, columns: Sequence[Column]) -> Table | None:
    """Return the table that has all `columns`, if one of the `sheets` of `path` holds it."""
    return only_table([t for sheet in sheets if (t := _table_with(columns, sheet, path))], path)


def positions_of(table: Table, wanted: Mapping[str, Column]) -> dict[str, int]:
    """Return, under its name, the position from 0 of each `wanted` column that `table` has."""
    found = {
        name: column - 1 if isinstance(column, int) else table.position(column)
        for name, column in wanted.items()
    }
    return {name: at for name, at in found.items() if at is not None}


def take_columns(
    table: Table, positions: Mapping[str, int], required: Collection[str]
) -> pd.DataFrame:
    """Return the columns of `table` at `positions`, unless a comma split a `required` cell."""
    _check_one_header(table)
    if table.sheet.separator == ",":
        _check_commas(table, {positions[name] for name in required})
    return table.frame(positions)


def missing_columns(sheets: Sequence[Sheet], path: File, columns: Sequence[Column]) -> InputError:
    """Return the error for a file whose `sheets` lack `columns`. It shows what they have."""
    rows = (row for sheet in sheets for row in islice(sheet.rows.items(), TITLE_ROWS))
    number, cells = max(rows, key=lambda row: filled(row[1]))
    return InputError(
        f"{path} needs the columns {', '.join(map(repr, columns))}, but row {number} has "
        f"{', '.join(repr(cell[:40]) for cell in cells[:12] if cell)}."
    )


def _table_with(columns: Sequence[Column], sheet: Sheet, path: File) -> Table | None:
    headers = [column for column in columns if isinstance(column, str)]
    places = [column - 1 for column in columns if isinstance(column, int)]
    for number, row in islice(sheet.rows.items(), TITLE_ROWS):
        if not all(0 <= at < len(row) and (headers or row[at]) for at in places):
            continue
        if all(any(is_header(cell, header) for cell in row) for header in headers):
            return (table_under if headers else table_from)(number, sheet, path)
    return None


def _check_one_header(table: Table) -> None:
    """Joined files may repeat their header, but their columns must stay in place."""
    cells = sorted(table.header)
    for number, row in table.rows.items():
        if row[0] in cells and sorted(row) == cells:
            raise InputError(f"{table.path}, row {number}: a second header, in another order.")


def _check_commas(table: Table, required: set[int]) -> None:
    """An unquoted `Carcinoma, Hepatocellular` would otherwise be read as `Carcinoma`."""
    width = len(table.header)
    usual = max(width, min((len(r) for r in table.rows.values() if filled(r) > 1), default=0))
    # Where the second half of a name would go unnoticed.
    spare = {at + 1 for at in required} - required
    advice = "Put quotation marks around a name that holds a comma."
    for number, row in table.rows.items():
        if any(row[width:]):
            raise InputError(
                f"{table.path}, row {number}: {len(row)} cells, but the table has {width} "
                f"columns. {advice}"
            )
        for at in spare:
            suspect = len(row) > usual or (number, at) in table.sheet.continuations
            if suspect and row[at][:1].isalpha():
                raise InputError(
                    f"{table.path}, row {number}: {f'{row[at - 1]}, {row[at]}'[:80]!r} may be "
                    f"one name or two cells. {advice}"
                )
