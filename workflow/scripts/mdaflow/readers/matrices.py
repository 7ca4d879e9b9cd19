"""Similarity matrices: a user's own, and MISIM."""

import io
import math
import re
import unicodedata
import zipfile
from collections import Counter
from contextlib import suppress

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.errors import InputError
from mdaflow.readers.bare import bare_square
from mdaflow.readers.cells import number, read_bytes, read_sheets, sheets_of
from mdaflow.readers.content import NUMBERS, check_names, kind_of
from mdaflow.readers.headers import header_key, is_automatic
from mdaflow.readers.layout import Table, filled, table_from, table_of, trimmed
from mdaflow.readers.limits import MAX_NAMES, check_size
from mdaflow.readers.lists import NameList
from mdaflow.readers.missing import is_missing
from mdaflow.readers.workbooks import DAMAGED_ZIP
from mdaflow.storage import File

# The margin for rounding, as in a cosine of 1.0000001.
_ROUNDING = 1e-6
_DISTANCE = re.compile(r"dist(ance)?s?\b|dissimilar", re.IGNORECASE)

# Each name, and the number of the row in which it first stands.
Names = dict[str, int]


def read_similarity(
    path: File, listed: NameList | None = None, *, exact: bool = False
) -> pd.DataFrame:
    """Return the similarities of `path` as a symmetric matrix, named on both sides.

    The file is a named square matrix, or a list of two names and a value from 0 to 1. One
    direction of a pair is enough; two that differ are averaged; a pair that is not given is 0.
    `attrs["rows"]` has the number of each name's row in the file.

    A square matrix without names takes those of `listed`. With `exact` its values stay as they are.
    """
    sheets = read_sheets(path)
    if (frame := bare_square(sheets, path, listed)) is None:
        frame = _named(table_of(sheets, path))
    elif exact:
        return frame
    elif (largest := frame.to_numpy().max()) > 1 + _ROUNDING:
        raise InputError(f"{path}: {largest:g} is not a similarity from 0 to 1.")
    given = frame.to_numpy(copy=True).clip(max=1)
    diagonal = given.diagonal()[~np.isnan(given.diagonal())]
    if diagonal.size and diagonal.max() < _ROUNDING:
        raise InputError(
            f"{path} has 0 between each name and itself, as distances do. Give similarities, with "
            "1 or nothing there."
        )
    np.fill_diagonal(given, np.nan)
    # Zeros that fill the other half of a triangle are no values.
    if not (given * given.T > 0).any():
        given[given == 0] = np.nan
    both = np.where(np.isnan(given), given.T, given)
    matrix = np.nan_to_num((both + both.T) / 2)
    np.fill_diagonal(matrix, 1)
    frame.iloc[:] = matrix
    return frame


