"""What reference data says of the miRNAs and diseases. No association goes into it.

A kernel's row says how much each other miRNA or disease speaks for that one. Its diagonal is 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from mdaflow.arrays import Mask, Matrix
from mdaflow.data.dataset import Side
from mdaflow.methods.ranking.explain import CANCERS
from mdaflow.names.loci import without_locus

CLUSTER_BASES = 10_000
SEED = slice(1, 8)


@dataclass(frozen=True, eq=False)
class Relations:
    """The kernels and traits of one grid."""

    # Keyed as `explain.RELATIONS` is.
    kernels: dict[str, Matrix]
    # The logarithm of each miRNA's miRBase number, which was given in order of discovery.
    accession: Matrix
    cancer: Mask
    # Signs of how common a disease is, each with its group of features.
    disease_traits: list[tuple[str, Matrix]]

    @classmethod
    def of(cls, side: Side) -> "Relations":
        """Work them out from the grid's side data."""
        mirnas, diseases = side.shape
        twin = _sharing(np.arange(mirnas), [without_locus(name) for name in side.mirnas], mirnas)
        seeds = [sequence[SEED] for sequence in side.matures["sequence"]]
        kernels: dict[str, ArrayLike] = {
            "twin": twin,
            "seed": _sharing(side.matures["mirna"], seeds, mirnas) & ~twin,
            "cluster": _clustered(side.loci, mirnas) & ~twin,
            "mesh": side.semantic**2,
        }
        for name, matrices in (
            ("mirna-extra", side.extra_mirna_similarities),
            ("disease-extra", side.extra_disease_similarities),
        ):
            if matrices:
                kernels[name] = np.mean([_sharpened(matrix) for matrix in matrices], axis=0)
        cancers = side.ancestors.loc[side.ancestors["heading"] == CANCERS, "disease"]
        return cls(
            kernels={name: hollow(kernel) for name, kernel in kernels.items()},
            accession=_accession(side.loci, mirnas),
            cancer=np.isin(np.arange(diseases), cancers),
            disease_traits=list(_disease_traits(side)),
        )


def hollow(kernel: ArrayLike) -> Matrix:
    """Return a copy of `kernel` with 0 on its diagonal."""
    copy = np.array(kernel, np.float32)
    np.fill_diagonal(copy, 0)
    return copy


def incidence(members: ArrayLike, keys: ArrayLike, size: int) -> "sparse.csr_array[np.float32]":
    """Members by distinct keys: 1 where the two occur together."""
    codes, unique = pd.factorize(np.asarray(keys))
    cells = np.asarray(members, np.intp), codes
    return sparse.csr_array((np.ones(len(codes), np.float32), cells), (size, len(unique))).sign()


def _sharing(members: ArrayLike, keys: ArrayLike, size: int) -> Mask:
    table = incidence(members, keys, size)
    return (table @ table.T).toarray() > 0


def _clustered(loci: pd.DataFrame, size: int) -> Mask:
    near = np.zeros((size, size), bool)
    for _, strand in loci.groupby(["chromosome", "strand"]):
        start, end, mirna = (strand[name].to_numpy(int) for name in ("start", "end", "mirna"))
        gaps = np.maximum(start[:, None] - end, start - end[:, None])
        first, second = np.nonzero(gaps <= CLUSTER_BASES)
        near[mirna[first], mirna[second]] = True
    return near


def _disease_traits(side: Side) -> Iterator[tuple[str, Matrix]]:
    disease, heading = side.ancestors["disease"].to_numpy(np.intp), side.ancestors["heading"]
    below = (heading.map(heading.value_counts()) - 1) * (side.ancestors["steps"] == 0)
    yield "mesh", np.log1p(np.bincount(disease, minlength=side.shape[1]))
    yield "mesh", np.log1p(np.bincount(disease, below.to_numpy(float), side.shape[1]))
    # Common diseases have short names, and an organ's cancer is "<Organ> Neoplasms".
    names = pd.Series(side.diseases, dtype=str).str.lower()
    yield "name", np.log1p(names.str.count(" ").to_numpy(float))
    yield "name", names.str.endswith("neoplasms").astype(float).to_numpy()
    yield "name", names.str.contains(",").astype(float).to_numpy()


def _sharpened(similarity: Matrix) -> Matrix:
    """A user's matrix has any scale and background: keep what exceeds its median, from 0 to 1."""
    excess = hollow(np.maximum(similarity - np.median(similarity), 0))
    return np.asarray((excess / (excess.max() or 1)) ** 2)


def _accession(loci: pd.DataFrame, size: int) -> Matrix:
    numbers = loci["accession"].astype(str).str.extract(r"(\d+)")[0].astype(float)
    first = numbers.groupby(loci["mirna"].to_numpy()).min().dropna()
    typical = first.median() if len(first) else 0
    return np.log1p(first.reindex(range(size), fill_value=typical).to_numpy(float))
