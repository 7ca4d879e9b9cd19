"""MDSCMF's Fig. 6: the method's three steps, drawn with the matrices of its fit on all pairs."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from mdaflow.arrays import Mask, Matrix
from mdaflow.report.figures.style import Drawing, canvas

# Each saved matrix: its title, and what its rows and columns are.
MATRICES = {
    "mirna_similarity": ("SM: fused miRNA similarity", "miRNAs", "miRNAs"),
    "disease_similarity": ("SD: fused disease similarity", "diseases", "diseases"),
    "cleaned": ("A* = AY: the cleaned pairs", "miRNAs", "diseases"),
    "outliers": ("X = A - A*: the outliers", "miRNAs", "diseases"),
    "scores": ("UV': the scores", "miRNAs", "diseases"),
}
_PAIRS = ("A: the known pairs", "miRNAs", "diseases")
_STEPS = {
    "Input, and the result": ("pairs", "scores"),
    "1. Fuse the kernels (eq. 12-17)": ("mirna_similarity", "disease_similarity"),
    "2. Decompose A (eq. 18-22)": ("cleaned", "outliers"),
}
_NOTE = (
    "Step 3 factorises A* as UV', keeping the factors of similar miRNAs (SM) and of similar "
    "diseases (SD) close (eq. 27-36). miRNAs and diseases are in order of their number of known "
    "pairs, most first. Colour runs to the 99th percentile of each matrix's nonzero sizes."
)


def matrices_figure(known: Mask, matrices: Mapping[str, Matrix]) -> Drawing:
    """Draw the `known` pairs, and `matrices` by the names of `MATRICES`."""
    figure = canvas("MDSCMF Fig. 6: from the known pairs to the scores", _NOTE, 4.8)
    order = {
        "miRNAs": np.argsort(-known.sum(axis=1), kind="stable"),
        "diseases": np.argsort(-known.sum(axis=0), kind="stable"),
    }
    every, rows = {**matrices, "pairs": known.astype(float)}, []
    for column, (step, names) in zip(
        figure.subfigures(1, 3, squeeze=False)[0], _STEPS.items(), strict=True
    ):
        column.suptitle(step, size=8, weight="bold")
        for axes, name in zip(column.subplots(2), names, strict=True):
            title, down, across = MATRICES.get(name, _PAIRS)
            matrix = every[name][np.ix_(order[down], order[across])]
            top = float(np.quantile(abs(matrix[matrix != 0]), 0.99)) if matrix.any() else 1.0
            image = axes.imshow(matrix, cmap="RdBu", vmin=-top, vmax=top, aspect="auto")
            axes.set(title="3. " * (name == "scores") + title, xlabel=across, ylabel=down)
            column.colorbar(image, ax=axes).ax.set_ylim(-top * (matrix.min() < -top / 20), top)
            rows.append((name, *matrix.shape, matrix.min(), matrix.mean(), matrix.max()))
    columns = ["matrix", "rows", "columns", "least", "mean", "most"]
    return Drawing(figure, pd.DataFrame(rows, columns=columns))
