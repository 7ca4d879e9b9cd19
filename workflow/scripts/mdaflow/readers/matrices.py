"""Similarity matrices: a user's own, and MISIM."""

import io
import math
import re
import zipfile
from collections import Counter
from contextlib import suppress

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.errors import InputError
from mdaflow.readers.cells import DAMAGED_ZIP, read_bytes, read_sheets, sheets_of
from mdaflow.readers.limits import MAX_NAMES, check_size
from mdaflow.storage import File

# What is meant as a value, good or bad, and so is no header.
_VALUE = re.compile(r"[-+.,]?\d|#|(nan?|n/a|-?inf)$", re.IGNORECASE)


def number(cell: str) -> float:
    """A decimal comma is safe to accept: no similarity runs into thousands."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError("is not a number")
    return value


def read_similarity(path: File) -> pd.DataFrame:
    """A square matrix named on both sides, or a list of two names and their similarity.

    Values run from 0 to 1. One direction of a pair is enough; two that differ are averaged; a pair
    that is not given is 0.
    """
    rows = read_sheets(path)[0].rows
    # Titles and notes fill one cell.
    rows = {at: _trimmed(row) for at, row in rows.items() if sum(map(bool, row)) > 1}
    if not rows:
        raise InputError(f"{path} is neither a named square matrix nor a list in three columns.")
    margin = min(next(at for at, cell in enumerate(row) if cell) for row in rows.values())
    rows = {at: row[margin:] for at, row in rows.items()}
    header, *body = rows.values()
    square = len(header) != 3 or {row[0] for row in body} in (set(header), set(header[1:]))
    names, given = _square(rows, path) if square else _listed(rows, path)
    both = np.where(np.isnan(given), given.T, given)
    matrix = np.nan_to_num((both + both.T) / 2)
    np.fill_diagonal(matrix, 1)
    return pd.DataFrame(matrix, index=names, columns=names)


def read_misim(path: File) -> pd.DataFrame:
    """misim.zip, named on both sides, with its slips mended: symmetric, and 1 on the diagonal."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            listed, values = (
                sheets_of(archive.read(member), path)[0].rows.values()
                for member in ("microRNA name.xls", "miRNA similarity matrix.txt")
            )
        names = [row[0].lower() for row in listed]
        matrix = np.array([[number(cell) for cell in row if cell] for row in values])
        np.fill_diagonal(matrix, 1)
        return pd.DataFrame((matrix + matrix.T) / 2, index=names, columns=names)
    except (*DAMAGED_ZIP, KeyError) as error:
        raise InputError(f"{path} is not MISIM's archive of names and a matrix: {error}") from error


def _square(rows: dict[int, list[str]], path: File) -> tuple[list[str], Matrix]:
    (top, header), *body = rows.items()
    names = [row[0] for _, row in body]
    check_size(path, len(names), MAX_NAMES, "names")
    # R writes no corner cell.
    columns = header if header[0] in names and len(header) == len(names) else header[1:]
    down, across = (Counter(map(str.casefold, side)) for side in (names, columns))
    odd = [
        name
        for name in (*names, *columns)
        if (down[name.casefold()], across[name.casefold()]) != (1, 1)
    ]
    if odd:
        raise InputError(
            f"{path}, row {top}: a square matrix has each name once in its first row and once in "
            f"its first column, which fails for {', '.join(repr(name[:40]) for name in odd[:3])}. "
            "A list has three columns: two names and their similarity."
        )
    given = np.full((len(names), len(names)), np.nan)
    for values, (at, (_, *cells)) in zip(given, body, strict=True):
        if len(cells) > len(names):
            raise InputError(f"{path}, row {at}: {len(cells)} values for {len(names)} names.")
        values[: len(cells)] = [_similarity(cell, at, path) if cell else np.nan for cell in cells]
    return names, given[:, pd.Index(list(across)).get_indexer(pd.Index(list(down)))]


def _listed(rows: dict[int, list[str]], path: File) -> tuple[list[str], Matrix]:
    listed = list(rows.items())
    if len(listed) > 1 and not _VALUE.match(listed[0][1][2]):
        del listed[0]
    written = sorted(
        {name for _, row in listed for name in row[:2]}, key=lambda n: (n.casefold(), n)
    )
    spelt = {name.casefold(): name for name in written}
    names = list(spelt.values())
    check_size(path, len(names), MAX_NAMES, "names")
    order = {key: at for at, key in enumerate(spelt)}
    position = {name: order[name.casefold()] for name in written}
    given = np.full((len(names), len(names)), np.nan)
    for at, row in listed:
        if len(row) != 3 or not all(row):
            raise InputError(f"{path}, row {at}: give two names and their similarity.")
        pair, value = (position[row[0]], position[row[1]]), _similarity(row[2], at, path)
        if not math.isnan(given[pair]) and given[pair] != value:
            raise InputError(f"{path}, row {at}: an earlier row gives this pair another value.")
        given[pair] = value
    return names, given


def _similarity(cell: str, row: int, path: File) -> float:
    with suppress(ValueError):
        # The margin admits rounding, as in a cosine of 1.0000001.
        if 0 <= (value := number(cell)) <= 1 + 1e-6:
            return min(value, 1)
    raise InputError(f"{path}, row {row}: {cell[:60]!r} is not a similarity from 0 to 1.")


def _trimmed(row: list[str]) -> list[str]:
    return row[: max(at for at, cell in enumerate(row, 1) if cell)]
