"""Sweeps: cells that share the stages of one base fit, and the table of their metrics."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from mdaflow.contract.stages import Stages
from mdaflow.evaluation.outcomes import Scorer
from mdaflow.evaluation.refits import Refitter
from mdaflow.evaluation.splits import Split
from mdaflow.storage import File
from mdaflow.storage.archives import load_archive, save_archive

CHOSEN = "chosen on test folds"


def save_stages(refitter: Refitter, splits: Iterable[Split], path: File) -> None:
    """Fit the base parameters on each split, and keep every stage that the method names."""
    done = {}
    for split in splits:
        refitter(split, stages := Stages())
        done[str(split.number)] = stages.done
    save_archive(done, path)


def reusing_stages(refitter: Refitter, path: File) -> Scorer:
    """`refitter`, starting each split from the stages that `save_stages` left in `path`."""

    def scorer(split: Split) -> dict[str, Any]:
        (done,) = load_archive(path, str(split.number)).values()
        return refitter(split, Stages(done))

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
