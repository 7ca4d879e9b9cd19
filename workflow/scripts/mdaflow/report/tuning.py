"""What a choice of parameters is worth: made on validation pairs, or on the test folds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from mdaflow.evaluation.sweeps import CHOSEN
from mdaflow.plan.methods import spelt
from mdaflow.plan.settings import AUDITS
from mdaflow.report.results import Results, where

TUNED = "tuned on validation pairs"
_RUN, _FIGURE = ["dataset", "protocol", "method"], ["value", "low", "high", "n"]


def tuning_table(results: Results, tuned: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """The AUC of each run of `Plan.tuned`, with the values that its splits chose.

    Below it stands the best cell of its sweep, if it has one. That is among `results.sweeps`.
    """
    rows = [row for run in tuned for row in _choices(results, run)]
    table = pd.DataFrame(rows, columns=[*_RUN, "choice", "parameters", *_FIGURE])
    return table.rename(columns={"value": "auc"})


def tally(chosen: pd.DataFrame) -> str:
    """The rows of a table of `chosen` parameters in one line, the commonest choice first."""
    counts = chosen["parameters"].value_counts()
    return "; ".join(f"{values} ({times} of {len(chosen)})" for values, times in counts.items())


def _choices(results: Results, run: Mapping[str, Any]) -> Iterator[dict[Any, Any]]:
    metrics, chosen = (
        where(
            results.table(f"evaluation/{run['dataset']}/{run['protocol']}/{name}"),
            method=run["method"],
        )
        for name in ("metrics", "chosen")
    )
    for row in where(metrics[~metrics["similarities"].isin(AUDITS)], metric="auc").to_dict(
        "records"
    ):
        yield row | {"choice": TUNED, "parameters": tally(chosen)}
        for sweep in (sweep for sweep in results.sweeps if sweep.name in run["sweeps"]):
            cells = where(sweep.table, metric="auc", similarities=row["similarities"])
            best = cells.iloc[cells["value"].argmax()].to_dict()
            values = spelt({name: best[name] for name in sweep.defaults})
            yield (
                row
                | {name: best[name] for name in _FIGURE}
                | {"choice": CHOSEN, "parameters": values}
            )
