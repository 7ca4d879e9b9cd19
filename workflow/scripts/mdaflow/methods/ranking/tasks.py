"""The ranker's lessons: it hides part of its training reports, and learns to find them again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from mdaflow.arrays import Mask
from mdaflow.methods.ranking.features import Features
from mdaflow.methods.ranking.literature import Literature
from mdaflow.methods.ranking.network import Examples, Size
from mdaflow.readers.pmids import NO_PMID

# Unknown cells drawn from each inner split.
NEGATIVES = 12_000
# Each cut-off keeps this share of the pairs. Older ones teach an age of screens that has passed.
CUT_OFFS = (0.95, 0.9, 0.85, 0.8, 0.73, 0.65)
DISEASE_FOLDS = 5
FEWEST_POSITIVES = 20


@dataclass(frozen=True)
class Task:
    # Yields the reports that each inner split keeps.
    splits: Callable[[Literature, np.random.Generator], Iterator[Mask]]
    size: Size
    # A found pair counts by its focus to this power: 1 makes a screen count as one study.
    focus_power: float = 0
    # Whether it ranks the diseases that a split leaves empty, or the others.
    empty_diseases: bool = False


def _hide_pairs(reports: Literature, rng: np.random.Generator) -> Iterator[Mask]:
    folds = rng.integers(10, size=reports.shape)[reports.mirna, reports.disease]
    return (folds != fold for fold in range(6))


def _hide_pairs_or_studies(reports: Literature, rng: np.random.Generator) -> Iterator[Mask]:
    yield from _hide_pairs(reports, rng)
    # A hidden pair leaves a hole in its study's list. A hidden study leaves no such trace.
    folds = rng.integers(7, size=len(reports.study))[reports.study]
    yield from (folds != fold for fold in range(2))


def _hide_diseases(reports: Literature, rng: np.random.Generator) -> Iterator[Mask]:
    folds = rng.permutation(reports.shape[1])[reports.disease] % DISEASE_FOLDS
    return (folds != fold for fold in range(DISEASE_FOLDS))


def _hide_latest(reports: Literature, rng: np.random.Generator) -> Iterator[Mask]:
    dates = reports.pmid[reports.first & (reports.pmid != NO_PMID)]
    if len(np.unique(dates)) < FEWEST_POSITIVES:
        # Without dates, the best guess at what comes next is more of the same.
        return _hide_pairs(reports, rng)
    return (reports.pmid < cut_off for cut_off in np.quantile(dates, CUT_OFFS))


TASKS = {
    "gaps": Task(_hide_pairs_or_studies, Size(32, 10, 4e-4, 5e-3)),
    "later": Task(_hide_latest, Size(16, 6, 7e-3, 3e-2), focus_power=1),
    "new-diseases": Task(
        _hide_diseases, Size(4, 5, 2e-2, 3e-2), focus_power=0.7, empty_diseases=True
    ),
}


def examples_of(task: Task, whole: Features, rng: np.random.Generator) -> Examples | None:
    """The hidden pairs and a sample of unknown cells; None if there are too few to learn from."""
    parts = [
        part
        for kept in task.splits(whole.reports, rng)
        if (part := _split_examples(task, whole, kept, rng))
    ]
    if sum(part.labels.sum() for part in parts) < FEWEST_POSITIVES:
        return None
    columns = zip(*((p.table, p.labels, p.weights, p.offsets) for p in parts), strict=True)
    return Examples(*(np.concatenate(column, dtype=np.float32) for column in columns))


def _split_examples(
    task: Task, whole: Features, kept: Mask, rng: np.random.Generator
) -> Examples | None:
    reports = whole.reports.only(kept)
    mirnas, diseases = reports.pairs.sum(axis=1), reports.pairs.sum(axis=0)
    # A row or column is in a table only because it has a pair, so an empty one betrays a hidden
    # pair. No task sets empty ones against the others, and so none can learn that.
    columns = (diseases == 0) & (whole.degrees[1] > 0) if task.empty_diseases else diseases > 0
    ranked = np.outer(mirnas > 0, columns) & (reports.pairs == 0)
    hidden = ranked & (whole.pairs > 0)
    if not 0 < hidden.sum() < ranked.sum():
        return None
    # Popular cells are the hard negatives. The offsets undo the sampling and the split's size.
    chance = np.outer((mirnas + 2) ** 0.6, (diseases + 2) ** 0.6) * ranked
    chance = np.minimum(chance * (NEGATIVES / chance.sum()), 1)
    cells = np.nonzero(hidden | (rng.random(chance.shape, np.float32) < chance))
    labels = hidden[cells]
    focus = np.minimum(whole.reports.focus[cells], 1) ** task.focus_power
    # Lists are read a disease at a time, so the largest diseases must not drown the rest.
    weights = np.where(labels, focus / focus[labels].mean(), 1) * (diseases[cells[1]] + 0.5) ** -0.3
    return Examples(
        table=Features(reports, whole.relations, whole.without).table(cells[0], cells[1]),
        labels=labels.astype(np.float32),
        weights=weights / weights[labels].mean(),
        offsets=np.log(labels.sum() / chance[cells]),
    )
