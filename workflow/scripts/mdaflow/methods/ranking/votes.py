"""Votes: the known pairs that speak for a cell, through related miRNAs or related diseases."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from mdaflow.arrays import Indices, Matrix
from mdaflow.methods.ranking.explain import MIRNA_RELATIONS
from mdaflow.methods.ranking.literature import Literature
from mdaflow.methods.ranking.relations import Relations, hollow, incidence
from mdaflow.similarity.neighbours import compressed


@dataclass(frozen=True, eq=False)
class Vote:
    """The `ballots` of a cell's relatives under one relation, weighted by the `kernel`."""

    relation: str
    kernel: Matrix
    ballots: Matrix
    # A pseudo-count: far fewer votes than this say nothing.
    prior: float = 0.3

    @cached_property
    def observed(self) -> Matrix:
        """The vote in every cell."""
        if self.relation not in MIRNA_RELATIONS:
            return np.asarray(compressed(self.ballots) @ self.kernel.T)
        if np.count_nonzero(self.kernel != 0) < self.kernel.size / 20:
            return np.asarray(compressed(self.kernel) @ self.ballots)
        return np.asarray(self.kernel @ compressed(self.ballots))

    def expected(self, mirna: Indices, disease: Indices) -> Matrix:
        """Return the vote that popularity alone would give in these cells."""
        return self._margins[0][mirna] * self._margins[1][disease]

    def columns(self, mirna: Indices, disease: Indices, muted: bool) -> Iterator[Matrix]:
        """Yield the vote, and its excess over the expected one. A muted vote has no excess."""
        observed, expected = self.observed[mirna, disease], self.expected(mirna, disease)
        vote = np.log1p((np.minimum(observed, expected) if muted else observed) / self.prior)
        yield vote
        yield vote - np.log1p(expected / self.prior)

    @cached_property
    def _margins(self) -> tuple[Matrix, Matrix]:
        mirnas, diseases = self.ballots.sum(axis=1), self.ballots.sum(axis=0)
        total = mirnas.sum() or 1
        if self.relation in MIRNA_RELATIONS:
            return self.kernel @ mirnas, diseases / total
        return mirnas / total, self.kernel @ diseases


def votes_of(reports: Literature, relations: Relations) -> Iterator[Vote]:
    """Yield every vote that these reports cast. A relation may have a sharp and a broad one."""
    pairs, weights = reports.pairs, np.log1p(reports.focus)
    # A disease with few miRNAs says more about each of them.
    specific = weights / np.sqrt(weights.sum(axis=0) + 1)
    for relation, kernel in relations.kernels.items():
        if relation == "twin":
            yield Vote(relation, _agreement(kernel, pairs), pairs)
        elif relation in MIRNA_RELATIONS:
            yield Vote(relation, kernel, pairs)
        else:
            yield Vote(relation, kernel, specific, prior=0.03)
            yield Vote(relation, np.sqrt(kernel), specific, prior=0.03)
    co_reported = _co_reported(reports)
    yield Vote("co-reported", co_reported, pairs, prior=0.03)
    yield Vote("co-reported", np.square(np.square(co_reported)), pairs, prior=0.03)
    profiles = weights / np.sqrt((weights**2).sum(axis=0) + 2)
    yield Vote("disease-profile", hollow(profiles.T @ profiles) ** 2, weights)


def _agreement(twins: Matrix, pairs: Matrix) -> Matrix:
    """For twin loci, the squared share of the column's diseases that the row has too."""
    kernel = np.zeros_like(twins)
    row, column = np.divmod(np.flatnonzero(twins != 0), len(twins))
    both = (pairs[row] * pairs[column]).sum(axis=1)
    kernel[row, column] = ((both + 1) / (pairs[column].sum(axis=1) + 1)) ** 2
    return kernel


def _co_reported(reports: Literature) -> Matrix:
    """The share of the column's papers that also report the row. A screen counts for less."""
    papers = reports.only(reports.cited)
    listed = incidence(papers.mirna, papers.pmid, papers.shape[0])
    together = (sparse.csr_array(listed.multiply(listed.sum(axis=0) ** -0.5)) @ listed.T).toarray()
    return hollow(together / (together.diagonal() + 1))
