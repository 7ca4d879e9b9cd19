"""The page's tables on how the methods compare."""

from collections.abc import Iterator

import pandas as pd

from mdaflow.plan.runs import BASELINE, HONEST
from mdaflow.report.labels import HEADLINE_METRICS, METRICS
from mdaflow.report.page.markdown import with_interval
from mdaflow.report.page.site import Site
from mdaflow.report.results import where

# For a difference that is confirmed, and for one that a stricter protocol does not confirm.
_MARKS = {"ahead": (" ▲", " △"), "behind": (" ▼", " ▽")}
_RUN = ["dataset", "protocol"]


def leaders(site: Site) -> pd.DataFrame:
    """A row for each data set and protocol, with the best method by each metric."""
    return pd.DataFrame([_best(rows) for _, rows in _board(site).groupby(_RUN, sort=False)])


def every_method(site: Site) -> Iterator[tuple[object, object, pd.DataFrame]]:
    """Each data set and protocol, with a table of its methods."""
    for (dataset, protocol), rows in _board(site).groupby(_RUN, sort=False):
        yield dataset, protocol, _methods(rows)


def track_record(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows of track_record.tsv in per cent, with a column for each ordering."""
    percent = rows[["value", "low", "high"]].to_numpy() * 100
    rows = rows.assign(
        top=rows["metric"].str.removeprefix("precision_"),
        shown=[f"{value:.1f} ({low:.1f}-{high:.1f})" for value, low, high in percent],
    ).rename(columns={"known_mirnas": "known miRNAs"})
    index = ["top", "known miRNAs", "diseases"]
    wide = rows.pivot_table("shown", index, "ordering", "first", sort=False).reset_index()
    return wide.sort_values("top", kind="stable")


def leaks(site: Site) -> Iterator[dict[str, object]]:
    """For each data set, what `all-labels` adds to the AUC of the audited methods."""
    gains = where(site.results.table("figures/leak"), metric="auc").dropna(subset="difference")
    for (dataset, protocol), rows in gains.groupby(_RUN, sort=False):
        most = rows.sort_values("difference").iloc[-1]
        yield {
            "dataset": dataset,
            "protocol": protocol,
            "audited": len(rows),
            "raised": (rows["low"] > 0).sum(),
            "median": rows["difference"].median(),
            "largest": most["difference"],
            "method": most["method"],
        }


def comparators(site: Site) -> tuple[pd.DataFrame, list[str]]:
    """The published figures of the methods that ran, beside ours; and the other methods' names."""
    rows = site.table("comparators")
    ran = rows.dropna(subset="train_only")
    ran = ran.assign(metric=ran["metric"].map(METRICS), quoted=ran["quoted"].map("{:g}".format))
    shown = ["method", *_RUN, "metric", "quoted", "all_labels", "train_only", "source", "note"]
    absent = sorted(set(rows["method"]) - set(site.results.summary["method"]))
    return ran[shown].rename(columns={"all_labels": "all-labels", "train_only": HONEST}), absent


def _board(site: Site) -> pd.DataFrame:
    board = where(site.table("leaderboard"), similarities=HONEST)
    return board[board["metric"].isin(HEADLINE_METRICS)]


def _mark(standing: object) -> str:
    word, _, only_here = str(standing).partition(" ")
    return _MARKS[word][bool(only_here)] if word in _MARKS else ""


def _best(rows: pd.DataFrame) -> dict[str, str]:
    cells = {"data set, protocol": ", ".join(rows[_RUN].iloc[0])}
    for metric, figures in rows.groupby("metric", sort=False):
        assured = figures["value"].mask(figures["sampled"], figures["low"])
        best, baseline = figures.iloc[assured.argmax()], where(figures, method=BASELINE)
        others = figures[figures["method"] != best["method"]].filter([f"vs_{best['method']}"])
        clear = not others.empty and (others == "behind").all(axis=None)
        marks = _mark(best["vs_popularity"]) + " ★" * bool(clear)
        cells[METRICS[str(metric)]] = (
            f"{best['method']} {best['value']:.3f}{marks} "
            f"({baseline['value'].item():.3f}){', sample' if best['sampled'] else ''}"
        )
    return cells


def _methods(rows: pd.DataFrame) -> pd.DataFrame:
    methods: dict[str, dict[str, object]] = {}
    ranked = where(rows, metric="auc").sort_values("value", ascending=False)
    for method in ranked["method"]:
        figures = where(rows, method=method).to_dict("records")
        cells: dict[str, object] = {"method": method}
        for row in figures:
            low = row["low"] if row["metric"] == "auc" or row["sampled"] else float("nan")
            shown = with_interval(row["value"], low, row["high"])
            cells[METRICS[row["metric"]]] = shown + _mark(row["vs_popularity"])
        first = figures[0]
        methods[method] = cells | {
            "design": "sample: " * first["sampled"] + first["design"],
            "seconds": first["seconds"] if pd.isna(first["seconds"]) else f"{first['seconds']:.3g}",
            "MB": first["megabytes"],
        }
    board = pd.DataFrame(methods.values())
    return board[sorted(board.columns, key=lambda name: name not in ["method", *METRICS.values()])]
