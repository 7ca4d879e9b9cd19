"""From a fit's scores to its reasons, and to what they say beyond popularity."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from mdaflow.arrays import Indices, Mask, Matrix
from mdaflow.methods.ranking.explain import (
    CLOSE_IN_MESH,
    LEAST_GAIN,
    MIRNA_RELATIONS,
    NO_REASON,
    REASONS_A_PAIR,
    RELATIONS,
    lift_and_ratio,
)
from mdaflow.methods.ranking.features import Features
from mdaflow.methods.ranking.literature import NARROW_STUDY
from mdaflow.methods.ranking.relations import incidence
from mdaflow.methods.ranking.votes import Vote

# The kernel's value from which a relative is close enough to be named; by default, any above 0.
CLOSE = {"mesh": CLOSE_IN_MESH**2, "co-reported": 0.15, "mirna-extra": 0.25, "disease-extra": 0.25}
FEWEST_SHARED_PAPERS = 3
# Later pairs bear out only part of a raw ratio; docs/ranker.md has the table.
RATIO_POWER = 0.6
SCALING_ROUNDS = 20


def popularity_of(rates: Matrix, cells: Mask) -> Matrix:
    """Return the product of a miRNA's and a disease's factor that has the margins of `rates`.

    It is found by iterative proportional fitting over `cells`. Other cells keep a trace of weight,
    for the sake of a line with none.
    """
    counted = np.where(cells, 1, 1e-6)
    weighted = (rates + 1e-12) * counted
    row_totals, column_totals = weighted.sum(axis=1), weighted.sum(axis=0)
    diseases = np.ones(rates.shape[1])
    for _ in range(SCALING_ROUNDS):
        mirnas = row_totals / (counted @ diseases)
        diseases = column_totals / (mirnas @ counted)
    return np.outer(mirnas, diseases)


def beyond_popularity(scores: Matrix, unknown: Mask) -> tuple[Matrix, Matrix]:
    """Return `Explanation.lift` and `Explanation.ratio`, with popularity fitted to `unknown`."""
    rates = np.exp(scores - scores.max(), dtype=float)
    expected = popularity_of(rates, unknown)
    return lift_and_ratio((rates / expected) ** RATIO_POWER, expected)


def strongest_reasons(
    features: Features, gain: Callable[[str, Indices], Matrix]
) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
    """Return `Explanation.relation` and `Explanation.witness`.

    `gain(relation, cells)` says how much of these cells' scores is owed to the relation's excess
    vote. It is asked only about the few cells that have a witness.
    """
    shape = features.pairs.shape
    relation = np.full((REASONS_A_PAIR, shape[0] * shape[1]), NO_REASON, np.int8)
    witness = np.zeros(relation.shape, np.int16)
    offers = [np.empty((4, 0))]
    for name, cells, witnesses in _witnessed(features):
        code = np.full(len(cells), list(RELATIONS).index(name))
        offers.append(np.array([cells, code, witnesses, gain(name, cells)]))
    table = np.hstack(offers)
    table = table[:, table[3] >= LEAST_GAIN]
    cells, code, witnesses = table[:3, np.lexsort((-table[3], table[0]))].astype(np.intp)
    layer = np.arange(len(cells)) - np.searchsorted(cells, cells)
    kept = layer < REASONS_A_PAIR
    relation[layer[kept], cells[kept]] = code[kept]
    witness[layer[kept], cells[kept]] = witnesses[kept]
    return relation.reshape(-1, *shape), witness.reshape(-1, *shape)


def _witnessed(features: Features) -> Iterator[tuple[str, Indices, NDArray[np.int32]]]:
    """Each relation, the cells where it has a witness and an excess vote, and those witnesses."""
    for name in RELATIONS:
        if vote := next((vote for vote in features.votes if vote.relation == name), None):
            witnesses = _witnesses(vote, _links(vote, features), features.reports.sound)
            mirna, disease = np.nonzero(witnesses != NO_REASON)
            excess = vote.observed[mirna, disease] > vote.expected(mirna, disease)
            mirna, disease = mirna[excess], disease[excess]
            yield name, mirna * witnesses.shape[1] + disease, witnesses[mirna, disease]


def _links(vote: Vote, features: Features) -> Matrix:
    """The vote's kernel, less the relatives that are too remote to mean anything to a reader."""
    close = vote.kernel >= CLOSE.get(vote.relation, 0)
    if vote.relation == "mesh":
        # MeSH files an organ's tumours beside its other diseases.
        close &= np.equal.outer(features.relations.cancer, features.relations.cancer)
    if vote.relation == "co-reported":
        reports = features.reports
        papers = reports.only(reports.cited & (reports.study_size <= NARROW_STUDY))
        listed = incidence(papers.mirna, papers.pmid, papers.shape[0])
        close &= (listed @ listed.T).toarray() >= FEWEST_SHARED_PAPERS
    return vote.kernel * close


def _witnesses(vote: Vote, links: Matrix, sound: Mask) -> NDArray[np.int32]:
    """For each cell, the linked miRNA or disease whose sound pair adds most to the vote."""
    by_mirna = vote.relation in MIRNA_RELATIONS
    ballots = (vote.ballots * sound).T if by_mirna else vote.ballots * sound
    spoken_for = np.ascontiguousarray(links.T)
    witnesses = np.full(ballots.shape, NO_REASON, np.int32)
    for line, cast in zip(witnesses, ballots, strict=True):
        if len(known := np.flatnonzero(cast)):
            votes = spoken_for[known] * cast[known, None]
            reached = np.flatnonzero(votes.any(axis=0))
            line[reached] = known[votes[:, reached].argmax(axis=0)]
    return witnesses.T if by_mirna else witnesses
