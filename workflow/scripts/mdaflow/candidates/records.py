"""All that is on record about a data set's pairs. It needs no fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from mdaflow.arrays import Mask
from mdaflow.data.dataset import pair_mask
from mdaflow.names.subjects import Kind


@dataclass(frozen=True, eq=False)
class Records:
    """In every table `mirna` and `disease` are positions in `mirnas` and `diseases`."""

    dataset: str
    synthetic: bool
    mirnas: list[str]
    # The first `fitted` are the data set's own. Any others are MeSH's, and have no pair.
    diseases: list[str]
    fitted: int
    # In words, the sources of the pairs and the year up to which they go.
    knows: str
    # As in `Dataset` and `Side`.
    evidence: pd.DataFrame
    ancestors: pd.DataFrame
    # mirna, mature, accession, sequence
    matures: pd.DataFrame
    # mirna, disease, database, direction: what outside databases say of a pair.
    outside: pd.DataFrame
    # For each disease, the outside databases that cover it.
    consulted: list[list[str]]
    outside_caveat: str
    # mirna, disease, flag, recorded_as: pairs held under another name or a narrower heading.
    recorded: pd.DataFrame

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of miRNAs and of diseases."""
        return len(self.mirnas), len(self.diseases)

    @cached_property
    def known(self) -> Mask:
        """The pairs of the data set."""
        return pair_mask(self.evidence, self.shape)

    @cached_property
    def novel(self) -> Mask:
        """The cells that are neither known nor already recorded."""
        return ~self.known & ~pair_mask(self.recorded, self.shape)

    @cached_property
    def positions(self) -> dict[Kind, dict[str, int]]:
        """The position of each miRNA and of each disease."""
        names: dict[Kind, list[str]] = {"mirna": self.mirnas, "disease": self.diseases}
        return {kind: {name: at for at, name in enumerate(names[kind])} for kind in names}

    def heading(self, disease: int) -> str:
        """The MeSH heading of the disease at this position, or else its name."""
        return self._headings.get(disease, self.diseases[disease])

    def keeping(self, others: Sequence[str] = ()) -> Self:
        """These records with the data set's own diseases, and after them only the `others`."""
        kept = [*range(self.fitted), *(self.positions["disease"][name] for name in others)]
        moved = np.full(len(self.diseases), -1)
        moved[kept] = np.arange(len(kept))

        def cut(table: pd.DataFrame) -> pd.DataFrame:
            to = moved[table["disease"].to_numpy(np.intp)]
            return table.assign(disease=to)[to >= 0]

        return replace(
            self,
            diseases=[self.diseases[at] for at in kept],
            consulted=[self.consulted[at] for at in kept],
            ancestors=cut(self.ancestors),
            outside=cut(self.outside),
            recorded=cut(self.recorded),
        )

    @cached_property
    def _headings(self) -> dict[int, str]:
        own = self.ancestors[self.ancestors["steps"] == 0]
        return dict(zip(own["disease"].tolist(), own["heading"].tolist(), strict=True))
