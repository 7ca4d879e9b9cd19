"""The field's files: matrices that hold only numbers, with their names in lists beside them."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mdaflow.arrays import Mask
from mdaflow.errors import InputError
from mdaflow.readers.cells import Sheet, number
from mdaflow.readers.content import NAMES, NOUNS, holds
from mdaflow.readers.headers import is_automatic
from mdaflow.readers.layout import TITLE_ROWS, filled, trimmed
from mdaflow.readers.lists import NameList, read_names
from mdaflow.readers.missing import is_missing
from mdaflow.storage import File


@dataclass(frozen=True)
class Axes:
    """The lists that name a matrix's rows and columns, a name for each, in their order."""

    mirnas: NameList | None = None
    diseases: NameList | None = None

    @classmethod
    def read(cls, mirnas: File | None, diseases: File | None, *, distinct: bool) -> "Axes":
        """From their files. With `distinct`, a name that comes again is numbered: `Glioma (2)`."""
        files = zip((mirnas, diseases), NOUNS, strict=True)
        lists = [read_names(file, side) if file else None for file, side in files]
        return cls(*(_numbered(names) if names and distinct else names for names in lists))

    def of(self, side: str) -> NameList | None:
        """The list of the `side`, `mirna` or `disease`, if there is one."""
        return self.mirnas if side == "mirna" else self.diseases

    def names(self, side: str) -> list[str]:
        """The name of each row or column of the `side`, with any that come twice."""
        return list(listed.rows.values()) if (listed := self.of(side)) else []


NO_AXES = Axes()


def bare_pairs(sheets: Sequence[Sheet], path: File, axes: Axes) -> pd.DataFrame | None:
    """Return mirna, disease and label by row number, or None if the `sheets` of `path` hold names.

    They hold a matrix of 0 and 1, either way round, or a row for each pair with the number of its
    miRNA and that of its disease. A name without a pair comes once, labelled 0, for the account.
    """
    if (values := _numbers(sheets, path)) is None:
        return None
    mirnas, diseases = (np.array(axes.names(side), object) for side in NOUNS)
    shape = len(mirnas), len(diseases)
    if not all(shape):
        raise InputError(f"{path} holds no names: give both `mirna_names` and `disease_names`.")
    if (matrix := _sized(values, shape)) is not None:
        if shape[0] == shape[1]:
            warnings.warn(f"{path} is square: its rows are taken for the miRNAs.", stacklevel=2)
        mirna, disease = np.nonzero(_ones(matrix, path))
        rows = matrix.index[mirna]
    elif (matrix := _sized(values, shape[::-1])) is not None:
        disease, mirna = np.nonzero(_ones(matrix, path))
        rows = matrix.index[disease]
    elif values.shape[1] == 2 and 2 not in shape:
        (mirna, disease), rows = _positions(values, shape, path).T, values.index
    else:
        raise _misfit(values, path, axes.mirnas, axes.diseases)
    parts = [pd.DataFrame({"mirna": mirnas[mirna], "disease": diseases[disease]}, rows)]
    for side, paired in zip(NOUNS, (mirna, disease), strict=True):
        listed = pd.Series(getattr(axes.of(side), "rows", {}))
        parts.append(listed.drop(listed.index[np.unique(paired)]).to_frame(side).assign(label="0"))
    return pd.concat(parts).fillna({"mirna": "", "disease": "", "label": "1"}).rename_axis("row")


def bare_square(sheets: Sequence[Sheet], path: File, names: NameList | None) -> pd.DataFrame | None:
    """Return the similarities in the `sheets` of `path` under `names`, or None if they hold names.

    `attrs["rows"]` has the number of each name's row in the file.
    """
    if (values := _numbers(sheets, path)) is None:
        return None
    if not names:
        raise InputError(
            f"{path} holds numbers and no names. Write the names along its top and side, or give "
            "their list as `mirna_names` or `disease_names` in the config's `datasets`."
        )
    listed = list(names.rows.values())
    if (matrix := _sized(values, (len(listed), len(listed)))) is None:
        raise _misfit(values, path, names)
    _require(matrix, matrix.to_numpy() >= 0, "is negative, so it is no similarity", path)
    frame = pd.DataFrame(matrix.to_numpy(), listed, listed)
    frame.attrs["rows"] = matrix.index.tolist()
    return frame


def unnumbered(names: Sequence[str]) -> list[str]:
    """Return `names` without the numbers that `Axes.read` gives to those that come again."""
    plain, listed = [re.sub(r" \(\d+\)$", "", name) for name in names], set(names)
    return [short if short in listed else name for short, name in zip(plain, names, strict=True)]


