"""The candidates of one disease or miRNA: what `mdaflow rank` and `mdaflow.rank` share."""

from dataclasses import dataclass

import pandas as pd

from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.lists import ORDERS, Lists, Order
from mdaflow.candidates.wording import as_table
from mdaflow.errors import InputError
from mdaflow.local.memo import Memo
from mdaflow.names.subjects import NOUNS, Kind, Subject


@dataclass(frozen=True, eq=False)
class Answer:
    """One subject's list, and what it was made from."""

    subject: Subject
    # From `Lists.rows`.
    rows: pd.DataFrame
    # The subject's pairs that are known, and those that are already recorded.
    known: int
    recorded: int
    catalogue: Catalogue

    @property
    def table(self) -> pd.DataFrame:
        """The list as users save it."""
        table = as_table(self.rows)
        return table.assign(synthetic=True) if self.catalogue.synthetic else table


def answer(
    name: str,
    memo: Memo,
    *,
    top: int | None,
    order: Order = "score",
    kind: Kind | None = None,
    include_recorded: bool = False,
) -> Answer:
    """Resolve `name`, and only then fit. The keywords are those of `mdaflow.rank`."""
    if order not in ORDERS or kind not in (None, *NOUNS) or (top is not None and top < 1):
        raise InputError(
            "`order` is score or lift, `kind` is disease or mirna, `top` is 1 or more."
        )
    subjects = memo.subjects()
    subject = subjects.subject(name, kind)
    in_grid = subject.name in subjects.grid(subject.kind)
    catalogue = memo.catalogue(**{} if in_grid else {f"{subject.kind}s": [subject.name]})
    axis = int(subject.kind == "disease")
    position = (catalogue.mirnas, catalogue.diseases)[axis].index(subject.name)
    return Answer(
        subject,
        Lists(catalogue, subject.kind, position, include_recorded).rows(top, order),
        known=int(catalogue.known.take(position, axis).sum()),
        recorded=int((catalogue.recorded[subject.kind] == position).sum()),
        catalogue=catalogue,
    )
