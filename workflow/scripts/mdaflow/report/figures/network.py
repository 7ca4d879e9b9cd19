"""DMAPred's Fig. 1: the two-layer network around one disease."""

import logging
import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from mdaflow.report.figures.style import BLUE, COLUMN, GREY, ORANGE, RED, SKY, Drawing, canvas

_DISEASES, _KNOWN, _CANDIDATES, _NEIGHBOURS = 6, 8, 4, 2
_EDGES: dict[str, dict[str, Any]] = {
    "miRNA similarity": {"color": BLUE, "alpha": 0.8},
    "disease similarity": {"color": ORANGE},
    "known pair": {"color": GREY, "alpha": 0.3, "linewidth": 0.5},
    "known pair of the chosen disease": {"color": "black", "linewidth": 0.8},
    "top candidate": {"color": RED, "linestyle": "--", "linewidth": 1.1},
}
Edge = tuple[str, str, str, float]


def network_figure(
    wanted: str,
    known: pd.DataFrame,
    scores: pd.DataFrame,
    mirna_similarity: pd.DataFrame,
    disease_similarity: pd.DataFrame,
) -> Drawing:
    """The four matrices carry their names. If they lack `wanted`, the best-known disease serves."""
    chosen = next((name for name in known.columns if name.casefold() == wanted.casefold()), None)
    if chosen is None:
        chosen = str(known.sum().idxmax())
        logging.getLogger(__name__).warning(
            "There is no %s, so this shows %s: set papers.dmapred.network_disease", wanted, chosen
        )
    similar = list(disease_similarity[chosen].drop(chosen).nlargest(_DISEASES).index)
    diseases = [*similar[1::2][::-1], chosen, *similar[::2]]
    candidates = list(scores.loc[~known[chosen], chosen].nlargest(_CANDIDATES).index)
    mirnas = [*scores.loc[known[chosen], chosen].nlargest(_KNOWN).index, *candidates]
    edges: list[Edge] = [
        *_nearest("miRNA similarity", mirna_similarity.loc[mirnas, mirnas]),
        *_nearest("disease similarity", disease_similarity.loc[diseases, diseases]),
        *(
            ("known pair" + " of the chosen disease" * (disease == chosen), mirna, disease, 1.0)
            for mirna in mirnas
            for disease in diseases
            if known[disease][mirna]
        ),
        *(("top candidate", mirna, chosen, scores[chosen][mirna]) for mirna in candidates),
    ]
    table = pd.DataFrame(edges, columns=["edge", "source", "target", "weight"])

    note = (
        "Left, the disease's best-scored known miRNAs (filled) and its top candidates (open). "
        "Right, the diseases most like it. Within a layer each node is joined to its "
        f"{_NEIGHBOURS} most similar, and a thicker arc is a higher similarity."
    )
    figure = canvas(f"DMAPred Fig. 1: the network around {chosen}", note, 4.2, COLUMN)
    axes = figure.add_axes((0, 0.2, 1, 0.71), xlim=(-0.85, 1.75), ylim=(1, 0))
    figure.set_layout_engine(None)
    axes.axis("off")
    left, right = _spread(mirnas), _spread(diseases)
    for kind, rows in table.groupby("edge", sort=False):
        lines = [_line(str(kind), a, b, left, right) for a, b in rows[["source", "target"]].values]
        look: dict[str, Any] = {"linewidth": 0.3 + 1.7 * rows["weight"].to_numpy()}
        look |= _EDGES[str(kind)]
        axes.add_collection(LineCollection(lines, **look), autolim=False)
    box: dict[str, Any] = {"ha": "center", "va": "center", "size": 6.3, "zorder": 4}
    for mirna, y in left.items():
        edge, fill = (RED, "white") if mirna in candidates else (BLUE, SKY)
        name = mirna.removeprefix("hsa-")
        axes.text(0, y, name, bbox={"boxstyle": "round,pad=0.35", "fc": fill, "ec": edge}, **box)
    for disease, y in right.items():
        frame = {"pad": 3, "fc": ORANGE if disease == chosen else "#FBEBC8", "ec": ORANGE}
        axes.text(1, y, textwrap.fill(disease, 16), bbox=frame, **box)
    handles = [Line2D([], [], **look) for look in _EDGES.values()]
    axes.legend(handles, list(_EDGES), loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)
    return Drawing(figure, table)


def _nearest(kind: str, similarity: pd.DataFrame) -> Iterator[Edge]:
    joined = {
        tuple(sorted((name, other)))
        for name in similarity.index
        for other, value in similarity[name].drop(name).nlargest(_NEIGHBOURS).items()
        if value > 0
    }
    return ((kind, a, b, similarity[a][b]) for a, b in sorted(joined))


def _spread(names: list[str]) -> dict[str, float]:
    return {name: (place + 0.6) / (len(names) + 0.2) for place, name in enumerate(names)}


def _line(kind: str, a: str, b: str, left: dict[str, float], right: dict[str, float]) -> Any:
    """Straight between the layers; within one, an arc that bends away from the other."""
    if "similarity" not in kind:
        return [(0, left[a]), (1, right[b])]
    layer, x, away = (left, 0, -1) if kind.startswith("miRNA") else (right, 1, 0.85)
    turn, half = np.linspace(0, np.pi, 40), (layer[b] - layer[a]) / 2
    reach = away * (0.36 + abs(half))
    return np.column_stack([x + reach * np.sin(turn), layer[a] + half * (1 - np.cos(turn))])
