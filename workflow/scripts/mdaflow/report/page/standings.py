"""The page's tables on how the methods compare."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from mdaflow.evaluation.balanced import BALANCED_METRICS
from mdaflow.evaluation.precision import PRECISION
from mdaflow.plan.settings import BASELINE, HONEST, MISIM
from mdaflow.report.figures import contrasts
from mdaflow.report.labels import HEADLINE_METRICS, METRICS
from mdaflow.report.page.site import Site
from mdaflow.report.results import where

_MARKS = {"ahead": " ▲", "behind": " ▼"}
_SHOWN = (*HEADLINE_METRICS, PRECISION)
_RUN = ["dataset", "protocol"]


def leaders(site: Site) -> pd.DataFrame:
    """A row for each data set and protocol, with the best method by each metric."""
    return pd.DataFrame([_best(rows) for _, rows in _board(site).groupby(_RUN, sort=False)])


def compared(site: Site) -> bool:
    """Whether any method ran beside popularity."""
    return not where(site.results.comparisons, baseline=BASELINE, similarities=HONEST).empty


def every_method(site: Site) -> Iterator[tuple[object, object, pd.DataFrame]]:
    """Each data set and protocol, with a table of its methods."""
    for (dataset, protocol), rows in _board(site).groupby(_RUN, sort=False):
        yield dataset, protocol, _methods(rows)


def as_papers_give(site: Site) -> tuple[str, str, pd.DataFrame] | None:
    """The first data set with ten folds or else five, that protocol, and its figures over folds."""
    for protocol in ("cv10", "cv5"):
        for dataset in where(site.results.summary, protocol=protocol)["dataset"][:1]:
            rows = site.results.table(f"evaluation/{dataset}/{protocol}/over_folds")
            rows = where(rows, similarities=HONEST).sort_values("mean", ascending=False)
            order = where(rows, metric="auc")["method"]
            shown = rows["mean"].map("{:.3f}".format) + rows["sd"].map(" ± {:.3f}".format)
            wide = rows.assign(shown=shown).pivot(index="method", columns="metric", values="shown")
            wide = wide.reindex(index=order, columns=["auc", "ap", *BALANCED_METRICS])
            return dataset, protocol, wide.rename(columns=METRICS).reset_index()
    return None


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


def leaks(site: Site) -> pd.DataFrame:
    """What each audit adds to each method's AUC."""
    return where(contrasts.leaks(site.results), metric="auc")


def leaks_by_protocol(gains: pd.DataFrame) -> pd.DataFrame:
    """The rows of `leaks`, summed up for each audit, data set and protocol."""
    table = []
    for run, rows in gains.groupby(["similarities", *_RUN], sort=False):
        most = rows.sort_values("difference").iloc[-1]
        largest = f"{most['difference']:+.3f}, {most['method']}" + ", sample" * bool(
            most["sampled"]
        )
        table.append(
            dict(zip(["audit", "data set", "protocol"], run, strict=True))
            | {"methods that gain": f"{(rows['low'] > 0).sum()} of {len(rows)}"}
            | {"median": f"{rows['difference'].median():+.3f}", "largest": largest}
        )
    return pd.DataFrame(table).sort_values("audit", kind="stable")


def comparators(site: Site) -> tuple[pd.DataFrame, list[str]]:
    """The published figures of the methods that ran, beside ours; and the other methods' names."""
    rows = site.table("comparators")
    ran = rows.dropna(subset="train_only")
    ran = ran.assign(metric=ran["metric"].map(METRICS), quoted=ran["quoted"].map("{:g}".format))
    shown = ["method", *_RUN, "metric", "quoted", "all_labels", "train_only", "source", "note"]
    absent = sorted(set(rows["method"]) - set(site.results.summary["method"]))
    return ran[shown].rename(columns={"all_labels": "all-labels", "train_only": HONEST}), absent


def _board(site: Site) -> pd.DataFrame:
    board = site.table("leaderboard")
    return board[board["metric"].isin(_SHOWN) & board["similarities"].isin([HONEST, MISIM])]


def _figure(row: Any) -> str:
    """With its mark, and popularity's figure on the same splits."""
    if row["method"] == BASELINE:
        return f"{row['value']:.3f}"
    return f"{row['value']:.3f}{_MARKS.get(row['vs_popularity'], '')} ({row[BASELINE]:.3f})"


def _best(rows: pd.DataFrame) -> dict[str, str]:
    """A sample's figure is no match for a whole run's, so it leads only where all are samples."""
    cells = {"data set, protocol": ", ".join(rows[_RUN].iloc[0])}
    rows = where(rows[rows["metric"].isin(HEADLINE_METRICS)], similarities=HONEST)
    for metric, figures in rows.groupby("metric", sort=False):
        best = figures.sort_values(["sampled", "value"], ascending=[True, False]).iloc[0]
        cells[METRICS[str(metric)]] = (
            f"{best['method']} {_figure(best)}{', sample' * bool(best['sampled'])}"
        )
    return cells


def _methods(rows: pd.DataFrame) -> pd.DataFrame:
    methods = []
    for first in where(rows, metric="auc").sort_values("value", ascending=False).to_dict("records"):
        figures = where(rows, method=first["method"]).to_dict("records")
        methods.append(
            {
                "method": first["method"]
                + " (MISIM carries labels)" * (first["similarities"] == MISIM)
            }
            | dict.fromkeys(map(METRICS.get, _SHOWN), "")
            | {METRICS[row["metric"]]: _figure(row) for row in figures}
            | {"AUC interval": f"{first['low']:.3f}-{first['high']:.3f}"}
            | {"design": "sample: " * first["sampled"] + first["design"]}
        )
    return pd.DataFrame(methods)
