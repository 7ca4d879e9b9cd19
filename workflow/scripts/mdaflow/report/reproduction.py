"""Every number that a paper claims for its own method, beside ours, with a verdict."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from mdaflow.data.outside import CONFIRMED, NOT_CHECKED
from mdaflow.evaluation.columns import REPRODUCTION
from mdaflow.plan.papers import OWN_METHODS, RELEASES
from mdaflow.report import verdicts
from mdaflow.report.claims import Row, RunClaim, best_value, wording
from mdaflow.report.labels import level
from mdaflow.report.paper import PaperResults

# The parameters as each paper states them. Any other value is a departure.
_STATED: dict[str, dict[str, Any]] = {
    "mdscmf": {
        "theta": 4,
        "sigma": 1,
        "functional": "misim",
        "rescale": False,
        "solver": "printed",
    },
    "dmapred": {"alpha": 0.1, "beta": 0.1, "lambda": 0.1, "delta": 1, "eta": 0.4},
}
_IN_WORDS = {
    "functional": "Wang's similarity replaces MISIM",
    "rescale": "the fused similarities are rescaled",
    "solver": "another solver replaces Algorithm 1",
}
_ALWAYS = {
    "mdscmf": [],
    "dmapred": ["the printed updates are followed, not eq. 9", "the paper's data is unpublished"],
}


def reproduction(paper: PaperResults, cases: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each claim of `paper`. `cases` holds case_studies and the lists that it names."""
    rows = []
    claim: Any
    for claim in paper.quoted[paper.quoted["method"].isin(OWN_METHODS[paper.name])].itertuples():
        row = {"verdict": verdicts.NOT_RUN, "sampled": False} | _tested(paper, claim, cases)
        if row["verdict"] != verdicts.NOT_RUN:
            row["departures"] = _departures(paper, claim)
            if paper.dataset != claim.dataset:
                row["verdict"] = "inconclusive: another data set"
        if paper.synthetic:
            row["verdict"] = "no verdict: synthetic data"
        row["note"] = " ".join(filter(None, [str(row.get("note", "")), claim.note]))
        headline = (claim.statistic, claim.method, claim.disease) == ("value", paper.name, "")
        rows.append({**claim._asdict(), "claim": wording(claim), "headline": headline, **row})
    return pd.DataFrame(rows, columns=REPRODUCTION)


def _tested(paper: PaperResults, claim: Any, cases: Mapping[str, pd.DataFrame]) -> Row:
    if claim.statistic == "confirmed":
        return _case(claim, cases)
    return best_value(paper, claim) if claim.statistic == "best" else RunClaim(paper, claim).row()


def _departures(paper: PaperResults, claim: Any) -> str:
    """Those that bear on this claim: a swept parameter does not, nor one that the method lacks."""
    used = paper.parameters.get(claim.protocol, {}).get(claim.method, {})
    found = [
        _IN_WORDS.get(name, f"{name} is {level(used[name])}, not the paper's {level(stated)}")
        for name, stated in _STATED[paper.name].items()
        if used.get(name, stated) != stated and name != claim.subject
    ]
    comparison = paper.comparisons.get(claim.protocol)
    outcome = comparison.outcomes.get(claim.method) if comparison else None
    if outcome and (together := outcome.design.diseases_per_fit) > 1:
        found.append(f"{together} diseases are hidden at a time, not one")
    return "; ".join([*found, *_ALWAYS[paper.name]])


def _case(claim: Any, cases: Mapping[str, pd.DataFrame]) -> Row:
    """A fit on all pairs hides nothing, so the settings are one."""
    studies = cases["case_studies"].to_dict("records") if cases else []
    alike = (s for s in studies if s["disease"].casefold() == claim.disease.casefold())
    study = next(alike, None)
    if not study or f"top_{study['top']}" != claim.metric:
        return {}
    statuses = cases[study["table"]].get(claim.subject or "evidence", pd.Series(dtype=str))
    checked = study["status"] == "checked" and (statuses != NOT_CHECKED).any()
    count = int((statuses == CONFIRMED).sum()) if checked else None
    row: Row = {"all_labels": count, "train_only": count, "overlap": study["overlap"]}
    notes, shared = [], None
    if pd.notna(listed := study["paper_listed"]):
        shared = study["overlap"] / listed
        known = " and ".join(f"{study[f'known_{name}']:g} in {name}" for name in RELEASES)
        notes.append(
            f"Our list holds {study['overlap']:g} of the paper's {listed:g}, and popularity's "
            f"{study['overlap_popularity']:g}. Already known pairs among the paper's: {known}."
        )
    if checked:
        ours, popular, chance = (float(study[k]) for k in ("confirmed", "popularity", "chance"))
        row["popularity"] = None if claim.subject else popular
        notes.append(
            f"By any database: ours {ours:g}, popularity {popular:g}, chance {chance:.1f}."
        )
    verdict = verdicts.of_case(shared, count, claim.quoted, partial=study["partial"])
    return row | {"verdict": verdict, "note": " ".join(notes)}
