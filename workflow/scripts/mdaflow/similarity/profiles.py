"""Similarities that derive from the associations, and so can leak them.

Each is also a stage (see `contract.stages`). From a start, it recomputes only the rows and columns
of the profiles that differ, and gives the same kernel.
"""

import numpy as np

from mdaflow.arrays import Arrays, Indices, Matrix
from mdaflow.similarity.neighbours import compressed


def gip(profiles: Matrix) -> Matrix:
    """Gaussian interaction profile kernel between rows, bandwidth factor 1 (MDSCMF eq. 8-11)."""
    return gip_stage(profiles, None)["_kernel"]


def wang(pairs: Matrix, semantic: Matrix) -> Matrix:
    """Wang et al.'s best-match average between the disease sets of every two miRNAs."""
    return wang_stage(pairs, semantic, None)["_kernel"]


def gip_stage(profiles: Matrix, start: Arrays | None) -> Arrays:
    """`gip` as `_kernel`, and what a later fit needs to start from it."""
    if start:
        rows, halves = _changed(profiles, start), start["_halves"].copy()
        halves[rows] = np.square(profiles[rows]).sum(axis=1) / 2
        changed = profiles[rows] @ profiles.T - halves[rows, None] - halves
        closeness = _with_rows(start["_closeness"], rows, changed)
    else:
        closeness = _overlaps(np.ascontiguousarray(profiles))
        halves = closeness.diagonal() / 2
        closeness -= halves[:, None] + halves
    kernel = closeness / (halves.mean() or 1)
    np.exp(kernel, out=kernel)
    return {"_kernel": kernel, "_profiles": profiles, "_halves": halves, "_closeness": closeness}


def wang_stage(pairs: Matrix, semantic: Matrix, start: Arrays | None) -> Arrays:
    """`wang` as `_kernel`, and what a later fit needs to start from it."""
    # An empty set matches nothing, whatever the divisor.
    degrees = np.maximum(pairs.sum(axis=1), 1)
    matched: Matrix
    if start:
        rows, best = _changed(pairs, start), start["_best"].copy()
        best[rows] = _best_matches(pairs[rows], semantic)
        matched = pairs[rows] @ best.T + best[rows] @ pairs.T
        kernel = _with_rows(start["_kernel"], rows, matched / (degrees[rows, None] + degrees))
    else:
        best = _best_matches(pairs, semantic)
        matched = compressed(pairs) @ best.T
        kernel = matched + matched.T
        kernel /= degrees[:, None] + degrees
    np.fill_diagonal(kernel, 1)
    return {"_kernel": kernel, "_profiles": pairs, "_best": best}


def _overlaps(profiles: Matrix) -> Matrix:
    mostly_empty = np.count_nonzero(profiles != 0) < profiles.size / 10
    return (compressed(profiles) if mostly_empty else profiles) @ profiles.T


def _best_matches(pairs: Matrix, semantic: Matrix) -> Matrix:
    """Each disease's best similarity to each row's set of diseases."""
    best = np.empty_like(pairs)
    for row, members in zip(best, pairs > 0, strict=True):
        row[:] = semantic[members].max(axis=0, initial=0)
    return best


def _changed(profiles: Matrix, start: Arrays) -> Indices:
    return np.flatnonzero((profiles != start["_profiles"]).any(axis=1))


def _with_rows(symmetric: Matrix, rows: Indices, values: Matrix) -> Matrix:
    updated = symmetric.copy()
    updated[rows], updated[:, rows] = values, values.T
    return updated
