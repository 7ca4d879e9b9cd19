"""From a data set and its scores to its catalogue: gather what else is known of each pair."""

import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.fits import require_an_order
from mdaflow.data.dataset import Dataset
from mdaflow.data.outside import Outside
from mdaflow.data.recorded import pairs_in, recorded_elsewhere
from mdaflow.data.references import References
from mdaflow.methods.ranking.explain import Explanation


def build_catalogue(
    dataset: Dataset,
    accounts: Sequence[pd.DataFrame],
    references: References,
    outside: Outside,
    outside_caveat: str,
    explanation: Explanation,
    methods: Mapping[str, Matrix],
) -> Catalogue:
    """The rows of `accounts` count as already recorded. The first of `methods` orders the lists."""
    side, (first, *others) = dataset.side, methods
    require_an_order(methods[first], first)
    if flat := [name for name in others if not methods[name].any()]:
        warnings.warn(f"No ranks are shown for {', '.join(flat)}: all scores are 0.", stacklevel=2)
    return Catalogue(
        dataset=dataset.name,
        synthetic=dataset.synthetic,
        mirnas=list(side.mirnas),
        diseases=list(side.diseases),
        explanation=explanation,
        methods={name: methods[name].astype(np.float32) for name in methods if name not in flat},
        evidence=dataset.evidence[["mirna", "disease", "pmid"]].drop_duplicates(ignore_index=True),
        matures=side.matures[["mirna", "mature", "accession", "sequence"]],
        outside=outside.reports,
        consulted=[
            [database for database, covered in outside.covered.items() if covered[disease]]
            for disease in range(len(side.diseases))
        ],
        outside_caveat=outside_caveat,
        recorded=recorded_elsewhere(dataset, references, pairs_in(pd.concat(accounts))),
    )
