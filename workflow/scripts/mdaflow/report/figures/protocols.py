"""One data set and protocol: curves under both settings, above each metric with its interval."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from mdaflow.plan.runs import BASELINE, HONEST, LEAKY
from mdaflow.report.figures.dots import MARKS, MEANINGS, QUOTED, ROW_INCHES, dots, key, method_rows
from mdaflow.report.figures.style import Drawing, blank, canvas, line_styles
from mdaflow.report.labels import HEADLINE_METRICS, METRICS
from mdaflow.report.results import Results, where

_AXES = {
    "roc": ("ROC", "False positive rate", "True positive rate"),
    "pr": ("Precision and recall", "Recall", "Precision"),
    "recall": ("Recall in the top k", "k", "Recall"),
}
_SHIFTS = {HONEST: -0.17, LEAKY: 0.17, QUOTED: 0}
_NOTE = (
    "Lines through the dots are 95% intervals from resampling diseases. A method without an "
    "all-labels mark uses no similarity, or was not audited. AP is average precision."
)


@dataclass(frozen=True)
class View:
    """What a figure shows of a protocol."""

    metrics: Sequence[str] = HEADLINE_METRICS
    curves: Sequence[str] = ("roc", "pr")
    scope: str = "pooled"
    # None for all.
    methods: Sequence[str] | None = None
    # The paper whose numbers are marked.
    paper: str = ""


def protocol_figure(
    results: Results, dataset: str, protocol: str, title: str, view: View
) -> Drawing:
    figures = _figures(results, dataset, protocol, view)
    ours = figures[figures["similarities"] != QUOTED]
    if ours.empty:
        return blank(title, results.why_missing(dataset, protocol))
    metrics = [metric for metric in view.metrics if metric in set(ours["metric"])]
    ranked = where(ours, metric=metrics[0]).sort_values(["similarities", "value"], ascending=False)
    methods = list(dict.fromkeys([*ranked["method"], *figures["method"]]))
    curves = where(results.evaluation(dataset, protocol, "curves"), scope=view.scope)
    curves = curves[curves["method"].isin(methods) & curves["curve"].isin(view.curves)]
    settings = [setting for setting in (HONEST, LEAKY) if setting in set(ours["similarities"])]

    curve_inches = max(2.15, 0.122 * ranked["method"].nunique() + 0.45)
    heights = [*[curve_inches] * len(settings), 0.65 + ROW_INCHES * len(methods)]
    legend_inches = min(1.15 + 0.056 * max(map(len, ours["method"])), 3.5)
    widths = [*[(6.2 - legend_inches) / len(view.curves)] * len(view.curves), legend_inches]
    figure = canvas(title, _NOTE, sum(heights))
    *rows, lower = figure.subfigures(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    styles = line_styles(results.summary["method"])
    for row, setting in zip(rows, settings, strict=True):
        *panels, legend = row.subplots(1, len(widths), width_ratios=widths)
        shown = _with_baseline(curves, setting)
        for axes, curve in zip(panels, view.curves, strict=True):
            _curves(axes, where(shown, curve=curve), styles)
            name, x_label, y_label = _AXES[curve]
            axes.set(title=f"{name}, {setting}", xlabel=x_label, ylabel=y_label)
        _legend(legend, _with_baseline(ours, setting), metrics[:2], styles)

    grid = lower.add_gridspec(2, len(metrics), height_ratios=[0.12, ROW_INCHES * len(methods)])
    present = [setting for setting in MARKS if setting in set(figures["similarities"])]
    key(lower.add_subplot(grid[0, :]), {MEANINGS[setting]: MARKS[setting] for setting in present})
    labels = _labels(where(results.costs, dataset=dataset, protocol=protocol), ours, methods)
    for column, metric in enumerate(metrics):
        axes = lower.add_subplot(grid[1, column], xlabel=METRICS[metric])
        method_rows(axes, labels, named=column == 0, ticks=12 // len(metrics) + 1)
        for setting in present:
            marked = where(figures, metric=metric, similarities=setting)
            dots(axes, marked, methods, MARKS[setting], _SHIFTS[setting])
    return Drawing(figure, pd.concat([figures, curves]).convert_dtypes())


def _figures(results: Results, dataset: str, protocol: str, view: View) -> pd.DataFrame:
    """Ours, then the paper's under the setting `quoted`."""
    run = {"dataset": dataset, "protocol": protocol}
    quoted = where(results.quoted, **run, paper=view.paper, statistic="value", disease="")
    quoted = quoted.assign(value=quoted["quoted"], similarities=QUOTED)
    table = pd.concat([where(results.summary, **run), quoted])[results.summary.columns]
    table = table[table["metric"].isin(view.metrics)].drop(columns=list(run))
    return table if view.methods is None else table[table["method"].isin(view.methods)]


def _with_baseline(table: pd.DataFrame, setting: str) -> pd.DataFrame:
    return table[(table["similarities"] == setting) | (table["method"] == BASELINE)]


def _curves(axes: Axes, points: pd.DataFrame, styles: Mapping[str, dict[str, Any]]) -> None:
    for method, line in points.groupby("method"):
        axes.plot(line["x"].to_numpy(), line["y"].to_numpy(), **styles[str(method)])
    axes.set_ylim(0, 1.01)
    axes.margins(x=0.005)
    axes.set_yticks([0, 0.2, 0.4, 0.6, 0.8, 1])


def _legend(
    axes: Axes, figures: pd.DataFrame, metrics: list[str], styles: Mapping[str, dict[str, Any]]
) -> None:
    """Best first, each with its figures."""
    table = figures.pivot(index="method", columns="metric", values="value").reindex(columns=metrics)
    table = table.sort_values(metrics[0], ascending=False)
    sampled = set(where(figures, sampled=True)["method"])
    labels = [
        "  ".join(["    -    " if pd.isna(value) else f"{value:.3f}" for value in values])
        + f"  {method}{'*' * (method in sampled)}"
        for method, values in zip(table.index, table.to_numpy(), strict=True)
    ]
    axes.axis("off")
    axes.set_title(
        ", ".join(METRICS[metric] for metric in metrics) + " (*sample)" * bool(sampled), size=6.5
    )
    handles = [Line2D([], [], **styles[method]) for method in table.index]
    look: dict[str, Any] = {"borderaxespad": 0, "borderpad": 0, "labelspacing": 0.28}
    axes.legend(handles, labels, loc="upper left", handlelength=2.6, **look).set_in_layout(False)


def _labels(costs: pd.DataFrame, ours: pd.DataFrame, methods: list[str]) -> list[str]:
    designs = dict(zip(costs["method"], costs["design"], strict=True))
    for method in set(where(ours, sampled=True)["method"]):
        designs[method] = f"sample: {designs[method]}"
    # The long form would leave no room for the dots.
    designs = {
        method: re.sub(r"hidden (\d+) at a time", r"\1 a fit", d) for method, d in designs.items()
    }
    return [f"{method} ({designs.get(method, 'quoted only')})" for method in methods]
