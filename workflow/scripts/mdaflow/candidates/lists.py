"""Which candidates make a list, in what order, and what is said of each."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Mask, Matrix
from mdaflow.candidates.catalogue import Catalogue
from mdaflow.data.dataset import cells_of, pair_mask
from mdaflow.methods.ranking.explain import sentences

Kind = Literal["disease", "mirna"]
Order = Literal["score", "lift"]
ORDERS: tuple[Order, ...] = ("score", "lift")
UNCONFIRMED, NOT_CHECKED = "unconfirmed", "not checked"


def ranks_of(scores: Matrix, eligible: Mask) -> Indices:
    """Each eligible cell's place in its column, from 1; 0 for the others. Ties keep grid order."""
    order = np.argsort(np.where(eligible, -scores, np.inf), axis=0, kind="stable")
    ranks = np.empty(scores.shape, np.intp)
    np.put_along_axis(ranks, order, np.arange(1, len(scores) + 1)[:, None], axis=0)
    return ranks * eligible


@dataclass(frozen=True, eq=False)
class Lists:
    """The lists of every disease or of every miRNA, or of the one at position `only`."""

    catalogue: Catalogue
    kind: Kind = "disease"
    only: int | None = None
    include_recorded: bool = False

    def ranks(self, scores: Matrix) -> Indices:
        """miRNAs by diseases: each pair's place in its list; 0 if it is in none."""
        eligible = ~self.catalogue.known if self.include_recorded else self.catalogue.novel
        owners = slice(None) if self.only is None else [self.only]
        ranks = np.zeros(scores.shape, np.intp)
        place = ranks
        if self.kind == "mirna":  # transposed, a miRNA's list is a column as a disease's is
            place, scores, eligible = ranks.T, scores.T, eligible.T
        place[:, owners] = ranks_of(scores[:, owners], eligible[:, owners])
        return ranks

    def cells(self, top: int | None, order: Order = "score") -> pd.DataFrame:
        """mirna, disease, rank: list after list, best first."""
        found = self.catalogue
        ranks = self.ranks(found.scores if order == "score" else found.explanation.lift)
        mirna, disease = np.nonzero((ranks > 0) & (ranks <= (top or ranks.size)))
        rank = ranks[mirna, disease]
        turn = np.lexsort((rank, disease if self.kind == "disease" else mirna))
        return pd.DataFrame({"mirna": mirna[turn], "disease": disease[turn], "rank": rank[turn]})

    def table(self, top: int | None, order: Order = "score") -> pd.DataFrame:
        """The lists as people read them. docs/interfaces.md explains each column."""
        found, cells = self.catalogue, self.cells(top, order)
        explanation = found.explanation
        at = mirna, disease = cells["mirna"].to_numpy(), cells["disease"].to_numpy()
        reported = texts_at(found.outside, cells, found.shape)
        columns = {
            "disease": [found.diseases[position] for position in disease],
            "mirna": [found.mirnas[position] for position in mirna],
            "rank": cells["rank"],
            "score": found.scores[at],
            "lift": explanation.lift[at],
            "fold": explanation.ratio[at],
            "beyond_popularity": explanation.beyond_popularity[at],
            **{f"rank_{name}": self.ranks(scores)[at] for name, scores in found.methods.items()},
            "reasons": list(
                map(
                    "; ".join,
                    sentences(explanation, found.evidence, found.mirnas, found.diseases, *at),
                )
            ),
            "outside_evidence": [
                text or (UNCONFIRMED if found.consulted[position] else NOT_CHECKED)
                for text, position in zip(reported, disease, strict=True)
            ],
            **_arms(found.matures, mirna),
        }
        if self.include_recorded:
            columns["already_recorded"] = texts_at(found.recorded, cells, found.shape)
        return pd.DataFrame(columns)


def outside_notes(catalogue: Catalogue) -> list[str]:
    """For each disease, how little a report may mean: some databases list most miRNAs."""
    reported = pair_mask(catalogue.outside, catalogue.shape) & catalogue.novel
    shares = reported.sum(axis=0) / np.maximum(catalogue.novel.sum(axis=0), 1)
    return [
        f"Outside evidence ({', '.join(databases)}) exists for {share:.0%} of all this disease's "
        f"candidates. {catalogue.outside_caveat}".strip()
        if databases
        else "No outside database covers this disease."
        for databases, share in zip(catalogue.consulted, shares, strict=True)
    ]


def texts_at(notes: pd.DataFrame, cells: pd.DataFrame, shape: tuple[int, int]) -> list[str]:
    texts = dict(zip(cells_of(notes, shape).tolist(), notes["text"].tolist(), strict=True))
    return [texts.get(cell, "") for cell in cells_of(cells, shape).tolist()]


def arms_by_mirna(matures: pd.DataFrame) -> dict[int, list[tuple[str, str, str]]]:
    """Each miRNA's mature arms as (name, accession, sequence)."""
    arms: dict[int, list[tuple[str, str, str]]] = {}
    columns = (matures[name].tolist() for name in ("mirna", "mature", "accession", "sequence"))
    for mirna, name, accession, sequence in sorted(set(zip(*columns, strict=True))):
        arms.setdefault(mirna, []).append((name, accession, sequence))
    return arms


def _arms(matures: pd.DataFrame, mirnas: Indices) -> dict[str, list[str]]:
    arms = arms_by_mirna(matures)
    return {
        column: ["; ".join(arm[part] for arm in arms.get(mirna, ())) for mirna in mirnas.tolist()]
        for part, column in enumerate(("matures", "accessions", "sequences"))
    }
