"""A paper's figure of curves, one column wide: its methods and popularity, above their figures."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from mdaflow.errors import InputError
from mdaflow.evaluation.curves import curves
from mdaflow.evaluation.paired import Estimates
from mdaflow.plan.papers import CURVES
from mdaflow.plan.settings import ALL_LABELS, BASELINE, HONEST
from mdaflow.report.figures.dots import MARKS, QUOTED
from mdaflow.report.figures.protocols import draw_curves
from mdaflow.report.figures.style import COLUMN, GREY, Drawing, canvas, line_styles
from mdaflow.report.labels import METRICS, figure_name, proper
from mdaflow.report.paper import PaperResults
from mdaflow.report.results import where

# What each shows; the scope and the kinds of its curves; and the metrics beneath them.
_VIEWS = {
    "mdscmf_fig1": ("5-fold cross-validation", "pooled", ["roc"], ["auc"]),
    "mdscmf_fig2": ("global leave-one-out", "pooled", ["roc"], ["auc"]),
    "mdscmf_fig3": ("local leave-one-out", "pooled", ["roc"], ["auc"]),
    "mdscmf_fig5": ("the decomposition (MD)", "pooled", ["roc"], ["auc"]),
    "dmapred_fig3": (
        "means over diseases",
        "disease",
        ["roc", "pr"],
        ["disease_auc", "disease_ap"],
    ),
    "dmapred_fig4": ("recall in the top k", "disease", ["recall"], ["recall_30"]),
}
_HEADINGS = {HONEST: "train-\nonly", ALL_LABELS: "all-\nlabels", BASELINE: "Popu-\nlarity"}
_ROW_INCHES = 0.135


def curves_figure(paper: PaperResults, name: str) -> Drawing:
    """Draw the figure `name` of `plan.papers.CURVES`."""
    (subject, scope, kinds, metrics), (protocol, subjects, rivals) = _VIEWS[name], CURVES[name]
    comparison = paper.comparisons[protocol]
    if reason := comparison.why_unmeasured(subjects[0]):
        raise InputError(f"{name} cannot be drawn on {paper.dataset}: {reason}")
    estimates, methods = comparison.estimates, [*subjects, *rivals, BASELINE]
    ran = {method: fits for method in methods if (fits := estimates.unaudited(method))}
    figures, points = _measured(estimates, list(ran), scope)
    quoted = where(paper.quoted, dataset=paper.dataset, protocol=protocol, disease="")
    quoted = where(quoted, statistic="value")
    quoted = quoted[quoted["method"].isin(methods)].rename(columns={"quoted": "value"})
    figures = pd.concat(
        [figures, quoted[["method", "metric", "value"]].assign(similarities=QUOTED)]
    )

    designs = "; ".join(f"{proper(m)}: {estimates.describe(m)}" for m in ran if m != BASELINE)
    note = (
        f"On {paper.dataset}. The curves are {HONEST}: nothing derives from the hidden pairs. "
        f"Under {ALL_LABELS} the similarities saw them. Popularity is on each row's own splits. "
        f"{designs}." + " * marks a sample." * bool(figures["sampled"].any())
    )
    heights = [2.9 / len(kinds) + 0.3, *[_ROW_INCHES * (len(methods) + 2.4)] * len(metrics)]
    figure = canvas(f"{figure_name(name)}: {subject}", note, sum(heights), COLUMN)
    upper, *lower = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    styles = line_styles(methods)
    shown = points.merge(pd.DataFrame(ran.values(), columns=["method", "similarities"]))
    for axes, kind in zip(upper.subplots(1, len(kinds), squeeze=False)[0], kinds, strict=True):
        draw_curves(axes, shown, kind, styles)
        if kind == "recall":
            claims = where(quoted, method=subjects[0]).set_index("metric")["value"]
            claims = claims.filter(like="recall_").rename(lambda m: int(m.removeprefix("recall_")))
            axes.plot(claims, linestyle="", label=f"{proper(subjects[0])} (paper)", **MARKS[QUOTED])
            axes.legend(loc="lower right")
    for part, metric in zip(lower, metrics, strict=True):
        lines = {method: styles[method] if method in ran else None for method in methods}
        _table(part.add_axes((0.02, 0, 0.96, 1)), where(figures, metric=metric), metric, lines)
    return Drawing(figure, pd.concat([figures, points]).convert_dtypes())


def _measured(
    estimates: Estimates, methods: list[str], scope: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Under every setting: the figures, with popularity's on the same splits, and the curves."""
    rows, points, baseline = [], [], estimates.unaudited(BASELINE)
    for fits in ((m, setting) for m in methods for setting in estimates.outcomes[m].rows):
        named, measures = {"similarities": fits[1], "method": fits[0]}, estimates.measures(fits)
        figures = estimates.metrics(fits, measures)
        paired = estimates.differences(fits, baseline) if baseline else []
        beside = {row["metric"]: row["baseline_value"] for row in paired}
        rows += [named | row | {BASELINE: beside.get(row["metric"])} for row in figures]
        drawn = curves(measures.pooled, measures.diseases)
        points.append(where(drawn, scope=scope).assign(**named))
    return pd.DataFrame(rows), pd.concat(points)


def _table(
    axes: Axes, figures: pd.DataFrame, metric: str, lines: dict[str, dict[str, Any] | None]
) -> None:
    """A legend with figures. A method without a line did not run, and is only quoted."""
    axes.axis("off")
    axes.set(xlim=(0, 1), ylim=(len(lines) - 0.4, -2.8))
    axes.axhline(-0.6, color=GREY, lw=0.5)
    axes.text(0, -0.8, METRICS[metric], weight="bold", va="bottom")
    places = dict(zip([*_HEADINGS, QUOTED], (0.6, 0.73, 0.865, 1), strict=True))
    for column, x in places.items():
        axes.text(x, -0.8, _HEADINGS.get(column, "Paper"), ha="right", va="bottom", size=6.5)
    for y, (method, line) in enumerate(lines.items()):
        rows = where(figures, method=method)
        values = dict(zip(rows["similarities"], rows["value"], strict=True))
        label = proper(method) + "*" * bool(rows["sampled"].any())
        if line and len(rows):
            axes.plot([0, 0.07], [y, y], **line)
            values[HONEST] = rows["value"].iloc[0]
            values |= {} if method == BASELINE else {BASELINE: rows[BASELINE].iloc[0]}
        ink = "black" if line else GREY
        axes.text(0.085, y, label + " (not run)" * (not line), va="center", color=ink)
        for column in (name for name in places if name in values):
            axes.text(
                places[column], y, f"{values[column]:.3f}", ha="right", va="center", color=ink
            )
