"""From a sheet to a header and the rows under it, with every column kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.cells import Sheet, read_sheets
from mdaflow.readers.content import MIRNAS, NAMES, NUMBERS, holds
from mdaflow.readers.headers import header_key, header_keys, is_header
from mdaflow.storage import File

# How far down a header may stand.
TITLE_ROWS = 50
# How many rows tell what a column holds.
_SAMPLE_ROWS = 500


@dataclass(frozen=True)
class Table:
    """A header, and the rows under it by their numbers in the file.

    A column without a header, such as R's row names, is headed "". Positions count from 0.
    """

    path: File
    sheet: Sheet
    # The number of the header's row, or of the first row if there is no header.
    top: int
    header: list[str]
    rows: dict[int, list[str]]

    def column(self, at: int) -> list[str]:
        """Return the cell of each row at the position `at`."""
        return _column(list(self.rows.values()), at)

    def holds(self, at: int) -> str | None:
        """Return the kind of `content` that the column at the position `at` holds."""
        return holds(_column(list(islice(self.rows.values(), _SAMPLE_ROWS)), at))

    def position(self, column: str) -> int | None:
        """Return the position that is headed `column` or a synonym, or None if there is none."""
        keys = list(map(header_key, self.header))
        best = next((key for key in header_keys(column) if key in keys), None)
        if best is not None and keys.count(best) > 1:
            raise InputError(f"{self.path}, row {self.top}: two columns are headed {column!r}.")
        return None if best is None else keys.index(best)

    def frame(self, positions: Mapping[str, int]) -> pd.DataFrame:
        """Return the columns at `positions` under those names, indexed by row number."""
        columns = {name: self.column(at) for name, at in positions.items()}
        return pd.DataFrame(
            columns, pd.Index(list(self.rows), name="row", dtype="int64"), dtype=str
        )

    def from_names(self) -> "Table":
        """Return the table from its first column of names on, without a margin or an index."""
        start = next((at for at in range(len(self.header)) if self.holds(at) in NAMES), 0)
        rows = {number: row[start:] for number, row in self.rows.items()}
        return replace(self, header=self.header[start:], rows=rows)


def read_table(path: File) -> Table:
    """Return the one table of the file `path`, whatever its columns are.

    Its header is its first row of full width. Titles and cover sheets are passed over.
    """
    return table_of(read_sheets(path), path)


def table_of(sheets: Sequence[Sheet], path: File) -> Table:
    """Return what `read_table` does, from the `sheets` of `path`."""
    tables = [table for sheet in sheets if (table := widest_table(sheet, path))]
    # A cover sheet may have two columns too, but hardly one of numbers.
    numeric = [t for t in tables if NUMBERS in map(t.holds, range(len(t.header)))]
    if table := only_table(numeric or tables, path):
        return table
    raise InputError(f"{path} holds no table: no row has several cells.")


def widest_table(sheet: Sheet, path: File) -> Table | None:
    """Return the table under the first row of `sheet` that has full width, if it has columns."""
    rows = {number: row for number, row in sheet.rows.items() if filled(row) > 1}
    spans = {number: len(trimmed(row)) for number, row in islice(rows.items(), TITLE_ROWS)}
    # R's header is one cell short.
    top = next((number for number, span in spans.items() if span >= max(spans.values()) - 1), None)
    return None if top is None else table_under(top, sheet, path)


def table_under(top: int, sheet: Sheet, path: File) -> Table:
    """Return the table whose header is the row of `sheet` that has the number `top`."""
    header = sheet.rows[top]
    # Joined files repeat their header.
    rows = {number: row for number, row in sheet.rows.items() if number > top and row != header}
    table = Table(path, sheet, top, header, rows)
    return replace(table, header=["", *trimmed(header)]) if _has_row_names(table) else table


def table_from(top: int, sheet: Sheet, path: File) -> Table:
    """Return the table without a header that starts at the row of `sheet` numbered `top`."""
    rows = {number: row for number, row in sheet.rows.items() if number >= top}
    return Table(path, sheet, top, [""] * len(rows[top]), rows)


def only_table(tables: Sequence[Table], path: File) -> Table | None:
    """Return the one of `tables`, each from a sheet of `path`, or None. Several are refused."""
    if len(tables) > 1:
        raise InputError(
            f"{path}: {len(tables)} sheets each hold such a table. "
            "Put the rows to use on one sheet, in a file of its own."
        )
    return next(iter(tables), None)


def filled(row: Sequence[str]) -> int:
    """Return how many cells of `row` hold anything."""
    return len(row) - row.count("")


def trimmed(row: list[str]) -> list[str]:
    """Return `row` without the empty cells at its end."""
    end = len(row)
    while end and not row[end - 1]:
        end -= 1
    return row[:end]


def _column(rows: Sequence[list[str]], at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows]


def _has_row_names(table: Table) -> bool:
    """R writes no header above its row names. Nor do people above a last column of remarks."""
    header = trimmed(table.header)
    rows = [row for row in islice(table.rows.values(), _SAMPLE_ROWS) if filled(row) > 1]
    if (
        not header[0]
        or max(map(len, map(trimmed, rows)), default=0) != len(header) + 1
        or any(len(row) <= len(header) for row in rows)
        or len({row[0] for row in rows}) < len(rows)
    ):
        return False
    for at, cell in enumerate(header):
        if is_header(cell, "mirna") and MIRNAS in (table.holds(at), table.holds(at + 1)):
            return table.holds(at + 1) == MIRNAS
    names_first = is_header(header[0], "mirna", "disease", "alias", "name")
    # In a list, every name may happen to hold a comma.
    one_name = len(header) == 1 and table.sheet.separator == ","
    return table.holds(0) == NUMBERS or not (names_first or one_name)
