"""Paired differences: what the leak adds to each method, and each method less popularity."""

from collections.abc import Sequence
from math import ceil

import pandas as pd
from matplotlib.axes import Axes

from mdaflow.evaluation.protocols import PROTOCOLS
from mdaflow.plan.runs import BASELINE, HONEST, LEAKY
from mdaflow.report.figures.dots import MARKS, MEANINGS, ROW_INCHES, dots, key, method_rows
from mdaflow.report.figures.style import BLUE, GREY, ORANGE, RED, Drawing, blank, canvas
from mdaflow.report.labels import METRICS
from mdaflow.report.results import Results, where

_RUN = ["dataset", "protocol"]
_COLUMNS = 4
_LINEAR = 0.01
_SERIES = [
    {"marker": "o", "color": BLUE, "markersize": 2.8},
    {"marker": "D", "color": ORANGE, "markersize": 2.4},
]


def leaks(results: Results) -> pd.DataFrame:
    """Each method under both settings, and their paired difference where both ran."""
    keys = [*_RUN, "method", "metric"]
    table = where(results.summary, similarities=HONEST)[[*keys, "value", "sampled"]]
    leaky = where(results.summary, similarities=LEAKY)[[*keys, "value"]]
    paired = results.comparisons[results.comparisons["baseline"] == results.comparisons["method"]]
    table = table.rename(columns={"value": "train_only"})
    table = table.merge(leaky.rename(columns={"value": "all_labels"}), how="left")
    return table.merge(paired[[*keys, "difference", "low", "high"]], how="left")


def leak_figure(results: Results) -> Drawing:
    """For each data set, the first of `PROTOCOLS` that ran under both settings."""
    title = "How much of each method's score comes from the leak"
    table = leaks(results)
    audited = table.dropna(subset="difference")[_RUN]
    audited = audited.sort_values(
        "protocol", key=lambda names: names.map(list(PROTOCOLS).index), kind="stable"
    )
    table = audited.drop_duplicates("dataset").merge(table[table["metric"].isin(["auc", "ap"])])
    if table.empty:
        return blank(title, "no method ran under both similarity settings")
    runs = list(table.groupby(_RUN, sort=False))
    heights = [0.12, *(ROW_INCHES * rows["method"].nunique() for _, rows in runs)]
    note = (
        "The leak is what a method gains when its similarities are built from all pairs, the "
        "hidden ones among them. Bars are paired differences, lines their 95% intervals from "
        f"resampling diseases. The dashed line is {BASELINE}. A method without a bar uses no "
        "similarity, or was not audited."
    )
    figure = canvas(title, note, sum(heights) + 0.58 * len(runs) + 0.1)
    grid = figure.add_gridspec(len(heights), 4, height_ratios=heights)
    key(figure.add_subplot(grid[0, :]), {MEANINGS[name]: MARKS[name] for name in (HONEST, LEAKY)})
    for row, ((dataset, protocol), rows) in enumerate(runs, 1):
        ranked = where(rows, metric="auc").sort_values("train_only", ascending=False)
        panels = [figure.add_subplot(grid[row, column]) for column in range(4)]
        for axes in panels:
            method_rows(axes, _marked(ranked), named=axes is panels[0])
        panels[0].set_title(f"{dataset}, {protocol}", weight="bold")
        for metric, pair in [("auc", panels[:2]), ("ap", panels[2:])]:
            _leak(pair, where(rows, metric=metric).set_index("method").loc[ranked["method"]])
            pair[0].set_xlabel(METRICS[metric])
            pair[1].set_xlabel(f"{METRICS[metric]} from the leak")
    return Drawing(figure, table)


