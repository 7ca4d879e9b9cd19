"""The names under which a data set's miRNAs and diseases can be asked for."""

import pandas as pd

from mdaflow.data.dataset import Dataset
from mdaflow.data.recorded import pair_rows
from mdaflow.data.references import References
from mdaflow.names.diseases import DiseaseResolver
from mdaflow.names.subjects import Subjects


def subjects_of(dataset: Dataset, account: pd.DataFrame, references: References) -> Subjects:
    """Return all that resolves a typed name for this data set, given the account of its rows."""
    return Subjects(
        dataset.side.mirnas,
        dataset.side.diseases,
        references.mirna_resolver.state(),
        disease_resolver_of(account, references).state(),
    )


def disease_resolver_of(account: pd.DataFrame, references: References) -> DiseaseResolver:
    """Return a resolver that also knows the names that only the curators tied to a heading."""
    written = pair_rows(account)[["disease", "to_disease"]].dropna().drop_duplicates()
    return references.disease_resolver.knowing(written.to_numpy().tolist())
