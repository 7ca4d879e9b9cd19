"""The candidates of one disease or miRNA: what `mdaflow rank` and `mdaflow.rank` share."""

from dataclasses import dataclass

import pandas as pd

from mdaflow.candidates.cache import SavedFit, saved_fit
from mdaflow.candidates.inputs import Inputs, Progress, silent
from mdaflow.candidates.lists import ORDERS, Kind, Lists, Order
from mdaflow.errors import InputError
from mdaflow.names.subjects import NOUNS, Subject, Subjects


@dataclass(frozen=True, eq=False)
class Answer:
    subject: Subject
    table: pd.DataFrame
    # The subject's pairs that are known, and those that are already recorded.
    known: int
    recorded: int
    fit: SavedFit


def answer(
    name: str,
    inputs: Inputs,
    *,
    top: int | None,
    order: Order = "score",
    kind: Kind | None = None,
    include_recorded: bool = False,
    progress: Progress = silent,
) -> Answer:
    if order not in ORDERS or kind not in (None, *NOUNS) or (top is not None and top < 1):
        raise InputError(
            "`order` is score or lift, `kind` is disease or mirna, `top` is 1 or more."
        )
    fit = saved_fit(inputs, progress)
    subjects = Subjects(**fit.document("subjects"))
    subject = subjects.subject(name, kind)
    if subject.name not in subjects.grid(subject.kind):
        fit = saved_fit(inputs, progress, **{f"{subject.kind}s": [subject.name]})
        subjects = Subjects(**fit.document("subjects"))
    catalogue, position = fit.catalogue, subjects.grid(subject.kind).index(subject.name)
    table = Lists(catalogue, subject.kind, position, include_recorded).table(top, order)
    axis = 1 if subject.kind == "disease" else 0
    return Answer(
        subject,
        table.assign(synthetic=True) if catalogue.synthetic else table,
        known=int(catalogue.known.take(position, axis).sum()),
        recorded=int((catalogue.recorded[subject.kind] == position).sum()),
        fit=fit,
    )
