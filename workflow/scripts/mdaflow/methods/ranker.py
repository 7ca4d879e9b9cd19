"""Forecast the pairs that will be reported next. docs/ranker.md describes the model."""

from typing import Literal

from mdaflow.arrays import Matrix
from mdaflow.methods.ranking.model import fit
from mdaflow.training import Training

USES_SIMILARITIES = False
SECONDS = 1.0
MEGABYTES = 400


def score(
    data: Training,
    *,
    ordering: Literal["score", "lift"] = "score",
    without: Literal[
        "nothing",
        "studies",
        "recency",
        "partners",
        "age",
        "twin",
        "seed",
        "cluster",
        "co-reported",
        "mesh",
        "name",
        "disease-profile",
        "factors",
        # Stored configs may name it. The model has no such feature, so it drops nothing.
        "phenotype",
    ] = "nothing",
) -> Matrix:
    """Return a forecast for every cell; where the pairs have no dates, fill gaps instead.

    The ordering `lift` puts disease-specific candidates first. `without` drops a group of features.
    """
    return fit(data, {without}).ordered(ordering)
