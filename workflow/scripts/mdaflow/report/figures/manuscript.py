"""One panel of curves for a manuscript. It has no title and no caption: the author writes those."""

from itertools import cycle, product
from typing import Any

import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mdaflow.report.figures import style
from mdaflow.report.figures.protocols import draw_curves
from mdaflow.report.labels import METRICS
from mdaflow.report.manuscript import Manuscript
from mdaflow.report.results import where

# For each kind of curve: the metric that is its area, and the corner that it leaves free.
KINDS: dict[str, tuple[str, Any]] = {"roc": ("auc", "lower right"), "pr": ("ap", "upper right")}
_OURS = {"color": style.RED, "linewidth": 2.2, "zorder": 4}
_COLOURS = (style.BLUE, style.GREEN, "black", style.ORANGE, style.PINK, style.SKY, style.GREY)


def manuscript_figure(manuscript: Manuscript, curves: pd.DataFrame, kind: str) -> style.Drawing:
    """Draw the `curves` of one of `KINDS`, one column wide, with the tested method boldest."""
    (metric, corner), names = KINDS[kind], manuscript.names
    areas = where(manuscript.rows, metric=metric)
    points = where(curves, scope="pooled", curve=kind).merge(areas[["similarities", "method"]])
    ours, *rivals = names
    styles: dict[str, dict[str, Any]] = {ours: _OURS} | {
        name: {"color": colour, "linestyle": dashes, "linewidth": 0.9}
        for name, (dashes, colour) in zip(rivals, cycle(product(["-", "--", ":"], _COLOURS)))
    }
    figure = Figure((style.COLUMN, 0.92 * style.COLUMN), dpi=300, layout="constrained")
    FigureCanvasAgg(figure)
    draw_curves(axes := figure.subplots(), points, kind, styles)
    legend = axes.legend(
        [Line2D([], [], **styles[method]) for method in areas["method"]],
        [
            f"{names[method]} ({METRICS[metric]} {value:.3f})"
            for method, value in zip(areas["method"], areas["value"], strict=True)
        ],
        loc=corner,
    )
    legend.set_in_layout(False)
    legend.get_texts()[0].set_fontweight("bold")
    return style.Drawing(figure, points)
