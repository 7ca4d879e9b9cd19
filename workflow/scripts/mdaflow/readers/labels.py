"""Cells that say yes or no, and the column that says which rows are pairs."""

import re
from collections.abc import Collection

from mdaflow.errors import InputError
from mdaflow.readers.headers import header_key, is_automatic, is_header
from mdaflow.readers.layout import Table
from mdaflow.readers.missing import is_missing

_YES = re.compile(r"\+?1([.,]0*)?(e\+0+)?|y|yes|t|true|pos(itive)?|known|associated|causal")
_NO = re.compile(
    r"(0|-1)([.,]0*)?(e\+0+)?|n|no|f|false|neg(ative)?|unspecified|new"
    r"|(no[nt]|un)[- ]?(associated|causal)"
)
# What R and pandas head the cells of a melted table with.
_COUNT = re.compile(r"value|freq|count|n")
# Such a header marks the label only above yes and no: `class` and `value` have other uses.
_MAYBE_LABEL = re.compile(
    r"(is|has|true|ground|known)?(known|assoc|associat(ed|ion)|relat(ed|ion)|link(ed)?|interaction"
    r"|pair|edge|truth|positive)|.*label|y|ytrue|class|target|weight|score|status|" + _COUNT.pattern
)


def answer(cell: str) -> bool | None:
    """Return whether `cell` says yes, or None if it has no value. Raises ValueError."""
    if is_missing(cell):
        return None
    if not (_YES.fullmatch(cell.casefold()) or _NO.fullmatch(cell.casefold())):
        raise ValueError("is neither yes nor no")
    return bool(_YES.fullmatch(cell.casefold()))


def label_position(table: Table, taken: Collection[int]) -> int | None:
    """Return the position of the column that says which rows of `table` are pairs, or None.

    The positions `taken` have another use. A table that may or may not be labelled is refused, and
    so is a list of candidates.
    """
    if (at := table.position("label")) is not None:
        return at
    headers = {
        at: header
        for at, header in enumerate(table.header)
        if at not in taken and not is_header(header, "causality", "direction")
    }
    if {"rank", "score"} <= set(map(header_key, headers.values())):
        raise InputError(
            f"{table.path} has a rank and a score, so it lists candidates and not known pairs. "
            "To use rows as known pairs, mark them with 1 in a column `label`."
        )
    # The index of two rows is 0 and 1 too, but it stands before the names.
    further = [at for at in headers if headers[at] or (at > min(taken) and table.holds(at))]
    binary = [at for at in further if _has_zeros(table.column(at), headers[at])]
    labels = [
        at
        for at in binary
        if is_automatic([headers[at]]) or _MAYBE_LABEL.fullmatch(header_key(headers[at]))
    ]
    if len(labels) > 1 or (binary and not labels and len(further) == 1):
        at = (labels or binary)[0]
        raise InputError(
            f"{table.path}: column {at + 1} ({headers[at]!r}) may say which rows are pairs. "
            "Head it `label` if it does, and remove it if it does not."
        )
    return next(iter(labels), None)


def _has_zeros(cells: list[str], header: str) -> bool:
    """Whether some cells say no, and the others yes or a count."""
    if _COUNT.fullmatch(header_key(header)) and "0" in cells and all(map(str.isdecimal, cells)):
        return True
    try:
        return False in set(map(answer, set(cells)))
    except ValueError:
        return False
