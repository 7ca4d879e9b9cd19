"""Precision at 10: how much of a disease's top 10 is a test pair.

Every disease with a training pair counts, whether or not it has a test pair, since nobody who reads
a list knows which it will be.
"""

import numpy as np
import pandas as pd

DEPTH = 10
PRECISION = f"precision_{DEPTH}"


def shares_by_disease(ranks: pd.DataFrame) -> "pd.Series[float]":
    """What each disease with a test pair adds to the precision, averaged over the pools."""
    found = (ranks["position"] <= DEPTH) & ranks["studied"]
    share = found / DEPTH / ranks["studied_diseases"].clip(lower=1) / ranks["pool"].nunique()
    return share.groupby(ranks["disease"]).sum()


def drawn_precision(ranks: pd.DataFrame, counts: pd.DataFrame) -> "pd.Series[float]":
    """The precision under each draw of `resample_diseases`.

    Those draws hold only diseases with a test pair. How many such diseases a resample of all would
    hold is drawn here, alike for every method, so that comparisons stay paired.
    """
    shares = shares_by_disease(ranks).reindex(counts.columns, fill_value=0)
    tested = counts.shape[1]
    every = ranks["studied_diseases"].max() + ranks.loc[~ranks["studied"], "disease"].nunique()
    every = max(every, tested)
    sizes = np.random.default_rng(0).binomial(every, tested / every, len(counts))
    return pd.Series(counts.to_numpy() @ shares.to_numpy() * sizes / tested)
