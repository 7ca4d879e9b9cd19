"""What is said of a candidate, in words."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.lists import Note
from mdaflow.data.dataset import pair_mask

UNCONFIRMED, NOT_CHECKED = "unconfirmed", "not checked"


def as_table(rows: pd.DataFrame, catalogue: Catalogue) -> pd.DataFrame:
    """`Lists.described` with text in every cell, under the column names that users know."""
    table = rows.rename(columns={"ratio": "fold"}).assign(
        reasons=["; ".join(clauses) for clauses in rows["reasons"]],
        outside_evidence=[
            in_words(notes) or (UNCONFIRMED if checked else NOT_CHECKED)
            for notes, checked in zip(rows["outside"], rows["checked"], strict=True)
        ],
        **{
            column: ["; ".join(arm[part] for arm in arms) for arms in rows["arms"]]
            for part, column in enumerate(("matures", "accessions", "sequences"))
        },
    )
    if "recorded" in rows:
        table["already_recorded"] = list(map(in_words, table.pop("recorded")))
    facts = pd.DataFrame(list(rows["facts"]), rows.index, list(catalogue.facts.about("", [], "")))
    table = table.drop(columns=["outside", "checked", "arms", "facts"]).join(facts)
    return table.assign(knows=catalogue.knows)


def in_words(notes: Iterable[Note]) -> str:
    """As in `dbDEMC (up); miR2Disease`."""
    return "; ".join(
        f"{what} ({'up and down' if how == 'both' else how})" if how else what
        for what, how in notes
    )


def outside_notes(catalogue: Catalogue, diseases: Sequence[int]) -> list[str]:
    """For each of `diseases`, how little a report may mean: some databases list most miRNAs."""
    novel = catalogue.novel[:, diseases]
    reported = pair_mask(catalogue.outside, catalogue.shape)[:, diseases] & novel
    shares = reported.sum(axis=0) / np.maximum(novel.sum(axis=0), 1)
    return [
        f"{share:.0%} of all this disease's candidates are listed by "
        f"{' or '.join(catalogue.consulted[disease])}."
        if catalogue.consulted[disease]
        else "No outside database covers this disease."
        for disease, share in zip(diseases, shares, strict=True)
    ]
