"""MDSCMF's Fig. 6: the method's three steps, drawn with the matrices of its fit on all pairs."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from mdaflow.arrays import Mask, Matrix
from mdaflow.report.figures.style import COLUMN, Drawing, canvas

# Each saved matrix: its title, and what its rows and columns are.
MATRICES = {
    "mirna_similarity": ("SM: miRNAs", "miRNAs", "miRNAs"),
    "disease_similarity": ("SD: diseases", "diseases", "diseases"),
    "cleaned": ("A* = AY: cleaned", "miRNAs", "diseases"),
    "outliers": ("X = A - A*: outliers", "miRNAs", "diseases"),
    "scores": ("UV': the scores", "miRNAs", "diseases"),
}
_PAIRS = ("A, for comparison", "miRNAs", "diseases")
_STEPS = {
    "1. Fuse the similarities (eq. 12-17)": ("mirna_similarity", "disease_similarity"),
    "2. Decompose the known pairs A (eq. 18-22)": ("cleaned", "outliers"),
    "3. Factorise A* under SM and SD (eq. 27-36)": ("scores", "pairs"),
}
_NOTE = (
    "From the fit on all pairs. miRNAs and diseases are in order of their number of known pairs, "
    "most first. Colour runs to the 99th percentile of each matrix's nonzero sizes."
)


def matrices_figure(known: Mask, matrices: Mapping[str, Matrix]) -> Drawing:
    """Draw the `known` pairs, and `matrices` by the names of `MATRICES`."""
    figure = canvas("MDSCMF Fig. 6: the method's stages", _NOTE, 5.2, COLUMN)
    order = {
        "miRNAs": np.argsort(-known.sum(axis=1), kind="stable"),
        "diseases": np.argsort(-known.sum(axis=0), kind="stable"),
    }
    every, rows = {**matrices, "pairs": known.astype(float)}, []
    for band, (step, names) in zip(
        figure.subfigures(3, squeeze=False)[:, 0], _STEPS.items(), strict=True
    ):
        band.suptitle(step, size=7.5, weight="bold", x=0.017, ha="left")
        for axes, name in zip(band.subplots(1, 2), names, strict=True):
            title, down, across = MATRICES.get(name, _PAIRS)
            matrix = every[name][np.ix_(order[down], order[across])]
            top = float(np.quantile(abs(matrix[matrix != 0]), 0.99)) if matrix.any() else 1.0
            image = axes.imshow(matrix, cmap="RdBu", vmin=-top, vmax=top, aspect="auto")
            axes.set(title=title, xlabel=across, ylabel=down, xticks=[], yticks=[])
            band.colorbar(image, ax=axes).ax.set_ylim(-top * (matrix.min() < -top / 20), top)
            rows.append((name, *matrix.shape, matrix.min(), matrix.mean(), matrix.max()))
    columns = ["matrix", "rows", "columns", "least", "mean", "most"]
    return Drawing(figure, pd.DataFrame(rows, columns=columns))
