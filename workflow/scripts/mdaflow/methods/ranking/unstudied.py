"""Scores for the diseases of the grid that have no pair. No lesson ranks them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from mdaflow.arrays import Indices, Matrix
from mdaflow.methods.ranking.explain import DISEASE_RELATIONS, borrower, usual_scores
from mdaflow.methods.ranking.features import Features

# One of typical prominence gets this share of the least-studied diseases' rate.
TYPICAL_SHARE = 0.5
RIDGE = 10


@dataclass(frozen=True, eq=False)
class Unstudied:
    """The grid's empty columns, scored as `explain.NewDiseases` scores one outside it."""

    diseases: Indices
    scores: Matrix
    # What each relation between diseases adds to those scores.
    borrowed: dict[str, Matrix]

    @classmethod
    def of(cls, features: Features, scores: Matrix) -> "Unstudied":
        """Derive them from the `scores` of the diseases that have a pair."""
        known, degrees = features.pairs > 0, features.degrees[1]
        empty = np.flatnonzero(degrees == 0)
        borrowed = {
            relation: borrower(known)(kernel[empty])
            for relation, kernel in features.relations.kernels.items()
            if relation in DISEASE_RELATIONS and relation not in features.without
        }
        usual = usual_scores(scores, known)
        # Set without a look at the empty diseases, so that their scores compare between fits.
        least = logsumexp(scores[:, degrees == degrees[degrees > 0].min()], axis=0).mean()
        levels = least + np.log(TYPICAL_SHARE) + _prominence(features)[empty]
        columns = np.add.outer(usual - logsumexp(usual), levels) + sum(borrowed.values())
        return cls(empty, columns, borrowed)


def _prominence(features: Features) -> Matrix:
    """Each disease's log degree less the mean, by a ridge regression on `Features.standing`."""
    degrees = features.degrees[1]
    studied = degrees > 0
    signs = [sign for group, sign in features.standing() if group not in features.without]
    table = np.reshape(signs, (-1, len(degrees))).T
    table = (table - table[studied].mean(axis=0)) / (table[studied].std(axis=0) + 0.1)
    gram = table[studied].T @ table[studied] + RIDGE * np.eye(len(signs))
    return np.asarray(table @ np.linalg.solve(gram, table[studied].T @ np.log(degrees[studied])))
