"""Pairs in a file that has no columns headed `mirna` and `disease`: its content shows them."""

import re
from collections.abc import Sequence

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.cells import Sheet
from mdaflow.readers.content import ANSWERS, DISEASES, MIRNAS, NAMES, NUMBERS, TEXT, holds, kind_of
from mdaflow.readers.headers import is_automatic, is_header
from mdaflow.readers.labels import answer
from mdaflow.readers.layout import Table, filled, only_table, table_from, table_under, widest_table
from mdaflow.storage import File

_PMID = re.compile(r"\D{0,6}(\d{6}|\d\d?([,. ']\d{3}){2}|\d[.,]\d+e\+?0?[67])", re.IGNORECASE)
_SIDES = {"mirna": MIRNAS, "disease": DISEASES}


def find_matrix(sheets: Sequence[Sheet], path: File) -> Table | None:
    """Return the table of `sheets` that has names along its top and side, and numbers within."""
    tables = (table.from_names() for sheet in sheets if (table := widest_table(sheet, path)))
    return only_table(list(filter(_is_matrix, tables)), path)


def matrix_pairs(table: Table) -> pd.DataFrame:
    """Return mirna, disease and label for each 1 of the matrix `table`, indexed by row number.

    A row or column without a 1 comes once, labelled 0, so that the account lists its name.
    """
    across, found = table.header[1:], []
    for number, (name, *cells) in ((n, row or [""]) for n, row in table.rows.items()):
        try:
            ones = {cell for cell in set(cells) if answer(cell)}
        except ValueError:
            raise InputError(
                f"{table.path} needs the columns 'mirna' and 'disease', or to be a matrix of 0 "
                f"and 1, but row {number} has other values: {', '.join(cells[:8])[:80]}."
            ) from None
        if any(cells[len(across) :]):
            raise InputError(f"{table.path}, row {number}: more values than the header has names.")
        pairs = [(number, name, across[at], "1") for at, cell in enumerate(cells) if cell in ones]
        found += pairs or [(number, name, "", "0")]
    paired = {other for _, _, other, _ in found}
    unpaired = [(table.top, "", other, "0") for other in across if other and other not in paired]
    rows = pd.DataFrame([*unpaired, *found], columns=["row", *_sides(table), "label"])
    return rows.set_index("row")


def find_unheaded(sheets: Sequence[Sheet], path: File) -> tuple[Table, dict[str, int]] | None:
    """Return the table of `sheets` whose miRNAs have no header, and its columns' positions.

    HMDD v2.0, miR2Disease and bare lists have no header at all. Row names have none either.
    """
    table = only_table([t for sheet in sheets if (t := _unheaded(sheet, path))], path)
    if not table:
        return None
    kinds = [table.holds(at) for at in range(len(table.header))]
    mirna = kinds.index(MIRNAS)
    if (disease := table.position("disease")) is None:
        disease = _disease_position(kinds, mirna)
    positions = {"mirna": mirna, "disease": disease}
    after = max(mirna, disease) + 1
    if is_automatic(table.header) and any(map(_PMID.match, table.column(after))):
        positions["pmid"] = after
    return table, positions


def _disease_position(kinds: list[str | None], mirna: int) -> int:
    """Diseases beside the miRNAs; else the text after them; else any diseases, or any text."""
    beside = [at for at in (mirna + 1, mirna - 1) if 0 <= at < len(kinds)]
    anywhere = range(len(kinds))
    places = ((beside, DISEASES), (beside[:1], TEXT), (anywhere, DISEASES), (anywhere, TEXT))
    # Failing that, the content check says what the neighbouring column holds.
    return next((at for among, kind in places for at in among if kinds[at] == kind), beside[0])


def _unheaded(sheet: Sheet, path: File) -> Table | None:
    for number, row in sheet.rows.items():
        if filled(row) > 1 and MIRNAS in map(kind_of, row):
            table = table_from(number, sheet, path)
        elif is_automatic(row) or any(is_header(cell, "disease") for cell in row[:2]):
            table = table_under(number, sheet, path)
        elif filled(row) > 1:
            # This is a header, and it says something else.
            return None
        else:
            continue
        unheaded = (at for at, header in enumerate(table.header) if is_automatic([header]))
        return table if len(table.header) > 1 and MIRNAS in map(table.holds, unheaded) else None
    return None


def _is_matrix(table: Table) -> bool:
    across = table.header[1:]
    within = {table.holds(at) for at in range(1, len(table.header))} - {None}
    return (
        table.holds(0) in NAMES
        # A lone column of zeros and ones may be anything.
        and holds(across) in (NAMES if filled(across) > 1 else _SIDES.values())
        and not is_automatic(across)
        and not any(is_header(cell, "label", "pmid", "score", "causality") for cell in across)
        and bool(within)
        and within <= {NUMBERS, ANSWERS}
    )


def _sides(table: Table) -> list[str]:
    """What the rows are, then what the columns are."""
    corner, down, across = table.header[0], table.holds(0), holds(table.header[1:])
    for rows, columns in (("mirna", "disease"), ("disease", "mirna")):
        if down == _SIDES[rows] or across == _SIDES[columns]:
            return [rows, columns]
    for rows, columns in (("mirna", "disease"), ("disease", "mirna")):
        if is_header(corner, rows):
            return [rows, columns]
    raise InputError(
        f"{table.path}: the names do not show which side of the matrix has the miRNAs. Write "
        "`mirna` or `disease` above the first column."
    )
