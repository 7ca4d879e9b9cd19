"""Popularity of late: what is studied now will be studied next."""

import numpy as np

from mdaflow.arrays import Matrix
from mdaflow.readers.pmids import NO_PMID
from mdaflow.training import NonNegative, Training

USES_SIMILARITIES = False
SECONDS = 0.02
MEGABYTES = 200


def score(data: Training, *, power: NonNegative = 3.0, prior: NonNegative = 0.1) -> Matrix:
    """A row counts by its PMID's percentile to a power; a study's rows share one vote."""
    pmids = data.evidence["pmid"]
    study_rows = pmids.map(pmids.value_counts()).where(pmids != NO_PMID, 1)
    weights = pmids.rank(pct=True) ** power / study_rows
    mirnas, diseases = (
        np.bincount(data.evidence[side], weights, size) + prior
        for side, size in zip(("mirna", "disease"), data.pairs.shape, strict=True)
    )
    return np.outer(mirnas, diseases)
