"""The decomposition of pairs that add only a few to those of a finished one.

With Y = L R', the nuclear norm is the least (|L|^2 + |R|^2) / 2, and each outlier column's length t
turns its norm into a weighted square. The two factors are then improved in turn. That needs no
SVD of the new pairs: the old one is close enough to steer the steps.
"""

import numpy as np

from mdaflow.arrays import Arrays, Matrix
from mdaflow.similarity.neighbours import Graph, compressed
from mdaflow.solvers.low_rank import Factors, eigen
from mdaflow.stopping import tolerance_for

# The rank of Y stays that of the start, which holds while the new pairs are so small a share.
MOST_NEW = 0.005
# A column without an outlier would have an infinite weight.
SHORTEST = 0.01
# Of a step's change to A L, relative to its norm.
TOLERANCE = 1e-3
MOST_STEPS = 10
RELAXATION = 1.2


def refine(pairs: Matrix, phi: float, start: Arrays) -> Factors | None:
    """The SVD of A Y, or None if `start`, a state from `decompose`, is too far from it."""
    degrees, before = pairs.sum(axis=0), start["_degrees"]
    if (degrees - before).sum() > MOST_NEW * degrees.sum() or not start["_left"].size:
        return None
    if start["_norms"][before > 0].min() < SHORTEST:
        return None
    known = compressed(pairs)
    left, basis = start["_left"], start["_basis"]
    norms = np.where(before > 0, start["_norms"], 1)
    spanned = known @ left
    right, norms = _right_factor(known, spanned, degrees, phi, norms)
    strengths, turn = eigen(right.T @ (right * (phi / norms)[:, None]))
    damping = 1 - 1 / (1 + np.outer(start["_squares"], strengths))
    for _ in range(MOST_STEPS):
        weighted = right * (phi / norms)[:, None]
        descent = (known.T @ (known @ (weighted - left @ (right.T @ weighted))) - left) @ turn
        descent -= basis @ ((basis.T @ descent) * damping)
        left = left + descent @ (RELAXATION * turn.T)
        last, spanned = spanned, known @ left
        right, norms = _right_factor(known, spanned, degrees, phi, norms)
        change = np.linalg.norm(spanned - last) / np.linalg.norm(spanned)
        if change <= tolerance_for(pairs, TOLERANCE):
            return Factors(spanned, right).principal()
    return None


def _right_factor(
    known: Graph, spanned: Matrix, degrees: Matrix, phi: float, norms: Matrix
) -> tuple[Matrix, Matrix]:
    """The best R for `spanned` = A L, and the outliers' lengths: a ridge regression a column."""
    squares, turn = eigen(spanned.T @ spanned)
    fits = (known.T @ spanned) @ turn
    for _ in range(2):
        ridges = (norms / phi)[:, None]
        right = fits / (squares + ridges)
        explained = np.vecdot(right, fits + ridges * right)
        norms = np.sqrt(np.maximum(degrees - explained, SHORTEST**2))
    return (fits / (squares + (norms / phi)[:, None])) @ turn.T, norms
