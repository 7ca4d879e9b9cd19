"""A table of outside evidence: pairs, and how each miRNA's expression changes."""

import re
from collections.abc import Mapping

import pandas as pd

from mdaflow.readers.missing import is_missing
from mdaflow.readers.pairs import written_pairs
from mdaflow.readers.tables import Column
from mdaflow.storage import File

NO_CHANGE = "reports no change"
UNCLEAR = "the direction is not understood"

_UP = r"(?<![a-z])(up|over|increase|high|elevate|induce|gain)|↑|^\+"
_DOWN = r"(?<![a-z])(down|under|decrease|low|reduce|repress|suppress|loss)|↓|^[-\u2212]"
_UNSTATED = r"(not |un)(stated|specified|reported|available|given|known)"
_UNCHANGED = (
    r"\b(no|not|non|none|neither|ns|n\.s)\b|un(changed|altered|affected|regulated)|(in|non)signif"
    r"|^(normal|same|stable|similar|equal|nc|=)$|^[-+]?0+([.,]0*)?$|no(change|tsig)"
)
# A change whose way is not given. A number without a sign may be a ratio or its logarithm.
_CHANGED = r"(dys|de)-?regulat|differential|altered|changed|aberrant|abnormal|[\d.,]+$"


def read_outside_rows(path: File, where: Mapping[str, Column]) -> pd.DataFrame:
    """Return mirna, disease, direction, dropped and file for each row of `path`, by row number.

    `where` may give the header or position of the first three. `direction` is up, down, both or
    "". `dropped` says why a row confirms nothing, or is "".
    """
    rows = written_pairs(path, ["direction"], where)
    cells = set(rows["direction"])
    # Without a plus beside it, a dash is an empty cell.
    meanings = {cell: _meaning("" if cell == "-" and "+" not in cells else cell) for cell in cells}
    meant = rows["direction"].map(meanings)
    void = meant.isin([NO_CHANGE, UNCLEAR])
    return rows.assign(
        direction=meant.mask(void, ""),
        dropped=rows["dropped"].mask(void & (rows["dropped"] == ""), meant),
    )


def _meaning(cell: str) -> str:
    """A direction, or else why the row confirms nothing."""
    text = cell.casefold().replace("_", " ").removeprefix("'")
    if re.fullmatch(_UNSTATED, text):
        return ""
    if re.search(_UNCHANGED, text):
        return NO_CHANGE
    if text != "-" and is_missing(text):
        return ""
    up, down = re.search(_UP, text), re.search(_DOWN, text)
    if text == "both" or (up and down):
        return "both"
    return "up" if up else "down" if down else "" if re.match(_CHANGED, text) else UNCLEAR
