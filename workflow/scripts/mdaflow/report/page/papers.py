"""The page's tables on the two papers."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import pandas as pd

from mdaflow.plan.papers import RELEASES
from mdaflow.plan.settings import ALL_LABELS, CLEANED_FIRST, HONEST
from mdaflow.report.labels import METRICS, PAPERS
from mdaflow.report.page.markdown import cell, with_interval
from mdaflow.report.page.site import Site
from mdaflow.report.results import where


class Claims(NamedTuple):
    """One paper's claims, as the page shows them."""

    # Of each kind of verdict.
    verdicts: "pd.Series[int]"
    main: pd.DataFrame
    # Those on single diseases, and the untested ones.
    minor: pd.DataFrame
    # The tables refer to these by number, from 1.
    departures: list[str]


def claims(site: Site, paper: str) -> Claims:
    """The rows of the reproduction table for `paper`."""
    rows = where(site.table("reproduction"), paper=paper)
    counts = rows["verdict"].str.replace(r":.*| without a leak", "", regex=True).value_counts()
    minor = rows["disease"].notna() & ~rows["claim"].str.startswith("Confirmed")
    minor |= rows["verdict"].isin(["not run", "not checked"])
    departures = list(dict.fromkeys(chain(*map(_split, rows["departures"]))))
    main, rest = (_claims(part, departures) for part in (rows[~minor], rows[minor]))
    return Claims(counts, main, rest, departures)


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


def printed_lists(studies: pd.DataFrame) -> pd.DataFrame:
    """For each case study whose list the paper prints: how far ours agrees, and what was known."""
    columns = {
        "overlap": "in our list",
        "overlap_popularity": "in popularity's",
        **{f"overlap_{name}": f"in ours on {name}" for name in RELEASES},
        **{f"known_{name}": f"known pairs of {name}" for name in RELEASES},
    }
    rows = studies.dropna(subset="paper_listed")
    rows = rows.assign(paper=rows["paper"].map(PAPERS)).rename(columns={"paper_listed": "listed"})
    return rows[["paper", "disease", "listed", *columns]].rename(columns=columns)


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


def _claims(rows: pd.DataFrame, departures: list[str]) -> pd.DataFrame:
    shown = rows.assign(quoted=rows["quoted"].map("{:g}".format))
    shown["train_only"] = [
        (cell(value) if pd.isna(low) else with_interval(value, low, high)) + ", sample" * sampled
        for value, low, high, sampled in rows[["train_only", "low", "high", "sampled"]].to_numpy()
    ]
    settings = {"train_only": HONEST, "all_labels": ALL_LABELS, "cleaned_first": CLEANED_FIRST}
    columns = ["place", "claim", "verdict", "quoted", *settings, "printed", "popularity"]
    # Most rows share their departures, so the page lists each once, under its number.
    numbers = {text: str(number) for number, text in enumerate(departures, 1)}
    shown["departures"] = [
        ", ".join(numbers[text] for text in _split(texts)) for texts in rows["departures"]
    ]
    return shown[[*columns, "departures", "note"]].rename(columns=settings)


def _split(departures: object) -> list[str]:
    return departures.split("; ") if isinstance(departures, str) else []


def _rounded(value: Any, form: str) -> str:
    """A cell of case_studies.tsv is a number, or text that says why it is not."""
    number = pd.to_numeric(value, errors="coerce")
    return cell(value) if pd.isna(number) else format(number, form)


def _share(count: Any, total: Any) -> str:
    shown = _rounded(count, ".0f")
    return f"{shown} of {total}" if shown.isdigit() else shown
