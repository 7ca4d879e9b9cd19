"""Run a scorer over a protocol's splits, and keep only what the metrics need."""

import json
import logging
import resource
import sys
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.data.dataset import Dataset, cells_of
from mdaflow.errors import ConvergenceWarning
from mdaflow.evaluation.protocols import PROTOCOLS, Design, NotApplicableError, Split
from mdaflow.evaluation.ranks import rank_tests
from mdaflow.storage import File

Scorer = Callable[[Split], dict[str, Matrix]]

_PROGRESS_SECONDS = 20
log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Outcome:
    protocol: str
    design: Design
    # By similarity setting, with a `split` column: the rows of `rank_tests`, or for `local-loocv`
    # the hidden diseases' scores, which can be ranked only once all are in.
    rows: dict[str, pd.DataFrame]
    # A row for each split: seconds (a fit), megabytes, unconverged.
    costs: pd.DataFrame
    not_applicable: str = ""

    def save(self, path: File) -> None:
        about = {
            "protocol": self.protocol,
            "design": asdict(self.design),
            "not_applicable": self.not_applicable,
        }
        arrays: dict[str, Any] = {
            f"{name}/{column}": table[column].to_numpy()
            for name, table in {**self.rows, "costs": self.costs}.items()
            for column in table
        }
        np.savez_compressed(path, about=json.dumps(about), **arrays)

    @classmethod
    def load(cls, *parts: File) -> "Outcome":
        """The parts of one run, joined in the order of its splits."""
        columns: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for part in parts:
            with np.load(part) as arrays:
                about = json.loads(str(arrays["about"]))
                for key in arrays.files[1:]:
                    name, column = key.split("/")
                    columns[name][column].append(arrays[key])
        tables = {
            name: pd.DataFrame(
                {column: np.concatenate(pieces) for column, pieces in table.items()}
            ).sort_values("split", kind="stable", ignore_index=True)
            for name, table in columns.items()
        }
        costs = tables.pop("costs", pd.DataFrame())
        design = Design(**about["design"])
        return cls(about["protocol"], design, tables, costs, about["not_applicable"])


def evaluate(
    scorer: Scorer,
    dataset: Dataset,
    protocol: str,
    design: Design,
    *,
    part: int = 0,
    parts: int = 1,
    by_block: bool = False,
) -> Outcome:
    """Score every `parts`-th split, or block of splits if they share a starting fit."""

    def share() -> Iterator[Split]:
        for split in PROTOCOLS[protocol](dataset, design):
            turn = split.block if by_block and split.block is not None else split.number
            if turn % parts == part:
                yield split

    try:
        total = sum(1 for _ in share())
    except NotApplicableError as error:
        return Outcome(protocol, design, {}, pd.DataFrame(), f"{protocol} does not apply: {error}")

    rows, costs, shown = defaultdict(list), [], time.monotonic()
    for done, split in enumerate(share(), 1):
        scores, cost = _timed(scorer, split)
        costs.append({"split": split.number, **cost})
        for setting, matrix in scores.items():
            rows[setting].append(_kept(matrix, split, protocol).assign(split=split.number))
        if time.monotonic() - shown > _PROGRESS_SECONDS:
            log.info("%d of %d splits", done, total)
            shown = time.monotonic()
    joined = {setting: pd.concat(tables, ignore_index=True) for setting, tables in rows.items()}
    return Outcome(protocol, design, joined, pd.DataFrame(costs))


def ranks_of(rows: pd.DataFrame, protocol: str, dataset: Dataset) -> pd.DataFrame:
    """Pool an outcome's rows as its protocol does."""
    known = dataset.known
    if protocol == "global-loocv":
        return rows.assign(total=known.sum(), disease_total=known.sum(axis=0)[rows["disease"]])
    if protocol != "local-loocv":
        return rows.assign(pool=rows["split"])
    scores = np.full(known.shape, np.nan, rows["score"].to_numpy().dtype)
    scores.flat[cells_of(rows, known.shape)] = rows["score"]
    ranks = rank_tests(scores, known & ~np.isnan(scores), ~known & ~np.isnan(scores))
    return ranks.assign(split=ranks["disease"].map(rows.groupby("disease")["split"].first()))


def _kept(scores: Matrix, split: Split, protocol: str) -> pd.DataFrame:
    if protocol != "local-loocv":
        return rank_tests(scores, split.test, split.candidates)
    mirna, disease = np.nonzero(split.test | split.candidates)
    return pd.DataFrame({"mirna": mirna, "disease": disease, "score": scores[mirna, disease]})


def _timed(scorer: Scorer, split: Split) -> tuple[dict[str, Matrix], dict[str, float]]:
    started = time.process_time()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        scores = scorer(split)
    seconds = (time.process_time() - started) / len(scores)
    for warning in caught:
        log.warning("split %d: %s", split.number, warning.message)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return scores, {
        "seconds": seconds,
        # macOS counts bytes, Linux kilobytes.
        "megabytes": peak / 1024 ** (2 if sys.platform == "darwin" else 1),
        "unconverged": any(warning.category is ConvergenceWarning for warning in caught),
    }
