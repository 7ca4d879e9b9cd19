"""Sweeps: cells that share the stages of one base fit, and the table of their metrics."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from mdaflow.arrays import Arrays
from mdaflow.contract.stages import Stages
from mdaflow.evaluation.outcomes import Scorer
from mdaflow.evaluation.protocols import Split
from mdaflow.evaluation.refits import Refitter
from mdaflow.storage import File

CHOSEN = "chosen on test folds"


def save_stages(refitter: Refitter, splits: Iterable[Split], path: File) -> None:
    """Fit the base parameters on each split, and keep every stage that the method names."""
    arrays: dict[str, Any] = {}
    for split in splits:
        refitter(split, stages := Stages())
        for label, stage in stages.done.items():
            arrays |= {f"{split.number}|{label}|{name}": array for name, array in stage.items()}
    np.savez(path, allow_pickle=False, **arrays)


def reusing_stages(refitter: Refitter, path: File) -> Scorer:
    def scorer(split: Split) -> dict[str, Any]:
        done: dict[str, Arrays] = defaultdict(dict)
        with np.load(path) as arrays:
            for key in arrays.files:
                if key.startswith(f"{split.number}|"):
                    label, name = key.partition("|")[2].rsplit("|", 1)
                    done[label][name] = arrays[key]
        return refitter(split, Stages(dict(done)))

    return scorer


def sweep_table(rows: list[dict[str, Any]], cells: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each row of `plan.sweeps.Sweep` with its cell's metrics, the best of each metric marked."""
    table = pd.concat(
        [
            pd.DataFrame([{"varied": row["varied"], **row["values"]}]).merge(
                cells[row["cell"]], how="cross"
            )
            for row in rows
        ],
        ignore_index=True,
    )
    best = table.groupby(["similarities", "varied", "metric"])["value"].idxmax()
    table.insert(0, "similarities", table.pop("similarities"))
    return table.assign(best=np.where(table.index.isin(best), CHOSEN, ""))
