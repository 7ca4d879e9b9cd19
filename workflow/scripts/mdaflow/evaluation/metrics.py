"""AUC, average precision and recall from a table of ranks, with a bootstrap over diseases."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Matrix
from mdaflow.evaluation.precision import PRECISION, drawn_precision, shares_by_disease

RECALL_DEPTHS = (30, 60, 90)
DISEASE_METRICS = ("disease_auc", "disease_ap", *(f"recall_{k}" for k in RECALL_DEPTHS))
METRICS = ("auc", "ap", *DISEASE_METRICS, PRECISION)
DRAWS = 1000


@dataclass(frozen=True, eq=False)
class Rankings:
    """Test pairs in ranked lists, a list for each pool or for each disease of each pool.

    `rows` is sorted by list and then best first. A list without candidates ranks nothing, and is
    left out.
    """

    rows: pd.DataFrame
    # For each row: its list's first row, and the row after the last that it ties with.
    first: Indices
    tie_end: Indices
    size: Indices
    # The column whose values count equally in a mean: `pool` or `disease`.
    unit: str

    @classmethod
    def of(cls, ranks: pd.DataFrame, by_disease: bool) -> "Rankings":
        """From a table of `rank_tests`."""
        counts = ["above", "tied", "candidates", "total"]
        keys = ["pool", "disease"] if by_disease else ["pool"]
        rows = ranks[["pool", "disease", "score", "position"]].assign(
            **{name: ranks[f"disease_{name}" if by_disease else name] for name in counts}
        )
        rows = rows[rows["candidates"] > 0].assign(false=rows["above"] + rows["tied"])
        rows = rows.sort_values(
            [*keys, "false", "score"], ascending=[*(True for _ in keys), True, False]
        ).reset_index(drop=True)
        first, end = _runs(rows[keys])
        return cls(rows, first, _runs(rows[[*keys, "false", "score"]])[1], end - first, keys[-1])

    @property
    def complete(self) -> bool:
        """Whether each list holds all its test pairs, as a sample does not."""
        return bool((self.rows["total"] == self.size).all())

    @cached_property
    def auc(self) -> Matrix:
        """The share of candidates that each pair beats; a tie counts half."""
        return np.asarray(
            1 - (self.rows["above"] + self.rows["tied"] / 2) / self.rows["candidates"]
        )

    @cached_property
    def stands_for(self) -> Matrix:
        """In a sample, how many of the list's other pairs each other sampled pair stands for."""
        return np.asarray((self.rows["total"] - 1) / np.maximum(self.size - 1, 1))

    @cached_property
    def precision(self) -> Matrix:
        """The precision of each list down to each pair."""
        found = 1 + (self.tie_end - self.first - 1) * self.stands_for
        return np.asarray(found / (found + self.rows["false"]))

    @cached_property
    def weight(self) -> Matrix:
        """Each row's share of the mean. A unit counts once, however many lists it has."""
        weight, units = pd.Series(1 / self.size), self.rows[self.unit]
        return np.asarray(weight / weight.groupby(units).transform("sum") / units.nunique())

    def recalled(self, depth: int) -> Matrix:
        """1 for each pair within the top `depth` of its disease."""
        return np.asarray(self.rows["position"] <= depth, float)


