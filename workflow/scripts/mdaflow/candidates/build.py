"""From a data set to its records: gather what else is known of each pair."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from mdaflow.candidates.records import Records
from mdaflow.data.dataset import Dataset, cells_of, pair_mask
from mdaflow.data.merged import TIMELY
from mdaflow.data.outside import caveat, read_outside
from mdaflow.data.recorded import pairs_in, recorded_in
from mdaflow.data.references import References
from mdaflow.similarity.semantic import ancestors_of

_SOURCES = {TIMELY: "HMDD v4.0 and RNADisease v4 (through Timely-MDA)"}


def build_records(
    dataset: Dataset,
    accounts: Sequence[pd.DataFrame],
    references: References,
    databases: Sequence[Mapping[str, Any]],
    paths: Mapping[str, str],
) -> tuple[Records, pd.DataFrame]:
    """Return the records of `dataset`, and the account of the outside databases' rows.

    The rows of `accounts` count as already recorded. `databases` is the config's `evidence`, and
    `paths` has those of its files that are there.
    """
    side, resolver = dataset.side, references.disease_resolver
    own = {resolver.identity(name) for name in side.diseases}
    others = [heading for heading in resolver.trees if heading not in own]
    diseases, above = [*side.diseases, *others], ancestors_of(others, resolver.trees)
    above["disease"] += len(side.diseases)
    locate = {file: Path(path) for file, path in paths.items()}.get
    outside = read_outside(databases, locate, side.mirnas, diseases, references)
    recorded = recorded_in(side.mirnas, diseases, pairs_in(pd.concat(accounts)), references)
    shape = len(side.mirnas), len(diseases)
    unknown = ~pair_mask(dataset.evidence, shape).flat[cells_of(recorded, shape)]
    unread = "".join(f" {file} is missing, so it was not checked." for _, file in outside.absent)
    records = Records(
        dataset=dataset.name,
        synthetic=dataset.synthetic,
        mirnas=list(side.mirnas),
        diseases=diseases,
        fitted=len(side.diseases),
        knows="synthetic pairs" if dataset.synthetic else _knows(dataset.evidence),
        evidence=dataset.evidence,
        ancestors=pd.concat([side.ancestors, above], ignore_index=True),
        matures=side.matures[["mirna", "mature", "accession", "sequence"]],
        outside=outside.reports,
        consulted=[
            [database for database, covered in outside.covered.items() if covered[disease]]
            for disease in range(len(diseases))
        ],
        outside_caveat=caveat(databases) + unread,
        recorded=recorded[unknown].reset_index(drop=True),
    )
    return records, outside.account.drop(columns="database")


def _knows(evidence: pd.DataFrame) -> str:
    """As in `HMDD v3.2 up to 2018; mine.csv`. A source without dates has no year."""
    last = (
        evidence.groupby("source")["year"]
        .max()
        .sort_values(key=lambda years: years.replace(0, 9999))
    )
    return "; ".join(
        _SOURCES.get(str(source), str(source)) + f" up to {year}" * bool(year)
        for source, year in last.items()
    )
