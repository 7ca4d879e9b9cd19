"""The rules by which a claim is judged. Each can pass, fail, or find that it cannot tell."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from mdaflow.plan.settings import ALL_LABELS, CLEANED_FIRST, HONEST

AUC_TOLERANCE, OTHER_TOLERANCE, SIGNIFICANT = 0.01, 0.02, 0.05
# Cells of a sweep that differ by less than this are alike.
FLAT = 0.005
# A list is the paper's if it holds this share of the paper's, and another if it holds less.
SAME_LIST, OTHER_LIST = 0.8, 0.5
NOT_RUN, REPRODUCED, NOT_REPRODUCED = "not run", "reproduced", "not reproduced"


class Finding(NamedTuple):
    """What one similarity setting says of a claim."""

    # None if it cannot tell, for the `reason` given.
    holds: bool | None
    reason: str = ""
    # Whether our figure is above the paper's.
    higher: bool = False


def tolerance(metric: str) -> float:
    """How far a figure may lie from the paper's, and still reproduce it."""
    return AUC_TOLERANCE if metric.endswith("auc") else OTHER_TOLERANCE


def of_figure(found: float, quoted: float, metric: str, doubt: float, reason: str) -> Finding:
    """It holds within the tolerance. Other splits could move `found` by `doubt`, for `reason`."""
    beyond = round(abs(found - quoted) - tolerance(metric), 9)
    holds = True if beyond + doubt <= 0 else False if beyond - doubt > 0 else None
    return Finding(holds, reason, found > quoted)


def of_best(profile: pd.DataFrame, chosen: str) -> Finding:
    """Whether `chosen` is a parameter's best value. `profile` has a row of a sweep for each value.

    It is not if the best is clearly ahead. It is if it leads every other value, and some clearly.
    """
    behind = profile["behind_low"] > 0
    clearly = behind & (profile["behind"] >= FLAT)
    if clearly[chosen]:
        return Finding(False)
    return Finding(True if behind.drop(chosen).all() and clearly.any() else None, "flat sweep")


def of_wins(found: float, quoted: float, *, every_rival_ran: bool) -> Finding:
    """A rival that did not run could only take wins away."""
    return Finding(False if found < quoted else every_rival_ran or None, "some rivals did not run")


def of_test(p_value: float, lead: float) -> Finding:
    """A p-value has no direction, so the method must be ahead too."""
    return Finding(bool(p_value < SIGNIFICANT and lead > 0))


def verdict(findings: Mapping[str, Finding]) -> str:
    """The verdict from the finding of each setting that ran."""
    if HONEST not in findings:
        return NOT_RUN
    audit, cleaned = findings.get(ALL_LABELS), findings.get(CLEANED_FIRST)
    honest = findings[HONEST]
    if honest.holds is not False:
        return REPRODUCED if honest.holds else f"inconclusive: {honest.reason}"
    if audit and audit.holds:
        return f"{REPRODUCED} only with all labels"
    if honest.higher:
        return f"{NOT_REPRODUCED}: ours is higher"
    if audit and audit.holds is None:
        return f"{NOT_REPRODUCED} without a leak"
    if audit and audit.higher:
        return f"{NOT_REPRODUCED}: ours is higher with all labels"
    if audit and cleaned and cleaned.higher:
        return f"{NOT_REPRODUCED}: it lies between two leaks"
    if cleaned and cleaned.holds:
        return f"{REPRODUCED} only when cleaned first"
    return NOT_REPRODUCED + " without a leak" * bool(cleaned and cleaned.holds is None)


def of_case(shared: float | None, confirmed: int | None, quoted: float, *, partial: bool) -> str:
    """The verdict on a case study. Popularity gets its count too, so the list must be the paper's.

    `shared` is the share of the paper's list that ours holds, and `confirmed` our count; either may
    be unknown. Fewer confirmations in a `partial` database do not refute a count in the whole.
    """
    if shared is not None and shared < OTHER_LIST:
        return f"{NOT_REPRODUCED}: another list"
    if confirmed is None:
        return "not checked"
    if confirmed < quoted:
        return "inconclusive: partial databases" if partial else NOT_REPRODUCED
    if shared is None:
        return "inconclusive: the paper's list is not at hand"
    return REPRODUCED if shared >= SAME_LIST else "inconclusive: the lists partly agree"
