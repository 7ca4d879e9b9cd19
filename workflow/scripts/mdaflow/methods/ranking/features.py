"""What the model knows of a pair. docs/ranker.md lists the groups."""

from collections.abc import Collection, Iterator

import numpy as np
from scipy import linalg, sparse

from mdaflow.arrays import Indices, Matrix
from mdaflow.methods.ranking.literature import Literature
from mdaflow.methods.ranking.relations import Relations, hollow, incidence
from mdaflow.methods.ranking.votes import votes_of

GROUPS = (
    *("studies", "recency", "partners", "age", "twin", "seed", "cluster", "co-reported"),
    *("mesh", "name", "disease-profile", "factors"),
)
FACTORS = 12


class Features:
    """The features of every cell, from these reports alone, less the groups in `without`.

    Filling `gaps` draws on patterns in the table that tell nothing of what is reported next. There
    the twin loci's vote is also kept from the network, because `Model` adds it as it is.
    """

    def __init__(
        self, reports: Literature, relations: Relations, without: Collection[str], gaps: bool
    ) -> None:
        self.reports, self.relations, self.without, self.gaps = reports, relations, without, gaps
        self.pairs = reports.pairs
        self.degrees = self.pairs.sum(axis=1), self.pairs.sum(axis=0)
        self.votes = [vote for vote in votes_of(reports, relations) if vote.relation not in without]
        self.twins = next((vote for vote in self.votes if gaps and vote.relation == "twin"), None)
        self.traits = [
            np.array([trait for group, trait in traits if group not in without], np.float32)
            for traits in (self._mirna_traits(), self._disease_traits())
        ]
        self.momentum = [self._lately(axis, 3) * ("recency" not in without) for axis in (0, 1)]
        self.grids = [grid for group, grid in self._grids() if group not in without]

    def table(self, mirna: Indices, disease: Indices, muted: str = "") -> Matrix:
        """Return a row for each cell, as if the relation `muted` gave no more than is expected."""
        columns = [grid[mirna, disease] for grid in self.grids]
        for vote in self.votes:
            if vote is not self.twins:
                columns += vote.columns(mirna, disease, vote.relation == muted)
        traits = self.traits[0].take(mirna, axis=1), self.traits[1].take(disease, axis=1)
        return np.vstack([*traits, *columns], dtype=np.float32).T

    def _activity(self, axis: int) -> Iterator[tuple[str, Matrix]]:
        """How much, how closely and how lately each miRNA (axis 0) or disease (1) was studied."""
        reports = self.reports
        share, damped, first = reports.share, reports.damped, reports.first
        yield "degrees", np.log(self.degrees[axis] + 0.5)
        for weights in (damped * first, share * first, share):
            yield "studies", np.log(reports.count(axis, weights) + 0.5)
        new = reports.pair_recency
        for weights in (damped * new**2, damped * new**6, share * new**3, share * new**8):
            yield "recency", np.log(reports.count(axis, weights) + 0.2)
        for power in (3, 10):
            yield "recency", self._lately(axis, power)

        pairs, partners = (self.pairs, self.pairs.T)[axis], self.degrees[1 - axis]
        typical = partners @ np.log(partners + 0.5) / (partners.sum() or 1)
        yield "partners", (pairs @ np.log(partners + 0.5) + typical) / (self.degrees[axis] + 1)
        yield "partners", np.log(pairs @ (partners + 1) ** -0.5 + 0.1)
        # Few new pairs may only mean that the likely partners are used up.
        likely = reports.count(1 - axis, damped * first)
        for weights in (likely, likely**2):
            yield "partners", np.log(1.02 - pairs @ weights / (weights.sum() or 1))

    def _lately(self, axis: int, power: int) -> Matrix:
        """Recent popularity, with the reports that repeat a known pair."""
        reports = self.reports
        weights = reports.share * reports.recency**power
        return np.asarray(np.log(reports.count(axis, weights) + 0.15))

    def _mirna_traits(self) -> Iterator[tuple[str, Matrix]]:
        yield from self._activity(0)
        yield "age", self.relations.accession
        for relation in ("twin", "seed", "cluster"):
            for trait in _neighbourhood(self.relations.kernels[relation], self.degrees[0]):
                yield relation, trait

    def _disease_traits(self) -> Iterator[tuple[str, Matrix]]:
        yield from self._activity(1)
        yield from self.standing()

    def standing(self) -> Iterator[tuple[str, Matrix]]:
        """Yield each sign of a disease's prominence that needs none of its pairs, by group."""
        yield "mesh", self.relations.cancer.astype(float)
        yield from self.relations.disease_traits
        kernel = self.relations.kernels["mesh"]
        for trait in _neighbourhood(kernel, self.degrees[1]):
            yield "mesh", trait
        yield "mesh", (kernel * np.log1p(self.degrees[1])).max(axis=1)

    def _grids(self) -> Iterator[tuple[str, Matrix]]:
        """No single known pair stands for these, so they are never given as reasons."""
        weights = np.log1p(self.reports.focus)
        mirnas, diseases = weights.sum(axis=1) / (weights.sum() or 1), weights.sum(axis=0)

        # How far the miRNA leans to cancers, or away from them, as this disease does.
        cancer = self.relations.cancer
        kinds = np.column_stack([~cancer, cancer]).astype(np.float32)
        leaning = (weights @ kinds + 3) / (np.outer(mirnas, diseases @ kinds) + 3)
        yield "mesh", np.log(leaning).take(cancer.astype(int), axis=1)
        if not self.gaps:
            return

        papers = self.reports.only(self.reports.cited)
        yield "co-reported", np.log(_company(papers) + 1e-3)
        yield "co-reported", np.log1p(10 * _same_papers(papers))

        near, expected = self.relations.kernels["mesh"], np.outer(mirnas, diseases)
        noise = np.sqrt(expected + 0.05)
        residuals = (weights - expected) / noise
        residuals += residuals @ near.T / np.sqrt((near**2).sum(axis=1) + 0.3)
        for approximation in _low_rank(residuals):
            yield "factors", np.arcsinh(approximation / noise)


