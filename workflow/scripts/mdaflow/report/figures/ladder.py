"""For each headline claim of a paper, our figure as each leak is let in, beside the claim."""

import pandas as pd
from matplotlib.axes import Axes

from mdaflow.errors import InputError
from mdaflow.plan.settings import ALL_LABELS, BASELINE, CLEANED_FIRST, HONEST
from mdaflow.report.figures.dots import MARKS, QUOTED, method_rows
from mdaflow.report.figures.style import COLUMN, GREY, Drawing, canvas
from mdaflow.report.labels import proper

# By its column of the reproduction table, each rung's label and mark.
_RUNGS = {
    "train_only": (f"No leak ({HONEST})", MARKS[HONEST]),
    "all_labels": ("+ similarities from all pairs", MARKS[ALL_LABELS]),
    "cleaned_first": ("+ decomposed before the split", MARKS[CLEANED_FIRST]),
    "quoted": ("The paper's claim", MARKS[QUOTED]),
    BASELINE: ("Popularity, same splits", {"marker": "|", "color": "black", "markersize": 6}),
}


def ladder_figure(paper: str, dataset: str, claims: pd.DataFrame) -> Drawing:
    """Draw a panel for each headline claim that ran. `claims` is the paper's reproduction table."""
    claims = claims[claims["headline"]].dropna(subset="train_only")
    if claims.empty:
        raise InputError(f"no headline claim of {proper(paper)} was measured on {dataset}")
    about = ["place", "claim", "design", "sampled", "verdict", "low", "high"]
    rungs = claims.melt(about, list(_RUNGS), "rung", ignore_index=False).dropna(subset="value")
    rungs = rungs.sort_index(kind="stable").astype({"value": float})
    rungs.loc[rungs["rung"] != "train_only", ["low", "high"]] = None
    note = (
        f"On {dataset}: {'; '.join(claims['design'].unique())}. "
        "Each + lets more of the hidden pairs into the fit. The line is a 95% "
        "interval from resampling diseases. The paper does not say how it kept test pairs out, "
        "and a leak that reaches its figure does not show that it had one."
    )
    panels = [rows for _, rows in rungs.groupby(level=0)]
    heights = [0.56 + 0.135 * len(rows) for rows in panels]
    figure = canvas(f"{proper(paper)}: what would give its claims", note, sum(heights), COLUMN)
    parts = figure.subfigures(len(panels), height_ratios=heights, squeeze=False)[:, 0]
    for part, rows in zip(parts, panels, strict=True):
        first = rows.iloc[0]
        title = f"{first['place']}: {first['claim']}\n{first['verdict']}"
        part.suptitle(title, x=0.017, ha="left", size=7)
        _panel(part.subplots(), rows)
    return Drawing(figure, rungs)


def _panel(axes: Axes, rows: pd.DataFrame) -> None:
    method_rows(axes, [_RUNGS[rung][0] for rung in rows["rung"]], named=True, ticks=3)
    low, high = rows[["low", "high"]].iloc[0]
    axes.hlines(0, low, high, MARKS[HONEST]["color"], lw=0.8, zorder=2.5)
    for y, (rung, value) in enumerate(zip(rows["rung"], rows["value"], strict=True)):
        axes.plot(value, y, zorder=3, **_RUNGS[rung][1])
        axes.text(1.03, y, f"{value:.3f}", transform=axes.get_yaxis_transform(), va="center")
        if rung == "quoted":
            axes.axvline(value, color=GREY, ls="--", lw=0.6)
    axes.margins(x=0.08)