@dataclass(frozen=True, eq=False)
class Measures:
    """Every metric is a weighted mean of one value for each test pair."""

    pooled: Rankings
    diseases: Rankings
    # The table of ranks, if it says which diseases have a training pair.
    for_precision: pd.DataFrame | None

    @classmethod
    def of(cls, ranks: pd.DataFrame) -> "Measures":
        """From a table of `rank_tests`."""
        pooled = Rankings.of(ranks, by_disease=False)
        # A sample of pairs misses most small diseases, so it cannot carry a mean over diseases.
        diseases = Rankings.of(ranks if pooled.complete else ranks[:0], by_disease=True)
        return cls(pooled, diseases, ranks if "studied" in ranks and len(diseases.rows) else None)

    def values(self) -> dict[str, float]:
        """Each metric that these ranks can carry, by name."""
        values = {metric: float(of.weight @ each) for metric, of, each in self._terms()}
        if self.for_precision is not None:
            values[PRECISION] = float(shares_by_disease(self.for_precision).sum())
        return values

    def per_disease(self) -> pd.DataFrame:
        """Each disease's metrics and test pairs, averaged over the pools in which it has any."""
        table = self.diseases.rows[["pool", "disease"]].assign(
            pairs=self.diseases.size,
            **{
                metric: each
                for metric, rankings, each in self._terms()
                if rankings is self.diseases
            },
        )
        return table.groupby(["disease", "pool"]).mean().groupby("disease").mean()

    def bootstrap(self, counts: pd.DataFrame) -> pd.DataFrame:
        """Each metric (a column) under each draw of `resample_diseases`.

        A draw reweights the test pairs. The candidates, and the number of test pairs against
        them, stay fixed, since average precision moves with their ratio.
        """
        drawn = {}
        for metric, rankings, each in self._terms():
            column = counts.columns.get_indexer(pd.Index(rankings.rows["disease"]))
            if rankings is self.diseases:
                means = np.bincount(column, rankings.weight * each, counts.shape[1])
                shares = np.bincount(column, rankings.weight, counts.shape[1])
                by_pool = _ratio(counts.to_numpy() @ means, counts.to_numpy() @ shares)
            elif metric == "ap":
                by_pool = _drawn_ap(rankings, counts.to_numpy(np.float32).T.copy(), column)
            else:
                pool = np.unique(rankings.rows["pool"], return_inverse=True)[1]
                sums = np.zeros((2, counts.shape[1], pool.max() + 1))
                np.add.at(sums[0], (column, pool), rankings.weight * each)
                np.add.at(sums[1], (column, pool), rankings.weight)
                by_pool = _ratio(*(counts.to_numpy() @ sums))
            drawn[metric] = pd.DataFrame(by_pool).mean(axis=1)
        if self.for_precision is not None:
            drawn[PRECISION] = drawn_precision(self.for_precision, counts)
        return pd.DataFrame(drawn)

    def _terms(self) -> Iterator[tuple[str, Rankings, Matrix]]:
        if len(self.pooled.rows):
            yield "auc", self.pooled, self.pooled.auc
            yield "ap", self.pooled, self.pooled.precision
        if len(self.diseases.rows):
            yield "disease_auc", self.diseases, self.diseases.auc
            yield "disease_ap", self.diseases, self.diseases.precision
            for depth in RECALL_DEPTHS:
                yield f"recall_{depth}", self.diseases, self.diseases.recalled(depth)


def measure(ranks: pd.DataFrame) -> dict[str, float]:
    """Each metric of a table of `rank_tests`. A pool counts once, or else a disease does."""
    return Measures.of(ranks).values()


def resample_diseases(diseases: Indices, seed: int, draws: int = DRAWS) -> pd.DataFrame:
    """How often each disease (a column) is drawn. Methods that share this are paired."""
    unique = np.unique(diseases)
    shares = np.full(len(unique), 1 / len(unique))
    counts = np.random.default_rng(seed).multinomial(len(unique), shares, draws)
    return pd.DataFrame(counts.astype(float), columns=unique)


def interval(draws: "pd.Series[float]") -> dict[str, float]:
    """`low` and `high`: the bounds of the middle 95% of the draws."""
    low, high = draws.quantile([0.025, 0.975])
    return {"low": low, "high": high}


def _ratio(total: Matrix, weight: Matrix) -> Matrix:
    return total / np.where(weight > 0, weight, np.nan)


def _drawn_ap(rankings: Rankings, counts: Matrix, column: Indices) -> Matrix:
    false = rankings.rows["false"].to_numpy(np.float32)
    by_pool = []
    for first in np.unique(rankings.first):
        rows = slice(first, first + rankings.size[first])
        weights = counts[column[rows]]
        drawn = weights.sum(axis=0)
        others = weights.cumsum(axis=0)[rankings.tie_end[rows] - first - 1] - weights
        total = np.float32(rankings.rows["total"].iloc[first])
        found = 1 + others * (total - 1) / np.maximum(drawn - weights, 1)
        precision = found / (found + false[rows, None])
        by_pool.append(_ratio((weights * precision).sum(axis=0), drawn))
    return np.array(by_pool, float).T


def _runs(keys: pd.DataFrame) -> tuple[Indices, Indices]:
    """For each row of a sorted table, where its run of equal rows starts and ends."""
    changes = (keys != keys.shift()).any(axis=1).to_numpy()
    edges = np.append(np.flatnonzero(changes), len(keys))
    run = changes.cumsum() - 1
    return edges[run], edges[run + 1]