def _neighbourhood(kernel: Matrix, degrees: Matrix) -> Iterator[Matrix]:
    """How many studied neighbours each miRNA or disease has, and how popular they are."""
    neighbours = kernel @ (degrees > 0)
    yield np.log1p(neighbours)
    yield np.log(kernel @ degrees / (neighbours + 0.01) + 0.5)


def _low_rank(matrix: Matrix) -> Iterator[Matrix]:
    """Its approximations by a few factors, and by FACTORS."""
    # A second to import, which a forecast is spared.
    from sklearn.utils.extmath import randomized_svd

    left, strengths, right = randomized_svd(matrix, FACTORS, n_iter=2, random_state=0)
    for rank in (FACTORS // 3, FACTORS):
        yield (left * strengths)[:, :rank] @ right[:rank]


def _same_papers(papers: Literature) -> Matrix:
    """The papers that name both the miRNA and the disease. A long one counts for less."""
    mirnas = incidence(papers.mirna, papers.pmid, papers.shape[0])
    diseases = incidence(papers.disease, papers.pmid, papers.shape[1])
    weighted = mirnas.multiply((mirnas.sum(axis=0) * diseases.sum(axis=0)) ** -0.5)
    return np.asarray((sparse.csr_array(weighted) @ diseases.T).toarray())


def _company(papers: Literature) -> Matrix:
    """How strongly single papers on the disease list the company that the miRNA usually keeps.

    Each miRNA is ridge-regressed on the others over the papers (EASE; Steck 2019, eq. 8).
    """
    mirnas, diseases = papers.shape
    lists = papers.study * diseases + papers.disease
    listed = incidence(papers.mirna, lists, mirnas)
    gram = (listed @ listed.T).toarray() + 10 * np.eye(mirnas, dtype=np.float32)
    inverse = linalg.inv(gram, assume_a="pos")
    several = np.flatnonzero(listed.sum(axis=0) > 1)
    expected = listed[:, several].T @ hollow(-inverse / inverse.diagonal())
    about = incidence(papers.disease, lists, diseases)[:, several]
    return np.asarray(about @ np.maximum(expected, 0) ** 2).T
