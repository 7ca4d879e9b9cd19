"""The Disease Ontology's references to MeSH and OMIM, and MimMiner's similarities within OMIM."""

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.readers.cells import number
from mdaflow.readers.pairs import parse_cells
from mdaflow.readers.tables import read_columns
from mdaflow.storage import File


def read_references(path: File) -> pd.DataFrame:
    """doid, label, reference: a row for each, without its prefix (`D001943`, `114480`)."""
    table = read_columns(path, ["id", "label", "xrefs"]).rename(columns={"id": "doid"})
    if table.empty:
        raise InputError(f"{path} holds no terms. Is it cut short?")
    table["reference"] = table.pop("xrefs").str.findall(r":\s*(\w+)")
    return table.explode("reference").dropna().astype(str).reset_index(drop=True)


def read_mimminer(path: File) -> pd.DataFrame:
    """first, second, similarity: OMIM numbers as text."""
    positions = {"first": 1, "similarity": 2, "second": 3}
    table = read_columns(path, list(positions), where=positions)
    return pd.DataFrame(
        {
            "first": table["first"].str.removeprefix("MIM"),
            "second": table["second"].str.removeprefix("MIM"),
            "similarity": parse_cells(table["similarity"], number, path),
        }
    )
