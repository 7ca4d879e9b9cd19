"""ROC, precision-recall and top-k recall curves, averaged as their metrics are."""

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.evaluation.rankings import Rankings

# Denser near zero, where a ROC curve bends.
_FALSE_RATES = np.linspace(0, 1, 101) ** 2
_RECALLS = np.linspace(0, 1, 101)
_DEPTHS = range(10, 241, 10)


def curves(pooled: Rankings, diseases: Rankings) -> pd.DataFrame:
    """scope, curve, x, y: the points of each curve that these rankings can carry."""
    points = [
        (scope, curve, x, y)
        for scope, rankings in {"pooled": pooled, "disease": diseases}.items()
        if len(rankings.rows)
        for curve, xs, ys in [
            ("roc", _FALSE_RATES, _roc(rankings)),
            ("pr", _RECALLS, _pr(rankings)),
        ]
        for x, y in zip(xs, ys, strict=True)
    ]
    if len(diseases.rows):
        points += [
            ("disease", "recall", k, diseases.weight @ diseases.recalled(k)) for k in _DEPTHS
        ]
    return pd.DataFrame(points, columns=["scope", "curve", "x", "y"])


def _roc(rankings: Rankings) -> Matrix:
    """A pair that ties with candidates is found gradually as they are passed."""
    above, tied, candidates = rankings.rows[["above", "tied", "candidates"]].to_numpy(float).T
    slope = candidates / np.maximum(tied, 1e-9)
    start = above / candidates
    found = [rankings.weight @ ((rate - start) * slope).clip(0, 1) for rate in _FALSE_RATES[:-1]]
    return np.array([*found, 1.0])


def _pr(rankings: Rankings) -> Matrix:
    """The step function whose area is average precision: each pair holds its share of recall."""
    place = np.arange(len(rankings.rows)) - rankings.first
    steps = len(_RECALLS) - 1
    begin = np.where(place > 0, place * steps // rankings.size + 1, 0)
    end = (place + 1) * steps // rankings.size + 1
    height = rankings.weight * rankings.size * rankings.precision
    changes = np.bincount(begin, height, steps + 2) - np.bincount(end, height, steps + 2)
    return changes.cumsum()[:-1]