def differences_figure(results: Results, metrics: Sequence[str]) -> Drawing:
    title = f"Paired difference from {BASELINE}: {' and '.join(METRICS[m] for m in metrics)}"
    table = where(results.comparisons, baseline=BASELINE, similarities=HONEST)
    table = table[table["metric"].isin(metrics)]
    if table.empty:
        return blank(title, f"no other method ran beside {BASELINE}")
    table = table.merge(results.summary[[*_RUN, "similarities", "method", "metric", "sampled"]])
    runs = list(table.groupby(_RUN, sort=False))
    ranked = where(table, metric=metrics[0]).groupby("method")["difference"].median()
    order = list(dict.fromkeys([*ranked.sort_values(ascending=False).index, *table["method"]]))
    columns = min(_COLUMNS, len(runs))
    bands = [runs[first : first + columns] for first in range(0, len(runs), columns)]
    present = [{method for _, rows in band for method in rows["method"]} for band in bands]
    heights = [0.12, *(ROW_INCHES * len(methods) for methods in present)]
    note = (
        f"Similarities are {HONEST}. Right of zero is better than {BASELINE}. Lines are 95% "
        "intervals from resampling diseases, on the test pairs that both ran. Open marks are "
        f"samples. The axis is linear within ±{_LINEAR} and logarithmic beyond."
    )
    figure = canvas(title, note, sum(heights) + 0.45 * ceil(len(runs) / columns) + 0.1)
    grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
    marks = dict(zip(metrics, _SERIES, strict=True))
    key(figure.add_subplot(grid[0, :]), {METRICS[metric]: marks[metric] for metric in metrics})
    for row, band in enumerate(bands):
        methods = [method for method in order if method in present[row]]
        for column, ((dataset, protocol), rows) in enumerate(band):
            axes = figure.add_subplot(grid[row + 1, column], title=f"{dataset}, {protocol}")
            method_rows(axes, methods, named=column == 0)
            _around_zero(axes)
            rows = rows.rename(columns={"difference": "value"})
            for (metric, sampled), part in rows.groupby(["metric", "sampled"]):
                mark = marks[str(metric)] | ({"markerfacecolor": "white"} if sampled else {})
                dots(axes, part, methods, mark, -0.18 if metric == metrics[0] else 0.18)
    return Drawing(figure, table)


def _marked(rows: pd.DataFrame) -> list[str]:
    return [
        f"{method} (sample)" if sampled else method
        for method, sampled in zip(rows["method"], rows["sampled"], strict=True)
    ]


def _leak(panels: Sequence[Axes], rows: pd.DataFrame) -> None:
    levels, gains = panels
    rows = rows.assign(y=range(len(rows)))
    both = rows.dropna(subset="difference")
    if BASELINE in rows.index:
        levels.axvline(rows["train_only"][BASELINE], color="black", ls="--", lw=0.6)
    levels.hlines(both["y"], both["train_only"], both["all_labels"], RED, lw=0.8)
    for setting, column in [(LEAKY, "all_labels"), (HONEST, "train_only")]:
        levels.plot(rows[column], rows["y"], linestyle="", **MARKS[setting])
    left, right = levels.get_xlim()
    levels.set_xlim(min(left, right - 0.03), right + 0.002)
    gains.barh(both["y"], both["difference"], 0.65, color=RED, alpha=0.55, zorder=2)
    gains.hlines(both["y"], both["low"], both["high"], "black", lw=0.7, zorder=3)
    gains.axvline(0, color=GREY, lw=0.6)
    for y, gain in zip(both["y"], both["difference"], strict=True):
        place = gains.get_yaxis_transform()
        gains.text(1.02, y, f"{gain:+.3f}", transform=place, size=6, va="center")


def _around_zero(axes: Axes) -> None:
    axes.set_xscale("symlog", linthresh=_LINEAR, linscale=0.6)
    axes.set_xticks([-0.1, -0.01, 0, 0.01, 0.1], ["-.1", "-.01", "0", ".01", ".1"])
    axes.set_xlim(-1, 1)
    axes.minorticks_off()
    axes.grid(axis="x")
    axes.axvline(0, color="black", lw=0.6)