def _numbered(names: NameList) -> NameList:
    seen: Counter[str] = Counter()
    rows = {}
    for row, name in names.rows.items():
        seen[name] += 1
        rows[row] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return NameList(rows, names.file)


def _numbers(sheets: Sequence[Sheet], path: File) -> pd.DataFrame | None:
    """The one table of numbers, by row number, less its titles and a header of text."""
    tables = [rows for sheet in sheets if _is_bare(rows := _cells(sheet))]
    if not tables:
        return None
    if len(tables) > 1:
        raise InputError(f"{path}: {len(tables)} sheets hold numbers. Give each a file of its own.")
    (rows,) = tables
    if holds(rows[top := min(rows)]) in NAMES or not rows[top][0]:
        header = rows.pop(top)
        if len(header) > 2 and not all(is_automatic([cell]) or cell.isdecimal() for cell in header):
            raise InputError(f"{path}, row {top}: give names on both sides of a matrix, or none.")
    width, parsed = Counter(map(len, rows.values())).most_common(1)[0][0], []
    for at, row in rows.items():
        if len(row) != width:
            raise InputError(f"{path}, row {at}: {len(row)} values, where most rows have {width}.")
        try:
            parsed.append(list(map(number, row)))
        except ValueError:
            cell = next(cell for cell in row if not _is_number(cell))
            raise InputError(f"{path}, row {at}: {cell[:60]!r} is not a number.") from None
    return pd.DataFrame(parsed, list(rows))


def _cells(sheet: Sheet) -> dict[int, list[str]]:
    """NumPy and MATLAB put spaces between numbers. Text above or below the table is a note."""
    rows = {
        at: trimmed(row) if filled(row) > 1 else "".join(row).split()
        for at, row in sheet.rows.items()
    }
    table = [
        at
        for at, (first, *_) in rows.items()
        if filled(sheet.rows[at]) > 1 or _is_number(first) or is_missing(first)
    ]
    rows = {at: row for at, row in rows.items() if table and table[0] <= at <= table[-1]}
    margin = min(
        (next(i for i, cell in enumerate(row) if cell) for row in rows.values()), default=0
    )
    return {at: row[margin:] for at, row in rows.items()}


def _is_bare(rows: dict[int, list[str]]) -> bool:
    """Names would stand in the first columns, or after an index."""
    body = list(rows.values())[1:TITLE_ROWS]
    return bool(body) and not any(
        holds(row[at] for row in body if at < len(row)) in NAMES for at in range(3)
    )


def _is_number(cell: str) -> bool:
    try:
        number(cell)
    except ValueError:
        return False
    return True


def _sized(values: pd.DataFrame, shape: tuple[int, int]) -> pd.DataFrame | None:
    """`values` in this shape, if need be without the counts that pandas and R write around them."""

    def counts(line: "pd.Series[float]") -> bool:
        return line.iloc[0] in (0, 1) and bool((line.diff().iloc[1:] == 1).all())

    if len(values) == shape[0] + 1 and counts(values.iloc[0]):
        values = values.iloc[1:]
    if values.shape[1] == shape[1] + 1 and counts(values.iloc[:, 0]):
        values = values.iloc[:, 1:]
    return values if values.shape == shape else None


def _ones(matrix: pd.DataFrame, path: File) -> Mask:
    _require(matrix, np.isin(matrix, (0, 1)), "is neither 0 nor 1", path)
    return np.asarray(matrix == 1)


def _positions(values: pd.DataFrame, shape: tuple[int, int], path: File) -> np.ndarray:
    """A 0 shows that the numbers count from 0, and a last name's number that they count from 1."""
    numbers = values.to_numpy()
    first = 0 if (numbers == 0).any() else 1
    fitting = (numbers % 1 == 0) & (numbers >= first) & (numbers - first < shape)
    among = f"{shape[0]} miRNAs, in the first column, and {shape[1]} diseases"
    _require(values, fitting, f"is not a number from {first} for one of {among}", path)
    if first and not (numbers == shape).any():
        raise InputError(f"{path} does not show whether it counts from 0 or 1. Give a matrix.")
    return numbers.astype(np.intp) - first


def _require(values: pd.DataFrame, fine: Mask, problem: str, path: File) -> None:
    for row, column in np.argwhere(~fine)[:1]:
        value = values.to_numpy()[row, column]
        raise InputError(f"{path}, row {values.index[row]}: {value:g} {problem}.")


def _misfit(values: pd.DataFrame, path: File, *lists: NameList | None) -> InputError:
    counted = " and ".join(f"{names.file} has {len(names.rows)} names" for names in lists if names)
    return InputError(f"{path} has {len(values)} rows of {values.shape[1]} numbers, but {counted}.")
