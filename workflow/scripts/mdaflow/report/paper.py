"""What was measured for one paper, from the saved ranks of just the methods that it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd

from mdaflow.data.store import load_dataset
from mdaflow.evaluation.paired import Estimates, Fits
from mdaflow.evaluation.summary import Comparison
from mdaflow.report.results import SavedSweep, quoted_numbers, where
from mdaflow.storage import File


@dataclass(frozen=True, eq=False)
class PaperResults:
    """The results of the paper `name` on the data set `dataset`."""

    name: str
    dataset: str
    # By protocol.
    comparisons: Mapping[str, Comparison]
    # By protocol ("" for the fit on all pairs) and then by method, the parameters that were used.
    parameters: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)
    sweeps: Sequence[SavedSweep] = ()
    synthetic: bool = False

    @classmethod
    def load(
        cls, name: str, dataset_file: File, ranks: Sequence[File], seed: int, **more: Any
    ) -> "PaperResults":
        """From files PROTOCOL/ranks/METHOD/PART.npz. `more` holds the other fields."""
        dataset = load_dataset(dataset_file)
        comparisons = {
            protocol: Comparison.of_files(dataset, protocol, list(files), seed)
            for protocol, files in groupby(ranks, lambda file: Path(file).parents[2].name)
        }
        return cls(name, dataset.name, comparisons, synthetic=dataset.synthetic, **more)

    @cached_property
    def quoted(self) -> pd.DataFrame:
        """The paper's numbers."""
        return where(quoted_numbers(), paper=self.name)

    @cached_property
    def featured(self) -> list[str]:
        """The diseases that the paper's tables single out: DMAPred's 15."""
        return [name for name in where(self.quoted, statistic="value")["disease"].unique() if name]

    def by_disease(
        self, metric: str, ours: Fits, theirs: Fits | None = None, *, featured: bool = True
    ) -> "list[pd.Series[float]]":
        """Our `metric` under cv5 for each `featured` disease, or else for all.

        With `theirs`, that is given too, and both are from the splits that both ran.
        """
        tables = _by_disease(self.comparisons["cv5"].estimates, ours, theirs)
        if not featured:
            return [table[metric] for table in tables]
        spelt = {name.casefold(): name for name in self.featured}
        named = [t[metric].rename(lambda name: spelt.get(name.casefold(), "")) for t in tables]
        return [each[each.index != ""].reindex(self.featured) for each in named]


_by_disease = cache(Estimates.by_disease)
