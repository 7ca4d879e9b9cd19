"""Find the pairs that a table lacks. docs/ranker.md describes the model."""

from typing import Literal

from mdaflow.arrays import Matrix
from mdaflow.methods.ranking.model import fit
from mdaflow.training import Training

USES_SIMILARITIES = False
SECONDS = 3.2
MEGABYTES = 500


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
    ] = "nothing",
) -> Matrix:
    """Return how likely each cell is to be a known pair that the table lacks.

    The ordering `lift` puts disease-specific candidates first. `without` drops a group of features.
    """
    return fit(data, {without}, gaps=True).ordered(ordering)
