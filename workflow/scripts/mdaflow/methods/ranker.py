"""mdaflow's own predictor. docs/ranker.md describes it."""

from typing import Literal

from mdaflow.arrays import Matrix
from mdaflow.methods.ranking.model import fit
from mdaflow.training import Training

USES_SIMILARITIES = False
SECONDS = 4
MEGABYTES = 600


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
        "phenotype",
        "name",
        "disease-profile",
        "factors",
    ] = "nothing",
) -> Matrix:
    """`lift` puts disease-specific candidates first. `without` drops one group of features."""
    fitted = fit(data, {without})
    return fitted.scores if ordering == "score" else fitted.lift()[0]
