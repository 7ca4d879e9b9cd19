"""From rows with identities to a data set, and an account of what became of every row.

`rows` is the table of `readers.pairs.read_pairs` and four more columns: `to_mirna` and
`to_disease` (the identities), `rule` (why a name changed) and `dropped` (why not kept, or "").
"""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from mdaflow.data.dataset import Dataset
from mdaflow.data.references import References
from mdaflow.data.side import side_for
from mdaflow.errors import InputError
from mdaflow.readers.dates import years_of

_EVIDENCE = ["to_mirna", "to_disease", "pmid", "category", "causality"]


def drop(rows: pd.DataFrame, where: "pd.Series[bool]", reason: str) -> pd.DataFrame:
    """A row keeps the first reason that it is given."""
    return rows.assign(dropped=rows["dropped"].mask(where & (rows["dropped"] == ""), reason))


def assemble(
    name: str,
    rows: pd.DataFrame,
    references: References,
    *,
    mirnas: Iterable[str] = (),
    diseases: Iterable[str] = (),
    headings: Mapping[str, str] | None = None,
) -> tuple[Dataset, pd.DataFrame]:
    """`mirnas` and `diseases` join the grid even without a pair.

    `headings` gives the MeSH heading of the diseases that have one; by default the resolver does.
    """
    account = account_of(rows)
    kept = rows.loc[(rows["dropped"] == "").to_numpy(), _EVIDENCE].drop_duplicates()
    if kept.empty:
        raise InputError(f"No pair is left in {name}: {tally(account)}.")
    all_mirnas = _ordered([*kept["to_mirna"].unique(), *mirnas])
    all_diseases = _ordered([*kept["to_disease"].unique(), *diseases])
    listed = None if headings is None else [headings.get(disease) for disease in all_diseases]
    side = side_for(all_mirnas, all_diseases, references, listed)
    evidence = kept.rename(columns=lambda column: column.removeprefix("to_")).assign(
        mirna=pd.Index(all_mirnas).get_indexer(pd.Index(kept["to_mirna"])),
        disease=pd.Index(all_diseases).get_indexer(pd.Index(kept["to_disease"])),
    )
    evidence = evidence.sort_values(list(evidence.columns), ignore_index=True)
    return Dataset(name, side, evidence.assign(year=years_of(evidence["pmid"]))), account


def account_of(rows: pd.DataFrame) -> pd.DataFrame:
    """Each row, by its number in the file: `kept`, `renamed`, `merged` or `dropped`, and why."""
    dropped = rows["dropped"] != ""
    repeated = rows.duplicated([*_EVIDENCE, "dropped"]) & ~dropped
    renamed = (rows["to_mirna"] != rows["mirna"]) | (rows["to_disease"] != rows["disease"])
    cases = [dropped, repeated, renamed]
    account = rows[["mirna", "disease", "pmid", "to_mirna", "to_disease"]].assign(
        outcome=np.select(cases, ["dropped", "merged", "renamed"], "kept"),
        reason=np.select(cases[:2], [rows["dropped"], "repeats an earlier row"], rows["rule"]),
    )
    return account.rename_axis("row").reset_index()


def tally(account: pd.DataFrame) -> str:
    """One line: the count of each outcome, and the commonest reasons for dropping."""
    counts = account["outcome"].value_counts()
    reasons = account.loc[account["outcome"] == "dropped", "reason"].value_counts()
    line = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items())
    why = "; ".join(f"{count:,}: {reason}" for reason, count in reasons.head(3).items())
    return f"of {len(account):,} rows, {line}" + f" ({why})" * bool(why)


def _ordered(names: Iterable[str]) -> list[str]:
    """By name, so that ties break alike whatever the order of the rows."""
    return sorted(set(names), key=lambda name: (name.casefold(), name))
