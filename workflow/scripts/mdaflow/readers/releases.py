"""What HMDD v3.1 added to v2.0, from Huang et al. 2019 (Genome Biology 20:202)."""

import pandas as pd

from mdaflow.readers.tables import read_columns
from mdaflow.storage import File


def read_renamed_diseases(path: File) -> pd.DataFrame:
    """old, new: each v2.0 name and the v3 name that it became, as spelt there.

    A cell that lists several v3 names is left whole and matches none, which keeps a narrow
    disease's pairs out of a broad one.
    """
    headers = {"old": "HMDD v2.0", "new": "HMDD v3.0"}
    table = read_columns(path, list(headers), where=headers)
    return table[table["new"] != "NA"]
