"""The rows of the published benchmarks, rebuilt from HMDD with their slips and all."""

import pandas as pd

from mdaflow.data.account import drop
from mdaflow.data.dataset import Dataset, cells_of
from mdaflow.data.references import References
from mdaflow.readers.pairs import read_pairs
from mdaflow.readers.releases import read_renamed_diseases
from mdaflow.readers.tables import read_columns

_NOT_IN_PUBLISHED_MATRIX = ("hsa-mir-501", "Polycystic Kidney Diseases")


def hmdd32(references: References) -> pd.DataFrame:
    raw = references.raw
    mirnas = read_columns(raw("hmdd-3.2-benchmark-mirnas.csv"), ["mirna"])["mirna"]
    diseases = read_columns(raw("hmdd-3.2-benchmark-diseases.csv"), ["disease"])["disease"]
    rows = read_pairs(raw("hmdd-3.2-causal.xlsx"))
    mirna, disease = rows["mirna"].str.lower(), rows["mesh_name"]
    rows = _identified(rows, mirna, disease, "lower case; the curators' MeSH heading")
    rows = drop(rows, disease == "", "the curators gave no MeSH heading")
    rows = drop(rows, ~mirna.isin(mirnas), "the miRNA is not in the benchmark")
    rows = drop(rows, ~disease.isin(diseases), "the disease is not in the benchmark")
    lacking = (mirna == _NOT_IN_PUBLISHED_MATRIX[0]) & (disease == _NOT_IN_PUBLISHED_MATRIX[1])
    return drop(rows, lacking, "the published matrix lacks this pair")


def hmdd20(references: References) -> pd.DataFrame:
    rows = read_pairs(references.raw("hmdd-2.0-alldata.xlsx"))
    mirna = rows["mirna"].str.lower().map(lambda name: "-".join(name.split("-")[:3]))
    # A name is spelt as MeSH has it, or else in the first of its spellings by alphabet.
    spellings = [*sorted(rows["disease"].unique(), reverse=True), *references.trees]
    disease = rows["disease"].str.casefold().map({name.casefold(): name for name in spellings})
    rows = _identified(rows, mirna, disease, "locus suffix dropped; one letter case")
    return drop(rows, (mirna == "") | (disease == ""), "a name is missing")


def hmdd20_mesh(references: References) -> pd.DataFrame:
    rows = hmdd20(references)
    category_c = [h for h, numbers in references.trees.items() if any(n[0] == "C" for n in numbers)]
    return drop(rows, ~rows["to_disease"].isin(category_c), "not in MeSH category C")


def added_by_v3(dataset: Dataset, references: References) -> pd.DataFrame:
    """mirna, disease: the unknown cells of a v2.0 grid that v3.1 filled."""
    renamed = read_renamed_diseases(references.raw("hmdd-2.0-to-3-diseases.txt"))
    added = read_pairs(references.raw("hmdd-3.1-new-pairs.txt"))
    added = added.merge(renamed, left_on="disease", right_on="new")
    side = dataset.side
    diseases = pd.Index(side.diseases).str.casefold()
    pairs = pd.DataFrame(
        {
            "mirna": pd.Index(side.mirnas).get_indexer(pd.Index(added["mirna"].str.lower())),
            "disease": diseases.get_indexer(pd.Index(added["old"].str.casefold())),
        }
    )
    pairs = pairs[(pairs >= 0).all(axis=1)].drop_duplicates()
    pairs = pairs[~dataset.known.flat[cells_of(pairs, side.shape)]]
    return pairs.sort_values(["mirna", "disease"], ignore_index=True)


def _identified(
    rows: pd.DataFrame, mirna: "pd.Series[str]", disease: "pd.Series[str]", rule: str
) -> pd.DataFrame:
    changed = (mirna != rows["mirna"]) | (disease != rows["disease"])
    rules = changed.map({True: rule, False: ""})
    return rows.assign(to_mirna=mirna, to_disease=disease, rule=rules, dropped="")
