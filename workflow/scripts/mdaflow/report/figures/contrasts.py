"""Paired differences: what each leak adds to each method, and each method less popularity."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mdaflow.errors import InputError
from mdaflow.plan.settings import ALL_LABELS, AUDITS, BASELINE, CLEANED_FIRST, HONEST
from mdaflow.report.figures.dots import ROW_INCHES, Mark, dots, key, method_rows
from mdaflow.report.figures.style import BLUE, ORANGE, RED, WINE, Drawing, canvas
from mdaflow.report.labels import METRICS
from mdaflow.report.results import RUN, Results, where

_RUN = ["dataset", "protocol"]
_LEAKS = {
    ALL_LABELS: f"{ALL_LABELS} (the similarities saw the hidden pairs)",
    CLEANED_FIRST: f"{CLEANED_FIRST} (the decomposition did too)",
}
_COLUMNS = 4
_LINEAR = 0.01


def leaks(results: Results) -> pd.DataFrame:
    """For each audit of each method, under every protocol: what it adds to each metric."""
    rows = results.comparisons[results.comparisons["baseline"] == results.comparisons["method"]]
    rows = rows.rename(columns={"baseline_value": "train_only", "value": "audited"})
    return _with_samples(results, rows.drop(columns="baseline"))


def leak_figure(results: Results) -> Drawing:
    """Draw what each audit adds to the AUC. Its table has the other metrics too."""
    table = leaks(results)
    note = "A leak is what a method gains when hidden pairs reach its fit."
    marks = dict(zip(AUDITS, _marks(RED, WINE), strict=True))
    shown = where(table, metric="auc").rename(columns={"similarities": "series"})
    return Drawing(_panels("What each leak adds to the AUC", note, shown, marks, _LEAKS), table)


def differences_figure(results: Results, metrics: Sequence[str]) -> Drawing:
    """Draw each method less popularity, in two `metrics`."""
    title = f"Paired difference from {BASELINE}: {' and '.join(METRICS[m] for m in metrics)}"
    table = where(results.comparisons, baseline=BASELINE, similarities=HONEST)
    table = _with_samples(results, table[table["metric"].isin(metrics)])
    note = f"Similarities are {HONEST}. Right of zero is better than {BASELINE}."
    marks = dict(zip(metrics, _marks(BLUE, ORANGE), strict=True))
    shown = table.drop(columns="value").rename(columns={"metric": "series"})
    return Drawing(_panels(title, note, shown, marks, METRICS), table)


def _with_samples(results: Results, rows: pd.DataFrame) -> pd.DataFrame:
    return rows.merge(results.summary[[*RUN, "metric", "sampled"]])


def _marks(first: str, second: str) -> list[Mark]:
    return [
        {"marker": "o", "color": first, "markersize": 2.8},
        {"marker": "D", "color": second, "markersize": 2.4},
    ]


def _panels(
    title: str, note: str, table: pd.DataFrame, marks: dict[str, Mark], names: Mapping[str, str]
) -> Figure:
    """A panel for each data set and protocol, and in it a mark for each `series`."""
    if table.empty:
        raise InputError("there is nothing to draw: the config runs no such comparison")
    runs, first = list(table.groupby(_RUN, sort=False)), next(iter(marks))
    ranked = where(table, series=first).groupby("method")["difference"].median()
    order = list(dict.fromkeys([*ranked.sort_values(ascending=False).index, *table["method"]]))
    columns = min(_COLUMNS, len(runs))
    bands = [runs[start : start + columns] for start in range(0, len(runs), columns)]
    present = [{method for _, rows in band for method in rows["method"]} for band in bands]
    heights = [0.12, *(ROW_INCHES * len(methods) for methods in present)]
    note += (
        " Lines are 95% intervals from resampling diseases, on the splits that both ran. Open "
        f"marks are samples. The axis is linear within ±{_LINEAR} and logarithmic beyond."
    )
    figure = canvas(title, note, sum(heights) + 0.45 * len(bands) + 0.1)
    grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
    key(figure.add_subplot(grid[0, :]), {names[series]: mark for series, mark in marks.items()})
    for row, band in enumerate(bands):
        methods = [method for method in order if method in present[row]]
        for column, ((dataset, protocol), rows) in enumerate(band):
            axes = figure.add_subplot(grid[row + 1, column], title=f"{dataset}, {protocol}")
            method_rows(axes, methods, named=column == 0)
            _around_zero(axes)
            rows = rows.rename(columns={"difference": "value"})
            for (series, sampled), part in rows.groupby(["series", "sampled"]):
                mark = marks[str(series)] | ({"markerfacecolor": "white"} if sampled else {})
                dots(axes, part, methods, mark, -0.18 if series == first else 0.18)
    return figure


def _around_zero(axes: Axes) -> None:
    axes.set_xscale("symlog", linthresh=_LINEAR, linscale=0.6)
    axes.set_xticks([-0.1, -0.01, 0, 0.01, 0.1], ["-.1", "-.01", "0", ".01", ".1"])
    axes.set_xlim(-1, 1)
    axes.minorticks_off()
    axes.grid(axis="x")
    axes.axvline(0, color="black", lw=0.6)
