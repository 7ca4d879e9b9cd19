"""From a fit's scores to its reasons, and to what they say beyond popularity."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mdaflow.arrays import Mask, Matrix
from mdaflow.methods.ranking.explain import MIRNA_RELATIONS, NO_REASON, REASONS_A_PAIR, RELATIONS
from mdaflow.methods.ranking.features import Vote

# A relation is a reason if muting it lowers the rate by about a twentieth.
LEAST_GAIN = 0.05
# Later pairs bear out only part of a raw ratio; docs/ranker.md has the table.
RATIO_POWER, LARGEST_RATIO = 0.6, 4.0
SCALING_ROUNDS = 20


def popularity_of(rates: Matrix, cells: Mask) -> Matrix:
    """The product of a miRNA's and a disease's factor with the same margins over these cells.

    By iterative proportional fitting. Other cells keep a trace of weight, for a line with none.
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
    """`Explanation.lift` and `.ratio`."""
    rates = np.exp(scores - scores.max(), dtype=float)
    expected = popularity_of(rates, unknown)
    ratio = (rates / expected) ** RATIO_POWER
    lift = (ratio - 1) * np.sqrt(expected / expected.mean())
    return lift.astype(np.float32), np.minimum(ratio, LARGEST_RATIO).astype(np.float32)


def strongest_reasons(
    gains: Mapping[str, Matrix], votes: Sequence[Vote]
) -> tuple[NDArray[np.int8], NDArray[np.int32], Matrix]:
    """`Explanation.relation`, `.witness` and `.gain`, from what each relation adds to a score."""
    first_votes = {vote.relation: vote for vote in reversed(votes)}
    witnesses = np.array([_witnesses(first_votes[relation]) for relation in gains])
    stacked = np.where(witnesses == NO_REASON, 0, np.array(list(gains.values()), np.float32))
    order = np.argsort(-stacked, axis=0, kind="stable")[:REASONS_A_PAIR]
    gain = np.take_along_axis(stacked, order, 0)
    codes = np.array([list(RELATIONS).index(relation) for relation in gains], np.int8)
    given = gain >= LEAST_GAIN
    return (
        np.where(given, codes[order], NO_REASON).astype(np.int8),
        np.take_along_axis(witnesses, order, 0) * given,
        gain * given,
    )


def _witnesses(vote: Vote) -> NDArray[np.int32]:
    """For each cell, the miRNA or disease whose known pair adds most to the vote's excess."""
    by_mirna = vote.relation in MIRNA_RELATIONS
    ballots = vote.ballots.T if by_mirna else vote.ballots
    expected = np.outer(ballots.sum(axis=1), ballots.sum(axis=0)) / (ballots.sum() or 1)
    excess = np.maximum(ballots - expected, 0)
    witnesses = np.full(ballots.shape, NO_REASON, np.int32)
    for line, cast in zip(witnesses, excess, strict=True):
        if len(known := np.flatnonzero(cast)):
            votes = vote.kernel[:, known] * cast[known]
            line[:] = np.where(votes.any(axis=1), known[votes.argmax(axis=1)], NO_REASON)
    return witnesses.T if by_mirna else witnesses
