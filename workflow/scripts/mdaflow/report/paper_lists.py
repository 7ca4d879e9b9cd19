"""The lists that the papers print in their case studies, beside ours and the known pairs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mdaflow.arrays import Indices, Matrix
from mdaflow.data.dataset import Dataset
from mdaflow.data.references import References
from mdaflow.names.loci import without_locus
from mdaflow.names.lookup import Lookup
from mdaflow.plan.project import ROOT
from mdaflow.report.case_studies import best_candidates
from mdaflow.report.results import where
from mdaflow.storage.tables import read_table


def printed_list(paper: str, disease: str) -> list[str]:
    """The miRNAs that `paper` lists for `disease`, as often as it does. It may print no list."""
    rows = where(read_table(ROOT / "config/quoted_lists.tsv"), paper=paper)
    return list(rows.loc[rows["disease"].str.casefold() == disease.casefold(), "mirna"])


@dataclass(frozen=True, eq=False)
class PrintedList:
    """A paper's `mirnas` for `disease`. They carry no locus suffix."""

    mirnas: list[str]
    disease: str
    references: References

    def known(self, dataset: Dataset) -> float:
        """How many of them are known pairs of `dataset` already."""
        return self._count(dataset, lambda column: np.flatnonzero(dataset.known[:, column]))

    def overlap(self, dataset: Dataset, scores: Matrix) -> float:
        """How many of them are among as many top candidates of `dataset` by `scores`."""
        return self._count(
            dataset,
            lambda at: best_candidates(scores[:, at], ~dataset.known[:, at], len(self.mirnas)),
        )

    def _count(self, dataset: Dataset, rows_of: Callable[[int], Indices]) -> float:
        """It is missing if there is no list, or the data set lacks the disease."""
        side, references = dataset.side, self.references
        columns = Lookup(side.diseases, references.disease_resolver).closest(self.disease)
        if not (self.mirnas and columns):
            return float("nan")
        names = [without_locus(side.mirnas[row]) for row in rows_of(columns[0])]
        lookup = Lookup(names, references.mirna_resolver)
        return sum(bool(lookup.closest(name)) for name in self.mirnas)
