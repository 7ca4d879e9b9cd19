"""Matrices kept as thin factors."""

from typing import Any, NamedTuple

import numpy as np
from scipy import linalg

from mdaflow.arrays import Matrix


class Factors(NamedTuple):
    """The matrix `left @ right.T`."""

    left: Matrix
    right: Matrix

    def product(self) -> Matrix:
        return self.left @ self.right.T

    def principal(self) -> "Factors":
        """`principal` of the product, which is formed only if the factors are not thin."""
        if not 0 < 2 * self.right.shape[1] < len(self.right):
            return principal(self.product())
        gram = self.right.T @ self.right
        gram.flat[:: len(gram) + 1] += 16 * np.finfo(gram.dtype).eps * gram.max()
        root = linalg.cholesky(gram, lower=True, check_finite=False)
        left, turn = principal(self.left @ root)
        return Factors(left, self.right @ linalg.solve_triangular(root.T, turn, check_finite=False))


def eigen(symmetric: Matrix, metric: Matrix | None = None) -> tuple[Matrix, Matrix]:
    """Eigenvalues and vectors, largest first. NumPy's `eigh` would work in double precision."""
    if not len(symmetric):
        return symmetric.diagonal(), symmetric
    # SciPy's `eigh` calls the same routines, at twice their cost for a small matrix.
    matrices = (symmetric,) if metric is None else (symmetric, metric)
    solve: Any = linalg.get_lapack_funcs("syevd" if metric is None else "sygvd", matrices)
    values, vectors, failure = solve(*(matrix.T for matrix in matrices))
    if failure:
        raise linalg.LinAlgError(f"No eigendecomposition was found (LAPACK code {failure})")
    return np.maximum(values[::-1], 0), np.ascontiguousarray(vectors[:, ::-1])


def spectrum(matrix: Matrix) -> tuple[Matrix, Matrix]:
    """Squared singular values above rounding, and their right vectors, through the Gram matrix.

    An empty column gets exact zeros, so that rounding cannot order its scores.
    """
    filled = matrix.any(axis=0)
    columns = matrix if filled.all() else matrix.compress(filled, axis=1)
    squares, vectors = eigen(columns.T @ columns)
    rank = int(np.count_nonzero(squares > squares.max(initial=0) * 4 * np.finfo(matrix.dtype).eps))
    right = np.zeros((matrix.shape[1], rank), matrix.dtype)
    right[filled] = vectors[:, :rank]
    return squares[:rank], right


def principal(matrix: Matrix) -> Factors:
    """The SVD, largest first, with the singular values folded into the left factor."""
    _, right = spectrum(matrix)
    return Factors(matrix @ right, right)
