"""Where each test pair stands among the candidates. Every metric is computed from this table."""

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Mask, Matrix


def rank_tests(
    scores: Matrix, test: Mask, candidates: Mask, studied: Mask | None = None
) -> pd.DataFrame:
    """A row for each test pair.

    `above` and `tied` count the candidates of the whole grid that beat and equal its score, and
    `disease_above` and `disease_tied` those of its disease. `position` is its place in its
    disease's list, below all that it ties with. Metrics are averaged over each `pool`; `total` and
    `disease_total` count the test pairs that the pool stands for, which a sample falls short of.

    `studied` marks the diseases that have a training pair. It adds the columns `studied` and
    `studied_diseases`, their count, which precision needs.
    """
    mirna, disease = np.divmod(np.flatnonzero(test), test.shape[1])
    own = scores[mirna, disease]
    above, not_below = _rivals(scores, candidates, own)
    columns, column = np.unique(disease, return_inverse=True)
    by_disease, rivals, tests = (grid.T[columns] for grid in (scores, candidates, test))
    disease_above, disease_not_below = _rivals_by_row(by_disease, rivals, column, own)
    tests_not_below = _rivals_by_row(by_disease, tests, column, own)[1]
    ranks = pd.DataFrame(
        {
            "pool": 0,
            "mirna": mirna,
            "disease": disease,
            "score": own,
            "above": above,
            "tied": not_below - above,
            "candidates": np.count_nonzero(candidates),
            "total": len(own),
            "disease_above": disease_above,
            "disease_tied": disease_not_below - disease_above,
            "disease_candidates": np.count_nonzero(rivals, axis=1)[column],
            "disease_total": np.bincount(disease)[disease],
            "position": disease_not_below + tests_not_below,
        }
    )
    if studied is None:
        return ranks
    return ranks.assign(studied=studied[disease], studied_diseases=np.count_nonzero(studied))


def _rivals(scores: Matrix, candidates: Mask, own: Matrix) -> Indices:
    """How many candidates score above each of `own`, and how many not below it."""
    if len(own) == 1:  # leave-one-out, thousands of times: counting beats sorting
        return np.array([[np.count_nonzero(candidates & c)] for c in (scores > own, scores >= own)])
    pooled = np.sort(scores[candidates])
    return len(pooled) - np.array([np.searchsorted(pooled, own, s) for s in ("right", "left")])


def _rivals_by_row(scores: Matrix, rivals: Mask, row: Indices, own: Matrix) -> Indices:
    """`_rivals` within the given `row` of each of `own`: a binary search in all rows at once."""
    ordered = np.sort(np.where(rivals, scores, np.inf), axis=1)
    count, below = np.count_nonzero(rivals, axis=1)[row], np.zeros((2, len(own)), np.intp)
    for power in reversed(range(int(count.max(initial=0)).bit_length())):
        trial = np.minimum(below + 2**power, count)
        last = ordered[row, trial - 1]
        below = np.where([last[0] <= own, last[1] < own], trial, below)
    return np.asarray(count - below)
