"""What the model knows of a pair. docs/ranker.md lists the groups."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse
from sklearn.utils.extmath import randomized_svd

from mdaflow.arrays import Indices, Matrix
from mdaflow.methods.ranking.explain import MIRNA_RELATIONS
from mdaflow.methods.ranking.literature import Literature
from mdaflow.methods.ranking.relations import Relations, hollow, incidence

GROUPS = (
    *("studies", "recency", "partners", "age", "twin", "seed", "cluster", "co-reported"),
    *("mesh", "phenotype", "name", "disease-profile", "factors"),
)
FACTORS = 12


@dataclass(frozen=True, eq=False)
class Vote:
    """The known pairs that speak for each cell through one relation."""

    relation: str
    kernel: Matrix
    ballots: Matrix
    # A pseudo-count: far fewer votes than this say nothing.
    prior: float = 0.3

    @cached_property
    def observed(self) -> Matrix:
        ballots = sparse.csr_array(self.ballots)
        if self.relation in MIRNA_RELATIONS:
            return np.asarray(self.kernel @ ballots)
        return np.asarray(ballots @ self.kernel.T)

    @cached_property
    def margins(self) -> tuple[Matrix, Matrix]:
        """Their outer product is the vote that popularity alone would give."""
        mirnas, diseases = self.ballots.sum(axis=1), self.ballots.sum(axis=0)
        total = mirnas.sum() or 1
        if self.relation in MIRNA_RELATIONS:
            return self.kernel @ mirnas, diseases / total
        return mirnas / total, self.kernel @ diseases

    def columns(self, mirna: Indices, disease: Indices, muted: bool) -> Iterator[Matrix]:
        """The vote, and its excess over the expected one."""
        observed = self.observed[mirna, disease]
        expected = self.margins[0][mirna] * self.margins[1][disease]
        vote = np.log1p((np.minimum(observed, expected / 2) if muted else observed) / self.prior)
        yield vote
        yield vote - np.log1p(expected / self.prior)


class Features:
    """The features of every cell, from these reports alone."""

    def __init__(self, reports: Literature, relations: Relations, without: Collection[str]) -> None:
        self.reports, self.relations, self.without = reports, relations, without
        self.pairs = reports.pairs
        self.weights = np.log1p(reports.focus)
        self.degrees = self.pairs.sum(axis=1), self.pairs.sum(axis=0)
        self.co_reported = _co_reported(reports)
        self.votes = [vote for vote in self._votes() if vote.relation not in without]
        self.traits = [
            np.array([trait for group, trait in traits if group not in without], np.float32).T
            for traits in (self._mirna_traits(), self._disease_traits())
        ]
        self.grids = [grid for group, grid in self._grids() if group not in without]

    def table(self, mirna: Indices, disease: Indices, muted: str = "") -> Matrix:
        """A row for each cell, as if the relation `muted` gave at most half its expected vote."""
        columns = [grid[mirna, disease] for grid in self.grids]
        for vote in self.votes:
            columns += vote.columns(mirna, disease, vote.relation == muted)
        return np.column_stack([self.traits[0][mirna], self.traits[1][disease], *columns])

    def _votes(self) -> Iterator[Vote]:
        kernels, weights = self.relations.kernels, self.weights
        # A disease with few miRNAs says more about each of them.
        specific = weights / np.sqrt(weights.sum(axis=0) + 1)
        for relation, kernel in kernels.items():
            if relation in ("mesh", "disease-extra"):
                yield Vote(relation, kernel, specific, prior=0.03)
                yield Vote(relation, np.sqrt(kernel), specific, prior=0.03)
            else:
                yield Vote(relation, kernel, self.pairs)
        yield Vote("co-reported", self.co_reported, self.pairs, prior=0.03)
        yield Vote("co-reported", self.co_reported**4, self.pairs, prior=0.03)
        profiles = weights / np.sqrt((weights**2).sum(axis=0) + 2)
        yield Vote("disease-profile", hollow(profiles.T @ profiles) ** 2, weights)

    def _activity(self, axis: int) -> Iterator[tuple[str, Matrix]]:
        """How much, how closely and how lately each miRNA (axis 0) or disease (1) was studied."""
        reports = self.reports
        share, recency, first = reports.share, reports.recency, reports.first

        def count(weights: Matrix, prior: float) -> Matrix:
            owner = (reports.mirna, reports.disease)[axis]
            return np.asarray(np.log(np.bincount(owner, weights, reports.shape[axis]) + prior))

        yield "degrees", np.log(self.degrees[axis] + 0.5)
        yield "studies", count(share, 0.5)
        yield "studies", count(share * first, 0.5)
        yield "recency", count(share * recency**3, 0.15)
        yield "recency", count(share * recency**10, 0.15)
        yield "recency", count(np.sqrt(share) * first * recency**6, 0.15)
        pairs, partners = (self.pairs, self.pairs.T)[axis], self.degrees[1 - axis]
        typical = partners @ np.log(partners + 0.5) / (partners.sum() or 1)
        yield "partners", (pairs @ np.log(partners + 0.5) + typical) / (self.degrees[axis] + 1)
        yield "partners", np.log(pairs @ (partners + 1) ** -0.5 + 0.1)

    def _mirna_traits(self) -> Iterator[tuple[str, Matrix]]:
        yield from self._activity(0)
        yield "age", self.relations.accession
        for relation in ("twin", "seed", "cluster"):
            for trait in _neighbourhood(self.relations.kernels[relation], self.degrees[0]):
                yield relation, trait

    def _disease_traits(self) -> Iterator[tuple[str, Matrix]]:
        yield from self._activity(1)
        yield "mesh", self.relations.cancer.astype(float)
        yield from self.relations.disease_traits
        kernel = self.relations.kernels["mesh"]
        for trait in _neighbourhood(kernel, self.degrees[1]):
            yield "mesh", trait
        yield "mesh", (kernel * np.log1p(self.degrees[1])).max(axis=1)

    def _grids(self) -> Iterator[tuple[str, Matrix]]:
        """Patterns that no single known pair stands for, so they are never given as reasons."""
        kernels, weights = self.relations.kernels, self.weights
        mirnas, diseases = weights.sum(axis=1) / (weights.sum() or 1), weights.sum(axis=0)

        yield "co-reported", np.log(_company(self.reports) + 1e-3)

        # How far the miRNA leans to cancers, or away from them, as this disease does.
        cancer = self.relations.cancer
        kinds = np.column_stack([~cancer, cancer]).astype(np.float32)
        leaning = (weights @ kinds + 3) / (np.outer(mirnas, diseases @ kinds) + 3)
        yield "mesh", np.log(leaning)[:, cancer.astype(int)]

        # Two steps away: related miRNAs in related diseases.
        near = kernels["mesh"]
        kin = self.co_reported + kernels["twin"] + 0.3 * kernels["seed"]
        borrowed = sparse.csr_array(weights) @ near.T
        expected = np.outer(kin @ mirnas, near @ diseases)
        yield "factors", np.log((kin @ borrowed + 0.3) / (expected + 0.3))

        expected = np.outer(mirnas, diseases)
        noise = np.sqrt(expected + 0.05)
        residuals = (weights - expected) / noise
        residuals += residuals @ near.T / np.sqrt((near**2).sum(axis=1) + 0.3)
        left, strengths, right = randomized_svd(residuals, FACTORS, n_iter=2, random_state=0)
        for rank in (FACTORS // 3, FACTORS):
            yield "factors", np.arcsinh((left * strengths)[:, :rank] @ right[:rank] / noise)


def _neighbourhood(kernel: Matrix, degrees: Matrix) -> Iterator[Matrix]:
    """How many studied neighbours each miRNA or disease has, and how popular they are."""
    neighbours = kernel @ (degrees > 0)
    yield np.log1p(neighbours)
    yield np.log(kernel @ degrees / (neighbours + 0.01) + 0.5)


def _co_reported(reports: Literature) -> Matrix:
    """The share of the column's studies that also report the row. A screen counts for less."""
    studies = incidence(reports.mirna, reports.study, reports.shape[0])
    together = (
        sparse.csr_array(studies.multiply(studies.sum(axis=0) ** -0.5)) @ studies.T
    ).toarray()
    return hollow(together / (together.diagonal() + 1))


def _company(reports: Literature) -> Matrix:
    """How strongly single studies of the disease list the company that the miRNA usually keeps.

    Each miRNA is ridge-regressed on the others over the studies (EASE; Steck 2019, eq. 8).
    """
    mirnas, diseases = reports.shape
    lists = reports.study * diseases + reports.disease
    listed = incidence(reports.mirna, lists, mirnas)
    gram = (listed @ listed.T).toarray() + 10 * np.eye(mirnas, dtype=np.float32)
    inverse = linalg.inv(gram, assume_a="pos")
    several = np.flatnonzero(listed.sum(axis=0) > 1)
    expected = listed[:, several].T @ hollow(-inverse / inverse.diagonal())
    about = incidence(reports.disease, lists, diseases)[:, several]
    return np.asarray(about @ np.maximum(expected, 0) ** 2).T
