"""The evidence as reports: one study's word on one pair."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Mask, Matrix
from mdaflow.readers.pmids import NO_PMID


@dataclass(frozen=True, eq=False)
class Literature:
    """Reports, oldest first. One without a PMID counts as the oldest, and as a study of its own."""

    shape: tuple[int, int]
    mirna: Indices
    disease: Indices
    pmid: Indices

    @classmethod
    def of(cls, evidence: pd.DataFrame, shape: tuple[int, int]) -> "Literature":
        reports = np.unique(evidence[["pmid", "mirna", "disease"]].to_numpy(np.intp), axis=0)
        pmid, mirna, disease = reports.T
        return cls(shape, mirna, disease, pmid)

    def only(self, kept: Mask) -> "Literature":
        return Literature(self.shape, self.mirna[kept], self.disease[kept], self.pmid[kept])

    def grid(self, weights: Matrix | Mask) -> Matrix:
        """The sum of the reports' weights in each cell."""
        sums = np.zeros(self.shape, np.float32)
        np.add.at(sums, (self.mirna, self.disease), weights.astype(np.float32))
        return sums

    @cached_property
    def pairs(self) -> Matrix:
        return self.grid(self.first)

    @cached_property
    def first(self) -> Mask:
        """Whether a report is its pair's first."""
        return np.asarray(~pd.Index(self.mirna * self.shape[1] + self.disease).duplicated())

    @cached_property
    def study(self) -> Indices:
        starts = (np.diff(self.pmid, prepend=-1) != 0) | (self.pmid == NO_PMID)
        return np.asarray(starts.cumsum() - 1)

    @cached_property
    def share(self) -> Matrix:
        """A study has one vote, so a report from a screen of 50 miRNAs is worth a fiftieth."""
        return 1 / np.bincount(self.study)[self.study]

    @cached_property
    def focus(self) -> Matrix:
        """Each pair's studies, counted by their shares."""
        return self.grid(self.share)

    @cached_property
    def recency(self) -> Matrix:
        """The percentile of each report's PMID."""
        return pd.Series(self.pmid).rank(pct=True).to_numpy(float)
