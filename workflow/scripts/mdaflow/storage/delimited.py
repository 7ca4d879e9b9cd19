"""A table as lines of text, several times faster than pandas writes them."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# A spreadsheet would run such a cell as a formula; a leading apostrophe keeps it text.
# A negative number is none, so it stays a number even in a column of text.
_FORMULA = re.compile(r"(?='*[=+\-@\t\r])(?![-+](?:[\d.,]+(?:[eE][-+]?\d+)?|Inf)\Z)")
_GUARDED = re.compile(r"^'(?='*[=+\-@\t\r])")
_CELLS_A_BLOCK = 100_000


def blocks_of(table: pd.DataFrame, separator: str, digits: int) -> Iterator[str]:
    """Yield the header of `table`, and then its lines, a block at a time.

    Floats get `digits` significant digits, and a missing value is an empty cell.
    """
    width, columns = table.shape[1], [column for _, column in table.items()]
    # A line with nothing on it would be read as no row.
    empty = '""' * (width == 1)
    yield separator.join(cell_text(name, separator) or empty for name in table.columns) + "\n"
    if table.empty:
        return

    # Each block is one format string, which Python fills with the floats in a single call.
    formats: list[str] = []
    codes = np.empty((width, len(table)), np.int32)
    for at, column in enumerate(columns):
        codes[at], texts = _formats(column, separator, digits)
        codes[at] += len(formats) + 1
        end = "\n" if at == width - 1 else separator
        formats += [(text or empty) + end for text in ("", *texts)]
    choices, step = np.array(formats, object), _CELLS_A_BLOCK // width + 1
    floats = [column.to_numpy(na_value=np.nan) for column in columns if column.dtype.kind == "f"]
    for start in range(0, len(table), step):
        rows = slice(start, start + step)
        block = "".join(choices.take(codes[:, rows].T.ravel()).tolist())
        numbers = np.array([column[rows] for column in floats], float).T
        yield block % tuple(numbers[~np.isnan(numbers)].tolist())


def cell_text(cell: object, separator: str = "\t") -> str:
    """Return `cell` as it stands between `separator`s: never a formula, and quoted if need be."""
    text = "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else str(cell)
    if separator in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def unguarded(text: str) -> str:
    """Return `text` without the apostrophe that `cell_text` puts before a formula."""
    return _GUARDED.sub("", text)


def _formats(
    column: "pd.Series[Any]", separator: str, digits: int
) -> tuple[NDArray[np.integer], list[str]]:
    """Each cell's place among the column's different formats, or -1 if it is missing; and those."""
    if column.dtype.kind == "f":
        return np.where(column.isna(), -1, 0), [f"%.{digits}g"]
    if column.dtype == object:
        # Among objects, 1, 1.0 and True would count as one value.
        codes, values = np.where(column.isna(), -1, np.arange(len(column))), column.tolist()
    elif isinstance(column.dtype, pd.CategoricalDtype):
        codes, values = column.cat.codes.to_numpy(), column.cat.categories.tolist()
    else:
        codes, different = column.factorize()
        values = different.tolist()
    return codes, [cell_text(value, separator).replace("%", "%%") for value in values]
