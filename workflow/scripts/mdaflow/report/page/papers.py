"""The page's tables on the two papers."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from mdaflow.plan.runs import HONEST, LEAKY
from mdaflow.report.labels import METRICS, PAPERS
from mdaflow.report.page.markdown import cell, with_interval
from mdaflow.report.page.site import Site
from mdaflow.report.results import where

FIGURES = {
    "mdscmf": [f"mdscmf_fig{number}" for number in range(1, 7)],
    "dmapred": [*(f"dmapred_fig{number}" for number in range(1, 5)), "dmapred_sensitivity"],
}


def claims(site: Site, paper: str) -> tuple["pd.Series[int]", pd.DataFrame, pd.DataFrame]:
    """For one paper: the count of each verdict, its main claims, and its minor or untested ones."""
    rows = where(site.table("reproduction"), paper=paper)
    counts = rows["verdict"].str.replace(r": (ours.*)", r" (\1)", regex=True).value_counts()
    minor = rows["disease"].notna() & ~rows["claim"].str.startswith("Confirmed")
    minor |= rows["verdict"].isin(["not run", "not checked"])
    return counts, _claims(rows[~minor]), _claims(rows[minor])


def case_studies(studies: pd.DataFrame) -> pd.DataFrame:
    """The rows of case_studies.tsv as the page shows them."""
    rows = [
        {
            "paper": PAPERS[study["paper"]],
            "disease": study["disease"],
            "confirmed": _share(study["confirmed"], study["top"]),
            "chance": _rounded(study["chance"], ".1f"),
            "popularity": _rounded(study["popularity"], ".0f"),
            "p": _rounded(study["p_value"], ".1g"),
            "without the flagged": _share(study["confirmed_unflagged"], study["unflagged"]),
            "popularity, likewise": _rounded(study["popularity_unflagged"], ".0f"),
        }
        for study in studies.to_dict("records")
    ]
    return pd.DataFrame(rows)


def unstated(site: Site) -> Iterator[tuple[dict[Any, Any], pd.DataFrame]]:
    """For each sweep of unstated parameters: its first row, and a table of what each value does."""
    rows = where(site.table("unstated_parameters"), similarities=HONEST)
    for _, sweep in rows.groupby("sweep", sort=False):
        levels: dict[tuple[str, str], dict[str, str]] = {}
        for row in sweep[sweep["metric"].isin(["auc", "ap", "disease_auc"])].to_dict("records"):
            value = f"{row['level']}{' (default)' * row['default']}"
            cells = levels.setdefault(
                (row["parameter"], value), {"parameter": row["parameter"], "value": value}
            )
            change = "" if row["default"] or pd.isna(row["change"]) else f" ({row['change']:+.3f})"
            cells[METRICS[row["metric"]]] = f"{row['value']:.3f}{change}"
        yield sweep.iloc[0].to_dict(), pd.DataFrame(levels.values())


def _claims(rows: pd.DataFrame) -> pd.DataFrame:
    ours = [
        (cell(value) if pd.isna(low) else with_interval(value, low, high)) + ", sample" * sampled
        for value, low, high, sampled in rows[["train_only", "low", "high", "sampled"]].to_numpy()
    ]
    shown = rows.assign(quoted=rows["quoted"].map("{:g}".format), train_only=ours)
    shown = shown.drop(columns=["paper", "disease", "low", "high", "sampled"])
    return shown.rename(columns={"all_labels": LEAKY, "train_only": HONEST})


def _rounded(value: Any, form: str) -> str:
    """A cell of case_studies.tsv is a number, or text that says why it is not."""
    number = pd.to_numeric(value, errors="coerce")
    return cell(value) if pd.isna(number) else format(number, form)


def _share(count: Any, total: Any) -> str:
    shown = _rounded(count, ".0f")
    return f"{shown} of {total}" if shown.isdigit() else shown
