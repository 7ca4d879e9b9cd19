"""Lists of names, and tables of aliases."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.cells import Sheet, read_lines, read_sheets
from mdaflow.readers.content import DISEASES, MIRNAS, NAMES, TEXT, check_names, kind_of
from mdaflow.readers.headers import header_key, header_keys, is_automatic
from mdaflow.readers.layout import TITLE_ROWS, Table, filled, only_table, table_from, table_under
from mdaflow.readers.missing import is_missing
from mdaflow.readers.tables import read_columns, take_columns
from mdaflow.storage import File

# Not every synonym of `disease` heads a list: `cancer` is one of its names.
_HEADERS = {
    "mirna": set(header_keys("mirna")),
    "disease": {key for key in header_keys("disease") if key != "cancer"},
    "name": {"name", "names"},
}
_ANY_HEADER = set().union(*_HEADERS.values())


class NameList(list[str]):
    """The names of a file, each once. `rows` has them by row number, and `file` names the file."""

    def __init__(self, rows: Mapping[int, str], file: str = "") -> None:
        super().__init__(dict.fromkeys(rows.values()))
        self.rows, self.file = dict(rows), file


def read_names(path: File, side: str = "name") -> NameList:
    """Return the names that `path` lists, one in each row. A comma belongs to the name.

    `side` is `mirna` or `disease` if only such names are wanted. It then picks the column of a
    table that has both.
    """
    tables = [_list_on(sheet, path) for sheet in read_sheets(path)]
    if tables[0].sheet.separator in (",", ";") and not _has_columns(tables[0]):
        tables = [_list_on(read_lines(path), path)]
    columns = [(table, *_best_columns(table, side)) for table in tables]
    best = max(merit for _, merit, _ in columns)
    only_table([table for table, merit, _ in columns if merit == best], path)
    table, _, (at, *others) = next(found for found in columns if found[1] == best)
    for number, row in table.rows.items():
        if any(row[other] for other in others if other < len(row)) or any(row[len(table.header) :]):
            raise InputError(f"{path}, row {number}: several cells. Give one name a line.")
    names = take_columns(table, {side: at}, [side])[side]
    names = names[(names != "") & ~names.map(header_key).isin(_ANY_HEADER)]
    if names.empty:
        raise InputError(f"{path} holds no names.")
    check_names(names.tolist(), side, path)
    return NameList(dict(zip(names.index, names, strict=True)), Path(path).name)


def read_alias_rows(path: File) -> pd.DataFrame:
    """Return the columns alias and name of the table `path`, indexed by row number."""
    rows = read_columns(path, ["alias", "name"])
    check_names(rows["name"].tolist(), "name", path)
    meant: dict[str, str] = {}
    for row, alias, name in rows.itertuples():
        if is_missing(alias) or is_missing(name):
            raise InputError(f"{path}, row {row}: give both an alias and a name.")
        earlier = meant.setdefault(alias.casefold(), name)
        if earlier.casefold() != name.casefold():
            raise InputError(f"{path}, row {row}: {alias!r} already stands for {earlier!r}.")
    return rows.assign(name=[meant[alias.casefold()] for alias in rows["alias"]])


def read_aliases(path: File) -> dict[str, str]:
    """Return the name, of a disease or a miRNA, that each alias of the table `path` stands for."""
    rows = read_alias_rows(path)
    return dict(zip(rows["alias"], rows["name"], strict=True))


def _list_on(sheet: Sheet, path: File) -> Table:
    rows = {n: row for n, row in sheet.rows.items() if not row[0].startswith("# ")}
    if not rows:
        raise InputError(f"{path} holds no names.")
    sheet = Sheet(rows, sheet.separator, sheet.continuations)
    for number, row in islice(rows.items(), TITLE_ROWS):
        if _ANY_HEADER & set(map(header_key, row)) or (number == min(rows) and is_automatic(row)):
            return table_under(number, sheet, path)
        # What stands above a header is a title, but a miRNA is none.
        if MIRNAS in map(kind_of, row):
            break
    return table_from(min(rows), sheet, path)


def _has_columns(table: Table) -> bool:
    """Whether the commas of a text file stand between cells, and not within names."""
    if len(table.header) > 1 and any(table.header):
        return any(filled(row) > 1 for row in table.rows.values())
    kinds = [kind for at in range(len(table.header)) if (kind := table.holds(at))]
    # `46,XX Disorders of Sex Development` has no index, and `Trisomy, 21` no second column.
    even = all(filled(row) > 1 for row in table.rows.values())
    return even and len(kinds) > 1 and not set(kinds) <= {DISEASES, TEXT}


def _best_columns(table: Table, side: str) -> tuple[tuple[bool, ...], list[int]]:
    """How well the likeliest columns of `table` suit a list of `side`, and their positions."""
    recognised = {"mirna": [MIRNAS], "disease": [DISEASES]}.get(side, [MIRNAS, DISEASES])

    def merit(at: int) -> tuple[bool, ...]:
        key, kind = header_key(table.header[at]), table.holds(at)
        headed = key in (_ANY_HEADER if side == "name" else _HEADERS[side] | _HEADERS["name"])
        return headed, kind in recognised, kind in NAMES, kind is not None

    merits = list(map(merit, range(len(table.header))))
    return max(merits), [at for at, found in enumerate(merits) if found == max(merits)]
