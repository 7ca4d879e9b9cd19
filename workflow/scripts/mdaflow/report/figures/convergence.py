"""DMAPred's Fig. 2: one round of the iteration, and the objective as the rounds go by."""

from itertools import cycle, pairwise

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FormatStrFormatter, NullLocator

from mdaflow.report.figures import style
from mdaflow.report.figures.style import BLUE, COLUMN, GREY, Drawing, canvas

_STEPS = [
    "Random positive U, H, W, X, C",
    "U: the scores (eq. 14)",
    "H: miRNA features (eq. 18)",
    "W: miRNA basis (eq. 19)",
    "X: disease basis (eq. 20)",
    "C: disease features (eq. 21)",
    "Rank each disease's miRNAs by U",
]
_COLOURS = [style.BLUE, style.RED, style.GREEN, style.ORANGE, style.PINK, style.SKY]


def convergence_figure(rounds: pd.DataFrame) -> Drawing:
    """`rounds` has `round`, `objective`, and a column for each of the objective's terms."""
    note = "From the fit on all pairs. The terms carry their weights, and sum to the objective."
    figure = canvas("DMAPred Fig. 2: the iteration", note, 5.6, COLUMN)
    loop, terms, falls = figure.subplots(3, height_ratios=[1.9, 1.6, 1])
    _loop(loop)
    number, objective = rounds["round"], rounds["objective"]
    terms.plot(number, objective, color="black", linewidth=1.5, label="objective")
    parts = rounds.drop(columns=["round", "objective"])
    for name, colour in zip(parts.columns[parts.any()], cycle(_COLOURS)):
        terms.plot(
            number,
            parts[name],
            color=colour,
            label=name.replace("_", " ").replace("mirna", "miRNA"),
        )
    terms.set(title="The objective and its terms", xlabel="Round", yscale="log")
    low, high = terms.get_ylim()
    terms.set_ylim(low, high * (high / low) ** 0.3)
    terms.legend(ncols=2, loc="upper right", handlelength=1, columnspacing=0.8, fontsize=6)
    fall = -objective.pct_change()
    falls.plot(number, fall.where(fall > 0), color="black")
    falls.set(title="Relative fall in each round", xlabel="Round", yscale="log")
    for axes in (terms, falls):
        axes.yaxis.set_major_formatter(FormatStrFormatter("%g"))
        axes.yaxis.set_minor_locator(NullLocator())
    return Drawing(figure, rounds)


def _loop(axes: Axes) -> None:
    axes.axis("off")
    axes.set(xlim=(0, 1), ylim=(len(_STEPS) - 0.6, -0.4), title="One round")
    for y, step in enumerate(_STEPS):
        edge = BLUE if 0 < y < len(_STEPS) - 1 else GREY
        box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": edge}
        axes.text(0.47, y, step, ha="center", va="center", size=6.5, bbox=box)
    arrow = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 6, "shrinkB": 6}
    for start, end in pairwise(range(len(_STEPS))):
        axes.annotate("", (0.47, end), (0.47, start), arrowprops=arrow)
    back = arrow | {"connectionstyle": "bar,fraction=0.12", "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (0.76, 1), (0.76, len(_STEPS) - 2), arrowprops=back)
