"""The accounts of a user's lists of names and table of aliases."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from mdaflow.data.account import as_account
from mdaflow.data.references import References
from mdaflow.readers.content import MIRNAS, NOUNS, check_names, kind_of
from mdaflow.readers.headers import header_key
from mdaflow.readers.lists import NameList, read_alias_rows
from mdaflow.readers.missing import is_missing


def list_account(
    names: Sequence[str], side: str, references: References
) -> tuple[list[str], pd.DataFrame]:
    """Return those of `names` that can be a `side` (`mirna` or `disease`), and the account of all.

    Names from `read_names` keep their file and row numbers. Others are numbered from 1.
    """
    listed = names if isinstance(names, NameList) else NameList(dict(enumerate(names, 1)))
    written = pd.Series(listed.rows, dtype=str)
    faults = check_names(written.tolist(), side, listed.file or f"The list of {NOUNS[side]}s")
    faults |= dict.fromkeys(filter(is_missing, listed), "a name is missing")
    cases = [written.isin(faults), written.duplicated()]
    rows = pd.DataFrame({side: written, f"to_{side}": written.mask(cases[0], "")}).assign(
        outcome=np.select(cases, ["dropped", "merged"], "kept"),
        reason=np.select(cases, [written.map(faults), "repeats an earlier row"], ""),
        file=listed.file,
    )
    kept = [name for name in listed if name not in faults]
    return kept, as_account(rows, f"{side}s", references if kept else None)


def alias_account(others: pd.DataFrame, references: References) -> pd.DataFrame:
    """Return the account of `references.aliases`, given that of the `others` tables it serves.

    Each alias stands in the column `mirna` or `disease`, and its meaning in the column beside it.
    """
    if not references.aliases:
        return others[:0]
    written = {side: set(map(_key, others[side].unique())) for side in NOUNS}
    rows, seen = {}, set()
    for number, alias, name in read_alias_rows(references.aliases).itertuples():
        mirna = references.mirna_resolver.resolve(name)
        side = "mirna" if mirna.name or MIRNAS in (kind_of(alias), kind_of(name)) else "disease"
        meant = mirna if side == "mirna" else references.disease_resolver.resolve(name)
        if side == "mirna" and not mirna.name:
            outcome = "dropped", f"{name!r} is not one miRNA of miRBase"
        elif alias.casefold() in seen:
            outcome = "merged", "repeats an earlier row"
        elif _key(alias) not in written[side]:
            outcome = "unused", "no name of the data set is written so"
        else:
            outcome = "used", ""
        seen.add(alias.casefold())
        identities = {s: (alias, meant.name or name) if s == side else ("", "") for s in NOUNS}
        rows[number] = (*identities["mirna"], *identities["disease"], *outcome)
    columns = ["mirna", "to_mirna", "disease", "to_disease", "outcome", "reason"]
    table = pd.DataFrame(list(rows.values()), list(rows), columns, dtype=str)
    return as_account(table.assign(file=Path(references.aliases).name), "aliases", references)


def _key(name: str) -> str:
    """The resolvers pass over case, punctuation and a final abbreviation."""
    return header_key(name.partition(" (")[0])
