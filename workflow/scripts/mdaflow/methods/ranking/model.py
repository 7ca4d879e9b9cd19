"""Fit the ranker: a pair may be a gap in the table, or be reported next. The two rates add up."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import logsumexp

from mdaflow.arrays import Mask, Matrix
from mdaflow.methods.ranking.attribution import beyond_popularity, strongest_reasons
from mdaflow.methods.ranking.explain import Explanation
from mdaflow.methods.ranking.features import Features
from mdaflow.methods.ranking.literature import Literature
from mdaflow.methods.ranking.network import Network, train
from mdaflow.methods.ranking.relations import Relations
from mdaflow.methods.ranking.tasks import DISEASE_FOLDS, TASKS, examples_of
from mdaflow.training import Training

# The log rate of a gap rises by GAP_SLOPE from the least to the most obvious hidden pair. At the
# percentile GAP_PIVOT the rate is one over the number of known pairs.
GAP_SLOPE, GAP_PIVOT = 6.0, 0.8
PERCENTILES = np.linspace(0.05, 0.99, 95)
# An empty disease of typical promise gets this share of the least-studied diseases' rate.
EMPTY_SHARE = 0.5
# The strong ridge penalty of the task `later` shrinks its logits; this undoes some of that.
LATER_SHARPNESS = 1.15
CELLS_A_BLOCK = 8192


@dataclass(frozen=True, eq=False)
class Expert:
    network: Network
    # Its logits at PERCENTILES of the pairs that its task hid.
    quantiles: Matrix

    def percentile_rate(self, logits: Matrix) -> Matrix:
        """Odds shrink when a table lacks many pairs; a percentile means the same in any table."""
        beyond = logits - np.clip(logits, self.quantiles[0], self.quantiles[-1])
        percentile = np.interp(logits, self.quantiles, PERCENTILES)
        return np.asarray(GAP_SLOPE * (percentile - GAP_PIVOT) + np.minimum(beyond, 0.3 * beyond))


@dataclass(frozen=True, eq=False)
class Fit:
    features: Features
    # By task. A task that had too little to learn from has none.
    experts: dict[str, Expert]

    @cached_property
    def scores(self) -> Matrix:
        """The logarithm of a relative rate."""
        return self._blend(self._logits)

    def explain(self) -> Explanation:
        gains = {
            relation: self.scores - self._blend(self._predict(muted=relation))
            for relation in dict.fromkeys(vote.relation for vote in self.features.votes)
        }
        lift, ratio = self.lift()
        return Explanation(self.scores, lift, ratio, *strongest_reasons(gains, self.features.votes))

    def lift(self) -> tuple[Matrix, Matrix]:
        """`Explanation.lift` and `Explanation.ratio`."""
        return beyond_popularity(self.scores, self.features.pairs == 0)

    def _predict(self, muted: str = "") -> dict[str, Matrix]:
        shape = self.features.pairs.shape
        logits = {name: np.empty(shape, np.float32) for name in self.experts}
        for start in range(0, shape[0] * shape[1], CELLS_A_BLOCK):
            block = np.arange(start, min(start + CELLS_A_BLOCK, shape[0] * shape[1]))
            table = self.features.table(*np.divmod(block, shape[1]), muted)
            for name, expert in self.experts.items():
                logits[name].flat[block] = expert.network(table)
        return logits

    @cached_property
    def _logits(self) -> dict[str, Matrix]:
        return self._predict()

    def _blend(self, logits: dict[str, Matrix]) -> Matrix:
        scores = self._studied(logits)
        if "new-diseases" in logits:
            # That task says how common an empty disease is, and has half the say in its list.
            both = np.logaddexp(logits["new-diseases"], scores + self._to_new_diseases) - np.log(2)
            scores = np.where(self._empty, both + self._empty_level, scores)
        return scores.astype(np.float32)

    def _studied(self, logits: dict[str, Matrix]) -> Matrix:
        rates = []
        if "gaps" in logits:
            rate = self.experts["gaps"].percentile_rate(logits["gaps"])
            rates.append(rate - np.log(self.features.pairs.sum()))
        if "later" in logits:
            rates.append(LATER_SHARPNESS * logits["later"] - self._later_total)
        if not rates:
            mirnas, diseases = self.features.degrees
            rates.append(np.log(np.outer(mirnas + 0.5, diseases + 0.5)))
        return np.asarray(np.logaddexp.reduce(rates))

    @cached_property
    def _empty(self) -> Mask:
        return np.asarray(self.features.degrees[1] == 0)

    @cached_property
    def _later_total(self) -> float:
        studied = np.outer(self.features.degrees[0] > 0, ~self._empty)
        unknown = studied & (self.features.pairs == 0)
        logits = self._logits["later"][unknown if unknown.any() else studied]
        return float(logsumexp(LATER_SHARPNESS * logits))

    @cached_property
    def _to_new_diseases(self) -> Matrix:
        """For each disease, the shift that gives `_studied` the total of the task new-diseases."""
        totals = logsumexp([self._logits["new-diseases"], self._studied(self._logits)], axis=1)
        return np.asarray(totals[0] - totals[1])

    @cached_property
    def _empty_level(self) -> float:
        """Set without a look at the empty diseases, so their scores compare between fits."""
        degrees = self.features.degrees[1]
        least = degrees == degrees[~self._empty].min()
        rates = np.exp(self._studied(self._logits)[:, least]) * (self.features.pairs[:, least] == 0)
        # The task's rates sum to 1 over the diseases that one of its splits hides.
        hidden = (~self._empty).sum() / DISEASE_FOLDS
        return float(np.log(EMPTY_SHARE * hidden * rates.sum(axis=0).mean() + 1e-30))


def fit(data: Training, without: Collection[str] = ()) -> Fit:
    """`without` names groups of features (`features.GROUPS`) or tasks to leave out."""
    reports = Literature.of(data.evidence, data.side.shape)
    features = Features(reports, Relations.of(data.side), without)
    experts = {}
    for number, (name, task) in enumerate(TASKS.items()):
        if name in without or (task.empty_diseases and features.degrees[1].all()):
            continue
        rng = np.random.default_rng([data.seed, number])
        if examples := examples_of(task, features, rng):
            network = train(examples, task.size, rng)
            hidden = network(examples.table[examples.labels > 0])
            experts[name] = Expert(network, np.quantile(hidden, PERCENTILES))
    return Fit(features, experts)
