"""Unknown cells that are no discoveries: HMDD holds them already, under another name."""

import pandas as pd

from mdaflow.data.dataset import Dataset, cells_of
from mdaflow.data.references import References
from mdaflow.names.loci import without_locus
from mdaflow.names.lookup import Lookup
from mdaflow.similarity.semantic import ancestors_of

# A cell gets the first of these that applies.
FLAGS = ("same pair", "name without a suffix", "twin locus", "narrower heading")
SAME_PAIR, NO_SUFFIX, TWIN_LOCUS, NARROWER = FLAGS


def pairs_in(account: pd.DataFrame) -> pd.DataFrame:
    """The kept rows of a data set's account: as written, and each disease's identity."""
    return account.loc[account["outcome"] != "dropped", ["mirna", "disease", "to_disease"]]


def recorded_elsewhere(
    dataset: Dataset, references: References, more_pairs: pd.DataFrame | None = None
) -> pd.DataFrame:
    """mirna, disease (positions), flag, recorded_as: a row for each such cell.

    The records are the data set's own pairs and `more_pairs`, from `pairs_in`.
    """
    side = dataset.side
    rows, columns = dataset.known.nonzero()
    own = pd.DataFrame(
        {"mirna": pd.Index(side.mirnas)[rows], "disease": pd.Index(side.diseases)[columns]}
    )
    records = pd.concat([own.assign(to_disease=own["disease"]), more_pairs]).drop_duplicates()
    records = records.rename(columns={"mirna": "as_mirna", "disease": "as_disease"})
    cells = records.merge(_mirnas(records["as_mirna"].unique().tolist(), side.mirnas, references))
    cells = cells.merge(
        _diseases(records["to_disease"].unique().tolist(), side.diseases, references)
    )
    cells = cells[~dataset.known.flat[cells_of(cells, side.shape)]]
    cells = cells.assign(order=cells["order"].mask(cells["steps"] > 0, FLAGS.index(NARROWER)))
    cells = cells.sort_values(["mirna", "disease", "order", "steps", "as_disease", "as_mirna"])
    cells = cells.drop_duplicates(["mirna", "disease"], ignore_index=True)
    return cells[["mirna", "disease"]].assign(
        flag=pd.Index(FLAGS)[cells["order"].to_numpy()],
        recorded_as=cells["as_mirna"] + " with " + cells["as_disease"],
    )


def _mirnas(written: list[str], grid: tuple[str, ...], references: References) -> pd.DataFrame:
    lookup = Lookup(grid, references.mirna_resolver)
    rows = [
        (name, at, FLAGS.index(_relation(name.lower(), grid[at].lower())))
        for name in written
        for at in lookup.all(name)
    ]
    return _table(rows, "as_mirna", "mirna", "order")


def _relation(recorded: str, candidate: str) -> str:
    if recorded == candidate or without_locus(candidate) == candidate:
        return SAME_PAIR
    return NO_SUFFIX if without_locus(recorded) == recorded else TWIN_LOCUS


def _diseases(written: list[str], grid: tuple[str, ...], references: References) -> pd.DataFrame:
    resolver = references.disease_resolver
    lookup = Lookup(grid, resolver)
    ancestors = ancestors_of([resolver.resolve(name).name for name in written], references.trees)
    broader = [(name, name, 0) for name in written] + [
        (written[disease], heading, steps)
        for disease, heading, steps in ancestors[["disease", "heading", "steps"]]
        .to_numpy()
        .tolist()
        if steps
    ]
    rows = [(name, at, steps) for name, heading, steps in broader for at in lookup.all(heading)]
    return _table(rows, "to_disease", "disease", "steps")


def _table(rows: list[tuple[str, int, int]], name: str, *numbers: str) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=[name, *numbers])
    return table.astype({name: str} | dict.fromkeys(numbers, "int64"))
