"""Similarity of miRNAs by their mature sequences."""

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from mdaflow.arrays import Matrix


def sequence_similarity(matures: pd.DataFrame, count: int) -> Matrix:
    """One less the share of edits in a global alignment, for the two closest mature sequences.

    `matures` has the columns mirna (a position below `count`) and sequence. A miRNA without a
    sequence is similar only to itself.
    """
    similarity = np.eye(count, dtype=np.float32)
    matures = matures.sort_values("mirna")
    sequences = matures["sequence"].tolist()
    mirnas, firsts = np.unique(matures["mirna"].to_numpy(np.intp), return_index=True)
    best = cdist(sequences, sequences, scorer=Levenshtein.normalized_similarity)
    for axis in (0, 1):
        best = np.maximum.reduceat(best, firsts, axis)
    similarity[np.ix_(mirnas, mirnas)] = best
    return similarity
