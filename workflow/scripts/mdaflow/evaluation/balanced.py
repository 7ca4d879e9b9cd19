"""The figures that most papers give: a fold's test pairs against as many unknown pairs.

No sample is drawn. Every candidate counts, with the weight that makes all of them as heavy as the
test pairs. That is the figure around which such samples scatter.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.evaluation.rankings import Rankings

BALANCED_METRICS = ("balanced_ap", "accuracy", "f1", "mcc")
# The threshold: a method calls this share of the cells that are no training pair, the highest.
# It needs no label and no second fit, and suits scores on any scale.
CALLED_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Balanced:
    """The balanced metrics of `pooled`, each of whose lists is a whole fold."""

    pooled: Rankings

    @cached_property
    def false(self) -> Matrix:
        """The weight of the candidates that are not below each test pair."""
        rows = self.pooled.rows
        return np.asarray(self.pooled.false * rows["total"] / rows["candidates"])

    def by_fold(self) -> dict[str, Matrix]:
        """Each of `BALANCED_METRICS` in each fold."""
        pooled = self.pooled
        precision = pooled.list_means(pooled.found / (pooled.found + self.false))
        return {"balanced_ap": precision, **self._from_recall(pooled.list_means(self._called))}

    def drawn_at_threshold(self, counts: pd.DataFrame) -> dict[str, Matrix]:
        """Accuracy, F1 and MCC in each draw of `counts` (a row) and each fold (a column)."""
        return self._from_recall(self.pooled.drawn_mean(self._called, counts))

    @cached_property
    def _called(self) -> Matrix:
        """1 for each test pair above the threshold. Cells that tie on it share what is left."""
        pooled, rows = self.pooled, self.pooled.rows
        tied_tests = np.bincount(pooled.tie_end)[pooled.tie_end]
        above, tied = rows["above"] + pooled.found - tied_tests, rows["tied"] + tied_tests
        calls = CALLED_SHARE * (rows["total"] + rows["candidates"])
        return np.asarray((calls - above) / tied).clip(0, 1)

    def _from_recall(self, recall: Matrix) -> dict[str, Matrix]:
        pooled, rows = self.pooled, self.pooled.rows
        # The calls that went to no test pair, as a share of the candidates.
        odds = pooled.list_means(np.asarray(rows["total"] / rows["candidates"]))
        false_rate = (CALLED_SHARE * (1 + odds) - pooled.list_means(self._called) * odds).clip(0, 1)
        gain, called = recall - false_rate, recall + false_rate
        return {
            "accuracy": (1 + gain) / 2,
            "f1": 2 * recall / (1 + called),
            # A draw that calls nothing has no gain, so its MCC is 0.
            "mcc": gain / np.sqrt(np.maximum(called * (2 - called), 1e-12)),
        }
