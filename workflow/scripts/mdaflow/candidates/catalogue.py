"""All that a list of candidates is made from. It holds no model, so it loads in a moment."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from mdaflow.arrays import Mask, Matrix
from mdaflow.data.dataset import pair_mask
from mdaflow.methods.ranking.explain import Explanation


@dataclass(frozen=True, eq=False)
class Catalogue:
    """In every table `mirna` and `disease` are positions in the grid."""

    dataset: str
    synthetic: bool
    mirnas: list[str]
    diseases: list[str]
    explanation: Explanation
    # Each method's scores, by its name in the config. The first orders the lists.
    methods: dict[str, Matrix]
    # mirna, disease, pmid
    evidence: pd.DataFrame
    # mirna, mature, accession, sequence
    matures: pd.DataFrame
    # mirna, disease, database, direction: what outside databases say of a pair.
    outside: pd.DataFrame
    # For each disease, the outside databases that cover it.
    consulted: list[list[str]]
    outside_caveat: str
    # mirna, disease, flag, recorded_as: pairs held under another name or a narrower heading.
    recorded: pd.DataFrame

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> "Catalogue":
        """The catalogue whose fields `load_archive` gave."""
        return cls(**{**saved, "explanation": Explanation(**saved["explanation"])})

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of miRNAs and of diseases."""
        return len(self.mirnas), len(self.diseases)

    @property
    def scores(self) -> Matrix:
        """The scores that order the lists."""
        return next(iter(self.methods.values()))

    @cached_property
    def known(self) -> Mask:
        """The pairs of the data set."""
        return pair_mask(self.evidence, self.shape)

    @cached_property
    def novel(self) -> Mask:
        """The cells that are neither known nor already recorded."""
        return ~self.known & ~pair_mask(self.recorded, self.shape)
