"""Every number that a paper claims for its own method, beside ours, with a verdict."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from mdaflow.plan.runs import BASELINE, HONEST, LEAKY
from mdaflow.report.claims import Measurer, wording
from mdaflow.report.labels import OWN_METHODS, level
from mdaflow.report.results import Results, where

AUC_TOLERANCE, OTHER_TOLERANCE, SIGNIFICANT = 0.01, 0.02, 0.05
COLUMNS = [
    *("paper", "place", "claim", "disease", "quoted", "all_labels", "train_only", "printed"),
    *("popularity", "low", "high", "sampled", "verdict", "note"),
]

Row = dict[str, Any]


def reproduction(results: Results, cases: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """`cases` holds case_studies and the lists that it names."""
    rows = []
    claim: Any
    for claim in results.quoted.itertuples():
        if claim.method in OWN_METHODS:
            confirmed = claim.statistic == "confirmed"
            row = _confirmed(claim, cases) if confirmed else _measured(Measurer(results, claim))
            if results.synthetic:
                row["verdict"] = "no verdict: synthetic data"
            note = " ".join(filter(None, [row.get("note"), claim.note]))
            rows.append(
                {"sampled": False, **claim._asdict(), "claim": wording(claim), **row, "note": note}
            )
    return pd.DataFrame(rows, columns=COLUMNS)


def tolerance(metric: str) -> float:
    return AUC_TOLERANCE if metric.endswith("auc") else OTHER_TOLERANCE


def _measured(ours: Measurer) -> Row:
    claim = ours.claim
    row: Row = {
        "all_labels": ours(claim.method, LEAKY),
        "train_only": ours(claim.method, HONEST),
        "printed": ours(f"{claim.method}-printed", HONEST),
        # A p-value has no direction, so the baseline's would mislead.
        "popularity": None if claim.statistic == "p" else ours(BASELINE, HONEST),
    }
    figure = where(ours.figures, method=claim.method, similarities=HONEST)
    row["sampled"] = figure["sampled"].any()
    if claim.statistic == "value" and not claim.disease and len(figure):
        row |= dict(figure[["low", "high"]].iloc[0].items())  # type: ignore[arg-type]
    return row | {
        "verdict": _verdict(ours, row["train_only"], row["all_labels"]),
        "note": _note(ours),
    }


def _verdict(ours: Measurer, honest: float | None, leaky: float | None) -> str:
    claim = ours.claim
    left_out = claim.statistic == "best" and _shortfall(ours, HONEST) is None
    if left_out or (honest is None and leaky is None):
        return "not run"
    held = [setting for setting in (HONEST, LEAKY) if _holds(ours, setting)]
    if not held:
        graded = claim.statistic in ("value", "lowest", "highest", "lead")
        if graded and honest is not None and honest > claim.quoted:
            return "not reproduced: ours is higher"
        if graded and leaky is not None and leaky > claim.quoted:
            return "not reproduced: ours is higher with all labels"
        return "not reproduced"
    # A rival that did not run could only take wins away.
    if claim.statistic == "wins" and not all(ours.rivals.values()):
        return "inconclusive"
    return "reproduced" if HONEST in held else "reproduced only with all labels"


def _holds(ours: Measurer, setting: str) -> bool:
    claim = ours.claim
    if (found := ours(claim.method, setting)) is None:
        return False
    match claim.statistic:
        case "best":
            shortfall = _shortfall(ours, setting)
            return shortfall is not None and shortfall <= tolerance(claim.metric)
        case "wins":
            return bool(found >= claim.quoted)
        case "p":
            return found < SIGNIFICANT and (ours(claim.method, setting, "lead") or 0) > 0
    return bool(round(abs(found - claim.quoted), 9) <= tolerance(claim.metric))


def _shortfall(ours: Measurer, setting: str) -> float | None:
    """How far the paper's value of a parameter falls below the sweep's best."""
    cells, chosen = ours.cells(ours.claim.method, setting), level(ours.claim.quoted)
    return float(cells.max() - cells[chosen]) if chosen in cells.index else None


def _note(ours: Measurer) -> str:
    claim = ours.claim
    match claim.statistic:
        case "best" if len(ours.cells(claim.method, HONEST)):
            if (shortfall := _shortfall(ours, HONEST)) is None:
                return "The sweep leaves out the paper's value."
            return f"Chosen on test folds; the paper's value scores {shortfall:.4f} less."
        case "wins":
            ran = [name for name, has_run in ours.rivals.items() if has_run]
            return f"Of its {len(ours.rivals)} rivals, {', '.join(ran) or 'none'} ran."
        case "p" if (lead := ours(claim.method, HONEST, "lead")) is not None:
            return f"Its {HONEST} lead is {lead:+.3f}."
        case "lead" | "p" if ours(claim.subject, HONEST, "value") is None:
            return f"{claim.subject} did not run."
    return ""


def _confirmed(claim: Any, cases: Mapping[str, pd.DataFrame]) -> Row:
    """A fit on all pairs hides nothing, so the two settings are one."""
    studies = cases.get("case_studies", pd.DataFrame(columns=["paper", "dataset", "disease"]))
    studies = where(studies, paper=claim.paper, dataset=claim.dataset)
    studies = studies[[name.casefold() == claim.disease.casefold() for name in studies["disease"]]]
    if studies.empty or f"top_{studies['top'].iloc[0]}" != claim.metric:
        return {"verdict": "not run"}
    study = studies.iloc[0]
    column = claim.subject or "evidence"
    statuses = cases[study["table"]].get(column, pd.Series(dtype=str))
    if study["status"] != "checked" or (statuses == "not checked").all():
        return {"verdict": "not checked"}
    count = int((statuses == "confirmed").sum())
    row: Row = {"all_labels": count, "train_only": count}
    chance, popularity = float(study["chance"]), float(study["popularity"])
    if claim.subject:
        note = f"By any database: {float(study['confirmed']):g}, popularity {popularity:g}, "
        note += f"chance {chance:.1f}."
    else:
        row["popularity"], note = popularity, f"Chance would give {chance:.1f}."
    if count >= claim.quoted:
        return row | {"verdict": "reproduced", "note": note}
    # Fewer confirmations in a part of a database do not refute a count in the whole.
    if "partial" in str(study["note"]):
        return row | {"verdict": "inconclusive", "note": f"{note} Our extracts are partial."}
    return row | {"verdict": "not reproduced", "note": note}
