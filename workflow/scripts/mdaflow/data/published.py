"""The rows of the published benchmarks, rebuilt from HMDD with their slips and all."""

import pandas as pd

from mdaflow.data.account import drop
from mdaflow.data.dataset import Dataset, cells_of
from mdaflow.data.references import References
from mdaflow.readers.pairs import read_pairs
from mdaflow.readers.releases import read_renamed_diseases
from mdaflow.readers.tables import read_columns

_NOT_IN_PUBLISHED_MATRIX = ("hsa-mir-501", "Polycystic Kidney Diseases")
# Why a benchmark lacks a pair that HMDD reports.
OUTSIDE_THE_BENCHMARK = _NO_HEADING, _OTHER_MIRNA, _OTHER_DISEASE, _LACKING, _OTHER_BRANCH = (
    "the curators gave no MeSH heading",
    "the miRNA is not in the benchmark",
    "the disease is not in the benchmark",
    "the published matrix lacks this pair",
    "not in MeSH category C",
)


def hmdd32(references: References) -> pd.DataFrame:
    """Return the rows of HMDD v3.2 with the identities of the 853 x 591 benchmark."""
    raw = references.raw
    mirnas = read_columns(raw("hmdd-3.2-benchmark-mirnas.csv"), ["mirna"])["mirna"]
    diseases = read_columns(raw("hmdd-3.2-benchmark-diseases.csv"), ["disease"])["disease"]
    rows = read_pairs(raw("hmdd-3.2-causal.xlsx"))
    mirna, disease = rows["mirna"].str.lower(), rows["mesh_name"]
    rows = _identified(rows, mirna, disease, "lower case; the curators' MeSH heading")
    rows = drop(rows, disease == "", _NO_HEADING)
    rows = drop(rows, ~mirna.isin(mirnas), _OTHER_MIRNA)
    rows = drop(rows, ~disease.isin(diseases), _OTHER_DISEASE)
    lacking = (mirna == _NOT_IN_PUBLISHED_MATRIX[0]) & (disease == _NOT_IN_PUBLISHED_MATRIX[1])
    return drop(rows, lacking, _LACKING)


def hmdd20(references: References) -> pd.DataFrame:
    """Return the rows of HMDD v2.0 with the identities of its usual benchmark."""
    rows = read_pairs(references.raw("hmdd-2.0-alldata.xlsx"))
    mirna = rows["mirna"].str.lower().map(lambda name: "-".join(name.split("-")[:3]))
    # A name is spelt as MeSH has it, or else in the first of its spellings by alphabet.
    spellings = [*sorted(rows["disease"].unique(), reverse=True), *references.trees]
    disease = rows["disease"].str.casefold().map({name.casefold(): name for name in spellings})
    rows = _identified(rows, mirna, disease, "locus suffix dropped; one letter case")
    return drop(rows, (mirna == "") | (disease == ""), "a name is missing")


def hmdd20_mesh(references: References) -> pd.DataFrame:
    """Return the rows of `hmdd20`, of which only the diseases of MeSH's branch C are kept."""
    rows = hmdd20(references)
    category_c = [h for h, numbers in references.trees.items() if any(n[0] == "C" for n in numbers)]
    return drop(rows, ~rows["to_disease"].isin(category_c), _OTHER_BRANCH)


def as_written(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the `rows` that `read_pairs` gave for a user's benchmark. No name changes."""
    rows = _identified(rows, rows["mirna"], rows["disease"], "").assign(dropped=rows["dropped"])
    return drop(rows, (rows["mirna"] == "") | (rows["disease"] == ""), "a name is missing")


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
