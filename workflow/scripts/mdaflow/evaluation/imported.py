"""Take back the score files of a method that ran outside mdaflow."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Matrix
from mdaflow.data.dataset import Side, cells_of
from mdaflow.errors import InputError
from mdaflow.evaluation.export import split_name
from mdaflow.evaluation.outcomes import Scorer
from mdaflow.evaluation.protocols import Split
from mdaflow.readers.cells import read_sheets
from mdaflow.readers.matrices import number
from mdaflow.readers.pairs import parse_cells
from mdaflow.readers.tables import find_columns

_COLUMNS = ("mirna", "disease", "score")


def imported(folder: Path) -> Scorer:
    """Each split's scores are in the file of `folder` that has the split's name."""

    def scorer(split: Split) -> dict[str, Matrix]:
        name = split_name(split)
        files = sorted(folder.glob(f"{name}.*"))
        if len(files) > 1:
            raise InputError(f"{' and '.join(map(str, files))} both hold split {name}. Keep one.")
        if not files:
            stale = next(folder.glob(f"{name.partition('-')[0]}-*"), None)
            raise InputError(
                f"{folder / name}.tsv is missing"
                + (f": {stale.name} was made for other data or another seed" if stale else "")
                + ". Run `snakemake export`, and score each split that it writes."
            )
        return {"train-only": read_scores(files[0], split)}

    return scorer


def read_scores(path: Path, split: Split) -> Matrix:
    """A score is needed for every cell that the split ranks."""
    side, table = split.dataset.side, _listed(path)
    placed = pd.DataFrame(
        {
            "mirna": _positions(table["mirna"], side.mirnas, path),
            "disease": _positions(table["disease"], side.diseases, path),
        }
    )
    cells = cells_of(placed, side.shape)
    if (again := np.flatnonzero(pd.Index(cells).duplicated())).size:
        row, pair = table.index[again[0]], _pair(cells[again[0]], side)
        raise InputError(f"{path}, row {row}: a second score for {pair}.")
    scores = np.full(side.shape, np.nan)
    scores.flat[cells] = parse_cells(table["score"], number, path)
    if (missing := np.flatnonzero(np.isnan(scores) & (split.test | split.candidates))).size:
        raise InputError(
            f"{path} has no score for {len(missing):,} pairs, such as {_pair(missing[0], side)}. "
            "Score every pair that is not in the training rows."
        )
    return np.where(np.isnan(scores), 0.0, scores)


def _listed(path: Path) -> pd.DataFrame:
    """mirna, disease, score, by row number: from those columns, or from a named matrix."""
    sheets = read_sheets(path)
    if (table := find_columns(sheets, path, _COLUMNS, (), {})) is not None:
        return table
    body = {row: cells for row, cells in sheets[0].rows.items() if sum(map(bool, cells)) > 1}
    if len(body) < 2:
        raise InputError(f"{path} needs the columns mirna, disease and score, or a named matrix.")
    header = body.pop(min(body))
    width = len(body[min(body)]) - 1
    for row, cells in body.items():
        if len(cells) - 1 != width or width > len(header):
            raise InputError(f"{path}, row {row}: {len(cells)} cells do not fit the header.")
    # R leaves out the corner cell.
    rows = [
        (row, mirna, disease, score)
        for row, (mirna, *scores) in body.items()
        for disease, score in zip(header[-width:], scores, strict=True)
    ]
    return pd.DataFrame(rows, columns=["row", *_COLUMNS]).set_index("row")


def _positions(written: "pd.Series[str]", names: Sequence[str], path: Path) -> Indices:
    # The export puts an apostrophe before a name that a spreadsheet would run.
    places = {spelling: i for i, name in enumerate(names) for spelling in (f"'{name}", name)}
    any_case = {name.casefold(): i for name, i in places.items()}

    def place(name: str) -> int:
        if (found := places.get(name, any_case.get(name.casefold()))) is None:
            raise ValueError(f"is not in the exported {written.name}s.tsv")
        return found

    return np.array(parse_cells(written, place, path), np.intp)


def _pair(cell: int, side: Side) -> str:
    mirna, disease = divmod(cell, len(side.diseases))
    return f"{side.mirnas[mirna]} and {side.diseases[disease]}"
