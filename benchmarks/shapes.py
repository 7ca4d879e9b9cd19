"""Synthetic data sets of any shape, with HMDD's skewed degrees and a MeSH-like tree."""

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.data.dataset import Dataset, Side
from mdaflow.readers.pmids import NO_PMID
from mdaflow.similarity.semantic import ancestors_of, semantic_similarity

BRANCHES = 24
# The standard deviation of log popularity, and how much likelier a miRNA's own branch is.
SKEW = 1.5
AFFINITY = 4


def synthetic_dataset(mirnas: int, diseases: int, pairs: int, seed: int = 0) -> Dataset:
    rng = np.random.default_rng(seed)
    branch = rng.integers(BRANCHES, size=diseases)
    trees: dict[str, list[str]] = {}
    for disease in range(diseases):
        path = [branch[disease], *rng.integers(4, size=rng.integers(1, 4)), f"d{disease}"]
        numbers = [".".join(map(str, path[:depth])) for depth in range(1, len(path) + 1)]
        trees |= {number: [number] for number in numbers[:-1]}
        trees[f"Disease {disease}"] = numbers[-1:]
    names = tuple(f"Disease {disease}" for disease in range(diseases))
    ancestors = ancestors_of(names, trees)

    # The cells that come first in a race at these rates are a weighted sample.
    rates: Matrix = np.outer(rng.lognormal(0, SKEW, mirnas), rng.lognormal(0, SKEW, diseases))
    rates[rng.integers(BRANCHES, size=mirnas)[:, None] == branch] *= AFFINITY
    cells = np.argpartition(rng.exponential(1 / rates), pairs, axis=None)[:pairs]
    mirna, disease_of = np.divmod(np.sort(cells), diseases)
    evidence = pd.DataFrame(
        {"mirna": mirna, "disease": disease_of, "pmid": NO_PMID, "category": "", "causality": False}
    )
    nothing = evidence[["mirna", "pmid"]][:0]
    side = Side(
        mirnas=tuple(f"miRNA {number}" for number in range(mirnas)),
        diseases=names,
        ancestors=ancestors,
        semantic=semantic_similarity(ancestors, diseases),
        phenotype=np.zeros((diseases, diseases), np.float32),
        loci=nothing,
        matures=nothing,
        targets=nothing,
    )
    return Dataset("synthetic", side, evidence, synthetic=True)
