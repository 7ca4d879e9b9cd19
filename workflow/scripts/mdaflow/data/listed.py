"""Names that a user lists beside the pairs: each is a row or column of its own."""

from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from mdaflow.data.references import References
from mdaflow.names.words import spelling


def with_listed_names(
    rows: pd.DataFrame, mirnas: Sequence[str], diseases: Sequence[str], references: References
) -> pd.DataFrame:
    """A pair that is written with a listed name goes to that name's own row or column."""
    listed_mirna, listed_disease = (
        _listed(rows["mirna"], mirnas),
        _listed(rows["disease"], diseases),
    )
    to_mirna = listed_mirna.where(listed_mirna != "", rows["to_mirna"])
    to_disease = listed_disease.where(listed_disease != "", rows["to_disease"])
    changed = (to_mirna != rows["to_mirna"]) | (to_disease != rows["to_disease"])
    settled = changed & (to_mirna != "") & (to_disease != "")
    return rows.assign(
        to_mirna=to_mirna,
        to_disease=to_disease,
        rule=rows["rule"].mask(changed, "spelt as listed"),
        dropped=rows["dropped"].mask(settled, ""),
    )


def _listed(written: "pd.Series[str]", names: Sequence[str]) -> "pd.Series[str]":
    """The listed name that each cell is, case and spacing aside if that leaves no doubt; or ""."""
    alike = defaultdict(set)
    for name in names:
        alike[spelling(name)].add(name)

    def listed(name: str) -> str:
        options = alike[spelling(name)]
        return name if name in options else next(iter(options)) if len(options) == 1 else ""

    return written.map({name: listed(name) for name in written.unique()})
