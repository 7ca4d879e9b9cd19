"""Fit the ranker: a forecast of the pairs to be reported next, or of the gaps in a table."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import expit

from mdaflow.arrays import Indices, Matrix
from mdaflow.methods.ranking.attribution import beyond_popularity, strongest_reasons
from mdaflow.methods.ranking.explain import Explanation
from mdaflow.methods.ranking.features import Features
from mdaflow.methods.ranking.literature import Literature
from mdaflow.methods.ranking.network import Examples, Network, train
from mdaflow.methods.ranking.relations import Relations
from mdaflow.methods.ranking.tasks import FORECAST, GAPS, Task, examples_of
from mdaflow.methods.ranking.unstudied import Unstudied
from mdaflow.training import Training

Progress = Callable[[float], object]

FEWEST_HIDDEN = 20
# The ridge penalty flattens a forecast. This power of recent popularity restores its contrast.
MOMENTUM = 0.25
# Gaps are taken to number a quarter of the known pairs.
GAP_SHARE = 0.25
# What a twin locus's pair adds to the chance of a gap, if the two loci have always agreed.
TWIN_CHANCE = 0.25
CELLS_A_BLOCK = 4096
# For the progress display: the lessons' share of a fit's time, and the steps of the scoring.
LESSONS_SHARE, SCORING_STEPS = 0.65, 8


@dataclass(frozen=True, eq=False)
class Model:
    """Scores cells. Without a network there was too little to learn from, and it is popularity."""

    features: Features
    network: Network | None

    def scores(self, cells: Indices, muted: str = "") -> Matrix:
        """Return the scores at these places of the flattened grid, with one relation `muted`."""
        blocks = np.array_split(cells, len(cells) // CELLS_A_BLOCK + 1)
        width = self.features.pairs.shape[1]
        return np.concatenate([self._block(*np.divmod(block, width), muted) for block in blocks])

    def _block(self, mirna: Indices, disease: Indices, muted: str) -> Matrix:
        features = self.features
        if not self.network:
            mirnas, diseases = features.degrees
            return np.asarray(np.log((mirnas[mirna] + 0.5) * (diseases[disease] + 0.5)))
        logits = self.network(features.table(mirna, disease, muted))
        if not features.gaps:
            momentum = features.momentum[0][mirna] + features.momentum[1][disease]
            return logits + MOMENTUM * momentum
        chance = expit(logits + np.log(GAP_SHARE * features.degrees[0].sum()))
        if features.twins and muted != "twin":
            chance += TWIN_CHANCE * np.minimum(features.twins.observed[mirna, disease], 1)
        return np.asarray(np.log(chance))


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model and its `scores`: for each cell, the logarithm of a relative rate."""

    model: Model
    scores: Matrix
    unstudied: Unstudied | None

    def ordered(self, ordering: Literal["score", "lift"]) -> Matrix:
        """Return `Explanation.scores` or `Explanation.lift`, without working out the reasons."""
        return self.scores if ordering == "score" else self._beyond_popularity()[0]

    def explain(self) -> Explanation:
        """Return the scores with their reasons, as plain arrays."""
        features = self.model.features
        return Explanation(
            self.scores,
            *self._beyond_popularity(),
            *strongest_reasons(features, self._gain),
            sound=features.reports.sound,
            cancer=features.relations.cancer,
        )

    def _beyond_popularity(self) -> tuple[Matrix, Matrix]:
        return beyond_popularity(self.scores, self.model.features.pairs == 0)

    def _gain(self, relation: str, cells: Indices) -> Matrix:
        gains = np.zeros_like(self.scores)
        gains.ravel()[cells] = self.scores.ravel()[cells] - self.model.scores(cells, relation)
        if self.unstudied:
            gains[:, self.unstudied.diseases] = self.unstudied.borrowed.get(relation, 0)
        return gains.ravel()[cells]


def fit(
    data: Training,
    without: Collection[str] = (),
    progress: Progress | None = None,
    *,
    gaps: bool = False,
) -> Fit:
    """Fit a forecast to `data`; fill gaps instead if `gaps` is set or too few pairs have dates.

    `without` names groups of features (`features.GROUPS`) to leave out. `progress` is called now
    and then with the share of the fit that is done, and last with 1.
    """
    report = progress or (lambda _: None)
    reports, relations = Literature.of(data.evidence, data.side.shape), Relations.of(data.side)
    for task in [GAPS] if gaps else [FORECAST, GAPS]:
        features = Features(reports, relations, without, gaps=task is GAPS)
        if network := _learn(task, features, np.random.default_rng(data.seed), report):
            break
    model, scores = Model(features, network), np.empty_like(features.pairs)
    for step, cells in enumerate(np.array_split(np.arange(scores.size), SCORING_STEPS)):
        report(LESSONS_SHARE + (1 - LESSONS_SHARE) * step / SCORING_STEPS)
        scores.ravel()[cells] = model.scores(cells)
    unstudied = None
    if network and not features.degrees[1].all():
        unstudied = Unstudied.of(features, scores)
        scores[:, unstudied.diseases] = unstudied.scores
    report(1)
    return Fit(model, scores, unstudied)


def _learn(
    task: Task, features: Features, rng: np.random.Generator, report: Progress
) -> Network | None:
    lessons, parts = task.lessons(features.reports, rng), []
    for number, kept in enumerate(lessons):
        report(LESSONS_SHARE * (number + 1) / (len(lessons) + 1))
        if part := examples_of(task, features, kept, rng):
            parts.append(replace(part, weights=part.weights * task.decay**number))
    if sum(part.labels.sum() for part in parts) < FEWEST_HIDDEN:
        return None
    columns = zip(*((p.table, p.labels, p.weights, p.offsets) for p in parts), strict=True)
    table, labels, weights, offsets = (np.concatenate(c, dtype=np.float32) for c in columns)
    weights /= weights[labels > 0].mean()
    return train(Examples(table, labels, weights, offsets), task.size, rng)
