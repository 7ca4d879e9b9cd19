"""A method's figures with their intervals, alone or beside another's on the same splits."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import pandas as pd

from mdaflow.contract.method import Method
from mdaflow.data.dataset import Dataset
from mdaflow.evaluation.metrics import Measures, interval, p_value, resample_diseases
from mdaflow.evaluation.outcomes import Outcome, evaluate
from mdaflow.evaluation.protocols import PROTOCOLS
from mdaflow.evaluation.refits import Refitter
from mdaflow.evaluation.splits import Design
from mdaflow.plan.settings import AUDITS, BASELINE, HONEST

# A method, and the similarity setting that it was fitted under.
Fits = tuple[str, str]
# Each metric's value, and its draws in the bootstrap.
_Estimate = tuple[dict[str, float], pd.DataFrame]


class Ranked(NamedTuple):
    """Some of the saved rows of an outcome. `key` names the outcome and the setting."""

    key: tuple[object, ...]
    rows: pd.DataFrame


def baseline_outcome(dataset: Dataset, protocol: str, design: Design) -> Outcome:
    """The outcome of popularity on exactly these splits. It takes next to no time to fit."""
    return evaluate(Refitter(dataset, Method(BASELINE)), dataset, protocol, design)


@dataclass(frozen=True, eq=False)
class Estimates:
    """What the `outcomes` of methods, by name, measure. `seed` is that of the bootstrap."""

    dataset: Dataset
    protocol: str
    outcomes: dict[str, Outcome]
    seed: int
    # Whether a protocol of folds gets the balanced metrics too.
    balanced: bool = False
    _estimates: dict[object, _Estimate] = field(default_factory=dict, init=False)
    _baselines: dict[Design, Outcome] = field(default_factory=dict, init=False)

    def ran(self, fits: Fits) -> bool:
        """Whether this method has test pairs under this setting."""
        method, setting = fits
        return method in self.outcomes and len(self.outcomes[method].rows.get(setting, ())) > 0

    def unaudited(self, method: str) -> Fits | None:
        """The fits of `method` that are no audit, if it has any."""
        settings = self.outcomes[method].rows if method in self.outcomes else ()
        return next(((method, s) for s in settings if s not in AUDITS), None)

    def describe(self, method: str) -> str:
        """In a few words, how much of the protocol `method` ran."""
        outcome, protocol = self.outcomes[method], PROTOCOLS[self.protocol]
        design = replace(outcome.design, folds=protocol.folds)
        return protocol.pooling.describe(next(iter(outcome.rows.values())), self.dataset, design)

    def is_sample(self, fits: Fits) -> bool:
        """Whether these fits cover only a part of the protocol's test pairs."""
        return PROTOCOLS[self.protocol].pooling.is_sample(self._ranked(fits).rows, self.dataset)

    def measures(self, fits: Fits) -> Measures:
        """The rankings behind the metrics of these fits."""
        return self._measures(self._ranked(fits))

    def draws(self, fits: Fits) -> pd.DataFrame:
        """Each metric (a column) in each draw of the bootstrap."""
        return self._estimate(self._ranked(fits))[1]

    def metrics(self, fits: Fits, measures: Measures | None = None) -> list[dict[str, Any]]:
        """A row for each metric, with its interval. Passing `measures` spares ranking again."""
        values, draws = self._estimate(self._ranked(fits), measures)
        extent = {"n": len(self.outcomes[fits[0]].costs), "sampled": self.is_sample(fits)}
        return [
            {"metric": metric, "value": value, **interval(draws[metric]), **extent}
            for metric, value in values.items()
        ]

    def differences(self, ours: Fits, theirs: Fits) -> list[dict[str, Any]]:
        """A row for each metric: both figures on the splits that both ran, and ours less theirs.

        There is none if they share no split.
        """
        if not (shared := self._shared(ours, theirs)):
            return []
        (values, draws), (base_values, base_draws) = map(self._estimate, shared)
        return [
            {"metric": metric, "difference": value - base_values[metric]}
            | interval(draws[metric] - base_draws[metric])
            | {"n": shared[0].rows["split"].nunique()}
            | {"value": value, "baseline_value": base_values[metric]}
            | {"p_value": p_value(draws[metric] - base_draws[metric])}
            for metric, value in values.items()
        ]

    def by_disease(self, ours: Fits, theirs: Fits | None = None) -> list[pd.DataFrame]:
        """Our metrics for each disease, by its name. With `theirs`, both on their shared splits."""
        names = pd.Index(self.dataset.side.diseases)
        ranked = self._shared(ours, theirs) if theirs else [self._ranked(ours)]
        tables = [self._measures(each).per_disease() for each in ranked]
        return [table.set_axis(names[table.index]) for table in tables]

    def _ranked(self, fits: Fits) -> Ranked:
        return Ranked(fits, self.outcomes[fits[0]].rows[fits[1]])

    def _shared(self, ours: Fits, theirs: Fits) -> list[Ranked]:
        design, both = self.outcomes[ours[0]].design, [self._ranked(ours), self._ranked(theirs)]
        if not _nested(design, self.outcomes[theirs[0]].design):
            if theirs[0] != BASELINE:
                return []
            if design not in self._baselines:
                self._baselines[design] = baseline_outcome(self.dataset, self.protocol, design)
            both[1] = Ranked((design,), self._baselines[design].rows[HONEST])
        unit = PROTOCOLS[self.protocol].pooling.unit
        return [
            Ranked(one.key, one.rows[one.rows[unit].isin(other.rows[unit])])
            for one, other in (both, both[::-1])
        ]

    def _measures(self, ranked: Ranked) -> Measures:
        protocol = PROTOCOLS[self.protocol]
        ranks = protocol.pooling.ranks(ranked.rows, self.dataset)
        return Measures.of(ranks, balanced=self.balanced and protocol.folds > 1)

    def _estimate(self, ranked: Ranked, measures: Measures | None = None) -> _Estimate:
        # Shared splits are the first of an outcome's, so their count of rows tells which they are.
        key = ranked.key, len(ranked.rows)
        if key not in self._estimates:
            measures = measures or self._measures(ranked)
            counts = resample_diseases(measures.pooled.rows["disease"].to_numpy(), self.seed)
            self._estimates[key] = measures.values(), measures.bootstrap(counts)
        return self._estimates[key]


def _nested(one: Design, other: Design) -> bool:
    """Whether the splits of one design are the first of the other's."""
    if one.diseases_per_fit != other.diseases_per_fit:
        return False
    # A sample that ends within a group of diseases hides fewer of them in its last fit.
    sizes = [design.diseases for design in (one, other) if design.diseases]
    return one.diseases == other.diseases or min(sizes) % one.diseases_per_fit == 0
