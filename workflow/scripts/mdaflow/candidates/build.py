"""From a data set to its catalogue: fit the ranker, and gather what else is known of each pair."""

from typing import Any

import pandas as pd

from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.threads import one_thread
from mdaflow.contract.training import training_from
from mdaflow.data.dataset import Dataset
from mdaflow.data.outside import Outside
from mdaflow.data.recorded import recorded_elsewhere
from mdaflow.data.references import References
from mdaflow.methods.ranking.model import fit


def build_catalogue(
    dataset: Dataset,
    references: References,
    outside: Outside,
    *,
    seed: int,
    outside_caveat: str = "",
    more_pairs: pd.DataFrame | None = None,
) -> Catalogue:
    """`more_pairs` are records beyond the data set's own, as `recorded_elsewhere` takes them."""
    side, recorded = dataset.side, recorded_elsewhere(dataset, references, more_pairs)
    with one_thread():
        explanation = fit(training_from(dataset.evidence, side, seed=seed)).explain()
    return Catalogue(
        dataset=dataset.name,
        synthetic=dataset.synthetic,
        mirnas=list(side.mirnas),
        diseases=list(side.diseases),
        explanation=explanation,
        evidence=dataset.evidence[["mirna", "disease", "pmid"]].drop_duplicates(ignore_index=True),
        matures=side.matures[["mirna", "mature", "accession", "sequence"]],
        outside=_reports(outside),
        consulted=[
            [database for database, covered in outside.covered.items() if covered[disease]]
            for disease in range(len(side.diseases))
        ],
        outside_caveat=outside_caveat,
        recorded=recorded[["mirna", "disease"]].assign(
            text=[
                f"{pair} ({flag})"
                for pair, flag in zip(recorded["recorded_as"], recorded["flag"], strict=True)
            ]
        ),
    )


def _reports(outside: Outside) -> pd.DataFrame:
    said: dict[tuple[int, int], list[str]] = {}
    columns = ["mirna", "disease", "database", "direction"]
    for mirna, disease, database, direction in outside.reports[columns].to_numpy().tolist():
        way = f" ({direction.replace('both', 'up and down')})" if direction else ""
        said.setdefault((mirna, disease), []).append(database + way)
    rows: list[Any] = [(*cell, "; ".join(texts)) for cell, texts in sorted(said.items())]
    return pd.DataFrame(rows, columns=["mirna", "disease", "text"])
