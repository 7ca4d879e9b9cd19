"""Similarities that derive from the associations, and so can leak them."""

import numpy as np

from mdaflow.arrays import Matrix
from mdaflow.similarity.neighbours import Graph, entries


def gip(profiles: Matrix) -> Matrix:
    """Gaussian interaction profile kernel between rows, bandwidth factor 1 (MDSCMF eq. 8-11)."""
    profiles = np.ascontiguousarray(profiles)
    cells = np.flatnonzero(profiles != 0)
    mostly_empty = len(cells) < profiles.size / 10
    kernel: Matrix = (entries(profiles, cells) if mostly_empty else profiles) @ profiles.T
    halves = kernel.diagonal() / 2
    kernel -= halves[:, None] + halves
    kernel /= halves.mean() or 1
    return np.exp(kernel, out=kernel)


def wang(pairs: Matrix, semantic: Matrix) -> Matrix:
    """Wang et al.'s best-match average between the disease sets of every two miRNAs."""
    sets = entries(pairs, np.flatnonzero(pairs > 0))
    matched = sets @ _best_matches(sets, semantic).T
    # An empty set matches nothing, whatever the divisor.
    degrees = np.maximum(np.diff(sets.indptr), 1).astype(pairs.dtype)
    similarity: Matrix = matched + matched.T
    similarity /= degrees[:, None] + degrees
    np.fill_diagonal(similarity, 1)
    return similarity


def _best_matches(sets: Graph, semantic: Matrix) -> Matrix:
    """Each disease's best similarity to each set. Takes every set's first member, then second..."""
    sizes = np.diff(sets.indptr)
    largest_first = np.argsort(-sizes)
    starts = sets.indptr[largest_first]
    best = np.zeros(sets.shape, sets.dtype)
    for member, unfinished in enumerate(len(sizes) - np.cumsum(np.bincount(sizes))[:-1]):
        rows = semantic[sets.indices[starts[:unfinished] + member]]
        np.maximum(best[:unfinished], rows, out=best[:unfinished])
    return best[np.argsort(largest_first)]
