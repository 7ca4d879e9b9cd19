"""All that a list of candidates is made from. It holds no model, so it loads in a moment."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mdaflow.arrays import Mask, Matrix
from mdaflow.data.dataset import pair_mask
from mdaflow.methods.ranking.explain import Explanation
from mdaflow.storage import File
from mdaflow.storage.tables import read_matrix

_FACTS = ("dataset", "synthetic", "mirnas", "diseases", "consulted", "outside_caveat")
_TABLES = ("evidence", "matures", "outside", "recorded")
_DOCUMENT = "document/"


@dataclass(frozen=True, eq=False)
class Catalogue:
    """In every table `mirna` and `disease` are positions in the grid."""

    dataset: str
    synthetic: bool
    mirnas: list[str]
    diseases: list[str]
    explanation: Explanation
    # mirna, disease, pmid
    evidence: pd.DataFrame
    # mirna, mature, accession, sequence
    matures: pd.DataFrame
    # mirna, disease, text: what outside databases say of a pair.
    outside: pd.DataFrame
    # For each disease, the outside databases that cover it.
    consulted: list[list[str]]
    outside_caveat: str
    # mirna, disease, text: the pairs that the data holds under another name or a narrower heading.
    recorded: pd.DataFrame
    # Scores to compare. If there are any, the first orders the lists in the ranker's place.
    methods: dict[str, Matrix] = field(default_factory=dict)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.mirnas), len(self.diseases)

    @property
    def scores(self) -> Matrix:
        return next(iter(self.methods.values()), self.explanation.scores)

    @cached_property
    def known(self) -> Mask:
        return pair_mask(self.evidence, self.shape)

    @cached_property
    def novel(self) -> Mask:
        return ~self.known & ~pair_mask(self.recorded, self.shape)


def save_catalogue(catalogue: Catalogue, path: File, **documents: object) -> None:
    """One NumPy archive, without `methods`. `documents` ride along as JSON."""
    text = {name: getattr(catalogue, name) for name in _FACTS}
    text |= {name: getattr(catalogue, name).to_dict("list") for name in _TABLES}
    arrays: dict[str, Any] = {
        "text": _json(text),
        **{_DOCUMENT + name: _json(value) for name, value in documents.items()},
        **{part.name: getattr(catalogue.explanation, part.name) for part in fields(Explanation)},
    }
    with Path(path).open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def load_catalogue(path: File, score_files: Iterable[tuple[str, File]] = ()) -> Catalogue:
    """`score_files` gives `methods`: each method's name, and its matrix on the same grid."""
    methods = {name: read_matrix(file).to_numpy() for name, file in score_files}
    with Path(path).open("rb") as file, np.load(file) as archive:
        explanation = Explanation(**{part.name: archive[part.name] for part in fields(Explanation)})
        text = json.loads(archive["text"].tobytes())
    text |= {name: _table(text[name]) for name in _TABLES}
    return Catalogue(**text, explanation=explanation, methods=methods)


def load_documents(path: File) -> dict[str, bytes]:
    with np.load(path) as archive:
        names = [name for name in archive if name.startswith(_DOCUMENT)]
        return {name.removeprefix(_DOCUMENT): archive[name].tobytes() for name in names}


def _json(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value, separators=(",", ":")).encode(), np.uint8)


def _table(columns: dict[str, list[Any]]) -> pd.DataFrame:
    numbers = ("mirna", "disease", "pmid")
    return pd.DataFrame(
        {
            name: np.array(cells, np.int64 if name in numbers else object)
            for name, cells in columns.items()
        }
    )
