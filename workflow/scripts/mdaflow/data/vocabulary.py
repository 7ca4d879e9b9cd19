"""The names under which a data set's miRNAs and diseases can be asked for."""

import pandas as pd

from mdaflow.data.dataset import Dataset
from mdaflow.data.recorded import pair_rows
from mdaflow.data.references import References
from mdaflow.names.diseases import DiseaseResolver
from mdaflow.names.subjects import Subjects
from mdaflow.names.words import spelling


def subjects_of(dataset: Dataset, account: pd.DataFrame, references: References) -> Subjects:
    """Return all that resolves a typed name for this data set, given the account of its rows."""
    return Subjects(
        dataset.side.mirnas,
        dataset.side.diseases,
        references.mirna_resolver.state(),
        # Only a search box needs the other names.
        disease_resolver_of(account, references).state() | {"other_names": {}},
    )


def disease_resolver_of(account: pd.DataFrame, references: References) -> DiseaseResolver:
    """Return a resolver that also knows the names that only the curators tied to a heading."""
    written = pair_rows(account)[["disease", "to_disease"]].dropna().drop_duplicates()
    return references.disease_resolver.knowing(written.to_numpy().tolist())


def other_names(
    dataset: Dataset, account: pd.DataFrame, references: References
) -> dict[str, dict[str, list[str]]]:
    """Return, for a search box, the other names of each miRNA and disease, by kind and name."""
    names = {
        "mirna": references.mirna_resolver.names_of(dataset.side.mirnas),
        "disease": disease_resolver_of(account, references).names_of(dataset.side.diseases),
    }
    kept = pair_rows(account[account["outcome"] != "dropped"])
    for kind, known in names.items():
        for written, name in sorted(set(zip(kept[kind], kept[f"to_{kind}"], strict=True))):
            is_list = kind == "mirna" and len(references.mirna_resolver.split(written)) > 1
            if not is_list and spelling(written) not in map(spelling, [name, *known[name]]):
                known[name].append(written)
    return names
