"""For each kind of number in config/quoted.tsv, the claim in words and how ours is measured."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from mdaflow.plan.runs import HONEST
from mdaflow.report.diseases import by_disease, featured, paired_tests, under
from mdaflow.report.labels import METRICS
from mdaflow.report.results import Results, where

_WORDING = {
    "value": "{metric}{of}, {protocol}",
    "lowest": "Lowest {metric} of the 15 diseases",
    "highest": "Highest {metric} of the 15 diseases",
    "wins": "Of the 15 diseases, those where its {metric} is best",
    "lead": "Lead over {subject} in {metric}",
    "p": "Ahead of {subject} in {metric}: p of a paired t-test",
    "best": "Best {subject}, by {metric}",
    "confirmed": "Confirmed of the {metric}{of}{by}",
}


def wording(claim: Any) -> str:
    variant = "" if claim.method == claim.paper else f"{claim.method}: "
    return variant + _WORDING[claim.statistic].format(
        metric=METRICS.get(claim.metric, claim.metric.replace("_", " ")),
        protocol=claim.protocol,
        subject=claim.subject,
        of=claim.disease and f" for {claim.disease}",
        by=claim.subject and f", by {claim.subject}",
    )


@dataclass(frozen=True, eq=False)
class Measurer:
    """Our counterpart of one row of quoted.tsv. It is None for what did not run."""

    results: Results
    claim: Any

    def __call__(self, method: str, setting: str, statistic: str = "") -> float | None:
        found = getattr(self, f"_{statistic or self.claim.statistic}")(method, setting)
        return None if pd.isna(found) else float(found)

    @cached_property
    def figures(self) -> pd.DataFrame:
        claim = self.claim
        run = {"dataset": claim.dataset, "protocol": claim.protocol, "metric": claim.metric}
        return where(self.results.summary, **run)

    @cached_property
    def rivals(self) -> dict[str, bool]:
        """The paper's comparators, and whether each ran."""
        named = where(self.results.quoted, paper=self.claim.paper, statistic="value")["method"]
        ran = set(self.figures["method"])
        return {name: name in ran for name in named.unique() if name != self.claim.method}

    def cells(self, method: str, setting: str) -> "pd.Series[float]":
        """The sweep's best figure at each value of the claim's parameter."""
        name = self.claim.subject
        if not (sweep := self.results.sweep_of(method, self.claim.dataset, name)):
            return pd.Series(dtype=float)
        cells = where(sweep.along(name), similarities=setting, metric=self.claim.metric)
        return cells.groupby(name, sort=False)["value"].max()

    @cached_property
    def _by_disease(self) -> pd.DataFrame:
        return by_disease(self.results, self.claim.dataset, self.claim.metric)

    def _featured(self, setting: str) -> pd.DataFrame:
        table = under(self._by_disease, setting)
        return table[table.index.isin([name.casefold() for name in featured(self.results)])]

    def _ran(self, method: str, setting: str) -> bool:
        return len(where(self.figures, method=method, similarities=setting)) > 0

    def _value(self, method: str, setting: str) -> Any:
        if not self._ran(method, setting):
            return None
        if self.claim.disease:
            return self._featured(setting)[method].get(self.claim.disease.casefold())
        return where(self.figures, method=method, similarities=setting)["value"].item()

    def _lowest(self, method: str, setting: str) -> Any:
        return self._featured(setting)[method].min() if self._ran(method, setting) else None

    def _highest(self, method: str, setting: str) -> Any:
        return self._featured(setting)[method].max() if self._ran(method, setting) else None

    def _wins(self, method: str, setting: str) -> Any:
        rivals = [name for name, ran in self.rivals.items() if ran]
        if not (rivals and self._ran(method, setting)):
            return None
        table = self._featured(setting)
        return (table[method] > table[rivals].max(axis=1)).sum()

    def _lead(self, method: str, setting: str) -> Any:
        rival = self.claim.subject
        theirs = self._value(rival, setting) or self._value(rival, HONEST)
        ours = self._value(method, setting)
        return None if ours is None or theirs is None else ours - theirs

    def _p(self, method: str, setting: str) -> Any:
        if self._lead(method, setting) is None:
            return None
        table = under(self._by_disease, setting)
        return paired_tests(table[method], table[self.claim.subject])["t_test_p"]

    def _best(self, method: str, setting: str) -> Any:
        cells = self.cells(method, setting)
        return float(str(cells.idxmax())) if len(cells) else None
