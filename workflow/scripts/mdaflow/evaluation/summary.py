"""The tables of one data set and protocol: every method on the same test pairs and draws."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from mdaflow.data.dataset import Dataset
from mdaflow.evaluation.columns import COLUMNS
from mdaflow.evaluation.curves import curves
from mdaflow.evaluation.metrics import Measures, interval, resample_diseases
from mdaflow.evaluation.outcomes import Outcome
from mdaflow.evaluation.protocols import PROTOCOLS, Protocol

# Every method is compared with each of these that ran.
BASELINES = ("popularity", "recent", "ranker")

Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Comparison:
    """The `outcomes` of several methods, by name. `seed` is that of the bootstrap."""

    dataset: Dataset
    protocol: str
    outcomes: dict[str, Outcome]
    seed: int
    _estimates: dict[tuple[str, str, int], tuple[dict[str, float], pd.DataFrame]] = field(
        default_factory=dict, init=False
    )

    def tables(self) -> dict[str, pd.DataFrame]:
        """Each table of `COLUMNS`, and `folds`, by name."""
        rows: dict[str, list[Row]] = {name: [] for name in COLUMNS}
        for method, outcome in self.outcomes.items():
            named = {"dataset": self.dataset.name, "protocol": self.protocol, "method": method}
            if reason := outcome.not_applicable or self._why_unmeasured(outcome):
                rows["left_out"].append(named | {"reason": reason})
                continue
            rows["costs"].append(named | self._cost(outcome))
            for setting in outcome.rows:
                for name, found in self._measured(method, setting).items():
                    rows[name] += [named | {"similarities": setting} | row for row in found]
        tables = {name: pd.DataFrame(rows[name], columns=COLUMNS[name]) for name in COLUMNS}
        return tables | {"folds": self._folds()}

    def metrics(self, method: str, setting: str, measures: Measures | None = None) -> list[Row]:
        """A row for each metric of one method under one setting, with its interval."""
        outcome = self.outcomes[method]
        rows = outcome.rows[setting]
        values, draws = self._estimate(method, setting, rows, measures)
        extent = {
            "n": len(outcome.costs),
            "sampled": self._protocol.pooling.is_sample(rows, self.dataset),
        }
        return [
            {"metric": metric, "value": value, **interval(draws[metric]), **extent}
            for metric, value in values.items()
        ]

    def _measured(self, method: str, setting: str) -> dict[str, list[Any]]:
        measures = self._measures(self.outcomes[method].rows[setting])
        diseases = self.dataset.side.named(measures.per_disease().reset_index())
        return {
            "metrics": self.metrics(method, setting, measures),
            "curves": curves(measures.pooled, measures.diseases).to_dict("records"),
            "diseases": diseases.to_dict("records") if measures.diseases.complete else [],
            "comparisons": list(self._differences(method, setting)),
        }

    def _differences(self, method: str, setting: str) -> Iterator[Row]:
        """Paired: over the test pairs that both methods were run on, and the same draws.

        A baseline is always its `train-only` run, so a method against itself measures its leak.
        """
        for baseline in dict.fromkeys([*BASELINES, method]):
            ran = baseline in self.outcomes and "train-only" in self.outcomes[baseline].rows
            if not ran or (baseline, "train-only") == (method, setting):
                continue
            ours, theirs = self.outcomes[method].rows[setting], self._honest(baseline)
            unit = self._protocol.pooling.unit
            ours, theirs = (a[a[unit].isin(b[unit])] for a, b in [(ours, theirs), (theirs, ours)])
            values, draws = self._estimate(method, setting, ours)
            base_values, base_draws = self._estimate(baseline, "train-only", theirs)
            for metric, value in values.items():
                yield {
                    "baseline": baseline,
                    "metric": metric,
                    "difference": value - base_values[metric],
                    **interval(draws[metric] - base_draws[metric]),
                    "n": ours["split"].nunique(),
                }

    def _honest(self, method: str) -> pd.DataFrame:
        return self.outcomes[method].rows["train-only"]

    def _estimate(
        self, method: str, setting: str, rows: pd.DataFrame, measures: Measures | None = None
    ) -> tuple[dict[str, float], pd.DataFrame]:
        # Designs are nested, so the count of rows tells which of them these are.
        key = method, setting, len(rows)
        if key not in self._estimates:
            measures = measures or self._measures(rows)
            counts = resample_diseases(measures.pooled.rows["disease"].to_numpy(), self.seed)
            self._estimates[key] = measures.values(), measures.bootstrap(counts)
        return self._estimates[key]

    def _measures(self, rows: pd.DataFrame) -> Measures:
        return Measures.of(self._protocol.pooling.ranks(rows, self.dataset))

    def _why_unmeasured(self, outcome: Outcome) -> str:
        if self.dataset.known.all():
            return "every pair is known, so there is no candidate to rank against"
        if not any(len(rows) for rows in outcome.rows.values()):
            return "no split has a test pair"
        return ""

    def _cost(self, outcome: Outcome) -> Row:
        costs, rows = outcome.costs, next(iter(outcome.rows.values()))
        design = replace(outcome.design, folds=self._protocol.folds)
        described = self._protocol.pooling.describe(rows, self.dataset, design)
        extent = {"design": described, "fits": len(costs)}
        if "seconds" not in costs:  # the method ran elsewhere
            return extent
        return extent | {
            "seconds": round(costs["seconds"].mean(), 3),
            "megabytes": round(costs["megabytes"].max()),
            "unconverged": costs["unconverged"].sum(),
        }

    @property
    def _protocol(self) -> Protocol:
        return PROTOCOLS[self.protocol]

    def _folds(self) -> pd.DataFrame:
        """For each test pair, the fold that hides it in each repeat, or its one split."""
        tables = [rows for outcome in self.outcomes.values() for rows in outcome.rows.values()]
        if not tables:
            return pd.DataFrame(columns=["mirna", "disease"])
        ranks = self._protocol.pooling.ranks(max(tables, key=len), self.dataset)
        if self._protocol.folds > 1:
            repeat, fold = divmod(ranks["split"], self._protocol.folds)
            folds = ranks.assign(repeat=repeat + 1, fold=fold + 1).pivot(
                index=["mirna", "disease"], columns="repeat", values="fold"
            )
            folds = folds.astype("Int64").add_prefix("repeat_").reset_index()
        else:
            folds = ranks[["mirna", "disease"]].assign(split=ranks["split"] + 1)
        return self.dataset.side.named(folds)
