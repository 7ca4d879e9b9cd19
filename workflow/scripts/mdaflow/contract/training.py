"""The method contract.

A method is one file that defines

    def score(data: Training, *, strength: Positive = 1.0) -> Matrix

and returns a finite score for every cell of the grid, higher for likelier pairs. Its keyword
arguments are its parameters: each has a literal default and, as its annotation, one of the types
below, `bool`, `int`, `float`, `str` or a `Literal`. The file may also set the constants of
`mdaflow.plan.declarations.Declaration`, in capitals.
"""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Matrix
from mdaflow.contract.similarities import Similarities
from mdaflow.contract.stages import Stages
from mdaflow.data.dataset import Side, pair_mask
from mdaflow.plan.settings import ALL_LABELS, HONEST

# The config is checked against these ranges before any job starts.
Count: TypeAlias = int  # 1, 2, ...
Positive: TypeAlias = float  # above 0
NonNegative: TypeAlias = float
Fraction: TypeAlias = float  # 0 to 1


@dataclass(frozen=True, eq=False)
class Training:
    """All that a method may learn from."""

    # miRNAs by diseases: 1 for a training pair, else 0. Read-only. Solvers keep its precision.
    pairs: Matrix
    # mirna, disease, pmid, category, causality: the rows behind `pairs`.
    evidence: pd.DataFrame
    side: Side
    similarities: Similarities
    stages: Stages
    seed: int

    def audited(self, setting: str) -> "Training":
        """This training set, with its similarities marked as those of the audit `setting`."""
        return replace(self, similarities=replace(self.similarities, setting=setting))

    def seeing(self, everything: "Training") -> "Training":
        """For an audit: these rows, with the similarities of `everything`.

        The audit is `all-labels`, unless `audited` has marked `everything` as another.
        """
        if everything.similarities.setting == HONEST:
            everything = everything.audited(ALL_LABELS)
        return replace(self, similarities=everything.similarities)


def training_from(
    evidence: pd.DataFrame,
    side: Side,
    *,
    seed: int = 0,
    stages: Stages | None = None,
    misim: Matrix | None = None,
    precision: type[np.float32 | np.float64] = np.float32,
) -> Training:
    """Rebuild everything that derives from associations from these evidence rows alone."""
    pairs: Matrix = pair_mask(evidence, side.shape).astype(precision)
    pairs.flags.writeable = False
    stages = stages or Stages()
    return Training(
        pairs=pairs,
        evidence=evidence.reset_index(drop=True),
        side=replace(side, targets=_targets_within(evidence, side)),
        similarities=Similarities(pairs, side.semantic, HONEST, misim, stages, side.fixed_kernels),
        stages=stages,
        seed=seed,
    )


def _targets_within(evidence: pd.DataFrame, side: Side) -> pd.DataFrame:
    """miRTarBase is curated from the same papers as HMDD, so it is cut as the evidence is."""

    def reports(rows: pd.DataFrame) -> Indices:
        pmid, mirna = (rows[name].to_numpy(np.int64) for name in ("pmid", "mirna"))
        return np.asarray(pmid * len(side.mirnas) + mirna)

    return side.targets[pd.Index(reports(side.targets)).isin(reports(evidence))]