def read_misim(path: File) -> pd.DataFrame:
    """Return the named matrix of misim.zip at `path`, made symmetric with 1 on the diagonal."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            listed, values = (
                sheets_of(archive.read(member), path)[0].rows.values()
                for member in ("microRNA name.xls", "miRNA similarity matrix.txt")
            )
        names = [row[0].lower() for row in listed]
        rows = [[number(cell) for cell in row if cell] for row in values]
        if {len(rows), *map(len, rows)} != {len(names)}:
            raise ValueError(f"it has {len(names)} names, and its matrix or its list is cut short")
        matrix = np.array(rows)
        np.fill_diagonal(matrix, 1)
        return pd.DataFrame((matrix + matrix.T) / 2, index=names, columns=names)
    except (*DAMAGED_ZIP, KeyError) as error:
        raise InputError(f"{path} is not MISIM's archive of names and a matrix: {error}") from error


def _named(whole: Table) -> pd.DataFrame:
    table = whole.from_names()
    header = trimmed(table.header)
    down = {row[0].casefold() for row in table.rows.values() if filled(row) > 1}
    if len(header) != 3 or down == set(map(str.casefold, header[1:])):
        names, given = _square(table)
    else:
        names, given = _listed(table if _is_header(header) else _with_first_row(whole))
    check_names(list(names), "name", table.path)
    frame = pd.DataFrame(given, index=list(names), columns=list(names))
    frame.attrs["rows"] = list(names.values())
    return frame


def _square(table: Table) -> tuple[Names, Matrix]:
    path, columns = table.path, trimmed(table.header)[1:]
    keys = set(map(str.casefold, columns))
    # A note fills one cell, but so does the first row of a triangle.
    body = {
        at: trimmed(row)
        for at, row in table.rows.items()
        if filled(row) > 1 or (row and row[0].casefold() in keys)
    }
    if not (names := [row[0] for row in body.values()]):
        raise InputError(f"{path} is neither a named square matrix nor a list in three columns.")
    check_size(path, len(names), MAX_NAMES, "names")
    # R turns the punctuation of column names into dots.
    if list(map(header_key, columns)) == list(map(header_key, names)) and "." in "".join(columns):
        columns = names
    down, across = (Counter(map(str.casefold, side)) for side in (names, columns))
    odd = [
        name
        for name in (*names, *columns)
        if (down[name.casefold()], across[name.casefold()]) != (1, 1)
    ]
    if odd:
        raise InputError(
            f"{path}: a square matrix has each name once in its first row and once in its first "
            f"column, which fails for {', '.join(repr(name[:40]) for name in odd[:3])}. "
            "A list has three columns: two names and their similarity."
        )
    given = np.full((len(names), len(names)), np.nan)
    for values, (at, (_, *cells)) in zip(given, body.items(), strict=True):
        if len(cells) > len(names):
            raise InputError(f"{path}, row {at}: {len(cells)} values for {len(names)} names.")
        values[: len(cells)] = [_similarity(cell, at, path) for cell in cells]
    order = pd.Index(list(across)).get_indexer(pd.Index(list(down)))
    return dict(zip(names, body, strict=True)), given[:, order]


def _is_header(row: list[str]) -> bool:
    return is_automatic(row) or kind_of(row[2]) not in (NUMBERS, None)


def _with_first_row(table: Table) -> Table:
    """The list whose first row was taken for a header."""
    return table_from(table.top, table.sheet, table.path).from_names()


def _listed(table: Table) -> tuple[Names, Matrix]:
    path = table.path
    if _DISTANCE.search(header := "".join(table.header[2:])):
        raise InputError(f"{path} lists distances ({header!r}). Give similarities.")
    listed = {at: row for at, row in table.rows.items() if filled(row) > 1}
    if not listed:
        raise InputError(f"{path} has a header but no similarities.")
    first = {name: at for at, row in reversed(listed.items()) for name in row[:2]}
    spelt = {_key(name): name for name in sorted(first, key=lambda name: (_key(name), name))}
    check_size(path, len(spelt), MAX_NAMES, "names")
    order = {key: at for at, key in enumerate(spelt)}
    keys = {name: _key(name) for name in first}
    given = np.full((len(spelt), len(spelt)), np.nan)
    for at, row in listed.items():
        if len(row) < 3 or any(row[3:]) or any(map(is_missing, row[:2])):
            raise InputError(f"{path}, row {at}: give two names and their similarity.")
        pair = order[keys[row[0]]], order[keys[row[1]]]
        value = _similarity(row[2], at, path)
        if not math.isnan(given[pair]) and given[pair] != value:
            raise InputError(f"{path}, row {at}: an earlier row gives this pair another value.")
        given[pair] = value
    return {name: first[name] for name in spelt.values()}, given


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _similarity(cell: str, row: int, path: File) -> float:
    with suppress(ValueError):
        if 0 <= (value := number(cell)) <= 1 + _ROUNDING:
            return min(value, 1)
    if is_missing(cell):
        return math.nan
    raise InputError(f"{path}, row {row}: {cell[:60]!r} is not a similarity from 0 to 1.")
