"""Which candidates make a list, in what order, and what is said of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Mask, Matrix
from mdaflow.candidates.catalogue import Catalogue
from mdaflow.data.dataset import Dataset, cells_of
from mdaflow.methods.ranking.explain import sentences
from mdaflow.names.subjects import Kind

Order = Literal["score", "lift"]
# A database or a record, and what qualifies it.
Note = tuple[str, str]
ORDERS: tuple[Order, ...] = ("score", "lift")


def places(scores: Matrix, eligible: Mask) -> Indices:
    """Each eligible cell's place in its column, from 1; 0 for the others. Ties keep grid order."""
    order = _best_first(np.where(eligible, scores, -np.inf))
    ranks = np.empty(order.shape, np.intp)
    np.put_along_axis(ranks, order, np.arange(1, len(scores) + 1), axis=1)
    return ranks.T * eligible


def _best_first(scores: Matrix) -> Indices:
    """A row for each column of `scores`, with its positions from the highest score down."""
    values = np.negative(scores.T, order="C")
    if values.dtype != np.float32:
        return np.argsort(values, kind="stable")
    # Sorting whole numbers is four times faster: each is a value's bits, and then its position.
    bits = values.view(np.int32)
    keys = np.where(bits < 0, -(bits & 0x7FFFFFFF), bits).astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(scores))
    keys.sort()
    return keys & 0xFFFFFFFF


@dataclass(frozen=True, eq=False)
class Lists:
    """The lists of every disease or of every miRNA, or `only` of those at these positions."""

    catalogue: Catalogue
    kind: Kind = "disease"
    only: Sequence[int] | None = None
    include_recorded: bool = False

    def ranks(self, scores: Matrix, cells: pd.DataFrame) -> Indices:
        """The place by `scores` of each of `cells` in its list; 0 if it is in none."""
        lists = pd.Index(self._owners).get_indexer(pd.Index(cells[self.kind]))
        return self._places(scores)[cells[self._other], lists]

    def cells(self, top: int | None, order: Order = "score") -> pd.DataFrame:
        """mirna, disease, rank: list after list, best first."""
        found = self.catalogue
        ranks = self._places(found.scores if order == "score" else found.explanation.lift)
        member, owner = np.nonzero((ranks > 0) & (ranks <= (top or ranks.size)))
        cells = {self.kind: self._owners[owner], self._other: member, "rank": ranks[member, owner]}
        return pd.DataFrame(cells).iloc[np.lexsort((cells["rank"], owner))].reset_index(drop=True)

    def rows(self, top: int | None, order: Order = "score") -> pd.DataFrame:
        """`described`, for the `top` of each list."""
        return self.described(self.cells(top, order))

    def described(self, cells: pd.DataFrame) -> pd.DataFrame:
        """All that is said of these `cells`, with a list or a dict where there are several things.

        `candidates.wording.as_table` turns it into the text that docs/interfaces.md describes.
        """
        found, explanation = self.catalogue, self.catalogue.explanation
        at = mirna, disease = cells["mirna"].to_numpy(), cells["disease"].to_numpy()
        compared = found.methods if self.only is None else {}
        columns = {
            "disease": [found.diseases[position] for position in disease],
            "mirna": [found.mirnas[position] for position in mirna],
            "rank": cells["rank"],
            "score": found.scores[at],
            "lift": explanation.lift[at],
            "ratio": explanation.ratio[at],
            "beyond_popularity": explanation.beyond_popularity[at],
            **{f"rank_{name}": self.ranks(scores, cells) for name, scores in compared.items()},
            "reasons": sentences(explanation, found.evidence, found.mirnas, found.diseases, *at),
            "outside": notes_at(found.outside, ["database", "direction"], cells, found.shape),
            "checked": [bool(found.consulted[position]) for position in disease],
            "arms": [found.arms[position] for position in mirna.tolist()],
            "facts": list(map(found.facts_about, mirna.tolist(), disease.tolist())),
        }
        if self.include_recorded:
            recorded = notes_at(found.recorded, ["recorded_as", "flag"], cells, found.shape)
            columns["recorded"] = recorded
        return pd.DataFrame(columns)

    def _places(self, scores: Matrix) -> Indices:
        """A column for each list."""
        eligible = ~self.catalogue.known if self.include_recorded else self.catalogue.novel
        if self.kind == "mirna":
            # The scores of an unfitted disease compare with no other disease's.
            fitted = np.arange(eligible.shape[1]) < self.catalogue.fitted
            scores, eligible = scores.T, (eligible & fitted).T
        return places(scores[:, self._owners], eligible[:, self._owners])

    @property
    def _owners(self) -> Indices:
        every = range(self.catalogue.shape[self.kind == "disease"])
        return np.array(every if self.only is None else self.only, np.intp)

    @property
    def _other(self) -> Kind:
        return "mirna" if self.kind == "disease" else "disease"


def notes_at(
    notes: pd.DataFrame, columns: list[str], cells: pd.DataFrame, shape: tuple[int, int]
) -> list[list[Note]]:
    """For each of `cells`, two `columns` of every row of `notes` that is about it."""
    wanted = cells_of(cells, shape)
    notes = notes[np.isin(cells_of(notes, shape), wanted)]
    found: dict[int, list[Note]] = {}
    for cell, (what, how) in zip(
        cells_of(notes, shape).tolist(), notes[columns].values, strict=True
    ):
        found.setdefault(cell, []).append((what, how))
    return [found.get(cell, []) for cell in wanted.tolist()]


def every_pair(dataset: Dataset, scores: Matrix) -> pd.DataFrame:
    """A row for each cell of the grid, known or not: disease after disease, best first.

    The names are categorical, because each stands in thousands of rows.
    """
    side, order = dataset.side, _best_first(scores)
    known = np.take_along_axis(dataset.known.T, order, axis=1)
    disease = np.repeat(np.arange(len(side.diseases)), len(side.mirnas))
    return pd.DataFrame(
        {
            "mirna": pd.Categorical(side.mirnas).take(order.ravel()),
            "disease": pd.Categorical(side.diseases).take(disease),
            "score": np.take_along_axis(scores.T, order, axis=1).ravel(),
            "rank": np.tile(np.arange(1, len(side.mirnas) + 1), len(side.diseases)),
            "known": known.ravel(),
            "candidate_rank": (np.cumsum(~known, axis=1) * ~known).ravel(),
        },
        copy=False,
    )
