"""The baseline to beat: well-studied miRNAs go with well-studied diseases."""

import numpy as np

from mdaflow.arrays import Matrix
from mdaflow.training import NonNegative, Training

USES_SIMILARITIES = False
SECONDS = 0.01
MEGABYTES = 200


def score(data: Training, *, prior: NonNegative = 0.5) -> Matrix:
    """The product of the miRNA's and the disease's numbers of pairs, each plus `prior`."""
    return np.outer(data.pairs.sum(axis=1) + prior, data.pairs.sum(axis=0) + prior)
