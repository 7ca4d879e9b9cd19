"""miRTarBase: genes that a miRNA was shown to repress."""

import pandas as pd

from mdaflow.readers.pairs import with_pmids
from mdaflow.readers.tables import read_columns
from mdaflow.storage import File

NO_TARGETS = pd.DataFrame(columns=["mature", "gene", "pmid"], dtype=str).astype({"pmid": "int64"})


def read_targets(path: File) -> pd.DataFrame:
    """mature, gene, pmid: the functional interactions of human miRNAs with human genes."""
    headers = {"gene": "Target Gene", "species": "Species (Target Gene)", "support": "Support Type"}
    table = read_columns(path, ["mirna", "pmid", *headers], where=headers)
    human = table["mirna"].str.startswith("hsa-") & table["species"].isin(["Homo sapiens", "hsa"])
    table = with_pmids(table[human & table["support"].str.startswith("Functional MTI")], path)
    targets = table.rename(columns={"mirna": "mature"})[["mature", "gene", "pmid"]]
    return targets.drop_duplicates(ignore_index=True)
