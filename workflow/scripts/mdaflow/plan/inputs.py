"""Which raw files each data set is built from."""

# The label-free files that give every data set its names and side data.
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
# Without one of these a command loses some facts, and still answers.
OPTIONAL_FILES = {
    "micrornaome-2022.rda": "the main arm, cell types and plasma",
    "mirgenedb-2-human.csv": "MirGeneDB's verdicts and ids",
    "mirtarbase-strong.csv": "target genes",
    "tcga-tumour-normal-auc.rds": "TCGA's tumour and normal tissue",
}
TIMELY_FILE = "timely-mda-split.npy"
_V2 = ("hmdd-2.0-alldata.xlsx", "hmdd-3.1-new-pairs.txt", "hmdd-2.0-to-3-diseases.txt")
DATASET_FILES = {
    "hmdd32": (
        "hmdd-3.2-causal.xlsx",
        "hmdd-3.2-benchmark-mirnas.csv",
        "hmdd-3.2-benchmark-diseases.csv",
    ),
    "hmdd32-full": ("hmdd-3.2-causal.xlsx",),
    "merged": ("hmdd-3.2-causal.xlsx", TIMELY_FILE),
    "hmdd20": _V2,
    "hmdd20-mesh": _V2,
}
# The data sets that keep the names and the grid of a paper.
PUBLISHED = ("hmdd32", "hmdd20", "hmdd20-mesh")
# A data set whose name ends so is built from splits that 0.1.0 exported, in folders of this name.
AS_EXPORTED, KEPT_SPLITS = "-as-exported", "splits-0.1.0"
