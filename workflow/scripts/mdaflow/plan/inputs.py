"""Which raw files each data set is built from."""

# Those behind `data.references.References`.
REFERENCE_FILES = (
    "mesh-2024-descriptors.tsv",
    "mtrees2019.bin",
    "mesh-2017-ids.txt",
    "do-mesh.tsv",
    "do-omim.tsv",
    "mimminer-sparse.txt",
    "mirbase-22-hsa.gff3",
    "mirbase-22-mature.fa",
    "mirbase-aliases.txt",
    "mirgenedb-2-human.csv",
    "mirtarbase-strong.csv",
)
_V2 = ("hmdd-2.0-alldata.xlsx", "hmdd-3.1-new-pairs.txt", "hmdd-2.0-to-3-diseases.txt")
DATASET_FILES = {
    "hmdd32": (
        "hmdd-3.2-causal.xlsx",
        "hmdd-3.2-benchmark-mirnas.csv",
        "hmdd-3.2-benchmark-diseases.csv",
    ),
    "hmdd32-full": ("hmdd-3.2-causal.xlsx",),
    "hmdd20": _V2,
    "hmdd20-mesh": _V2,
}
