"""The two questions. For each, the model hides part of its reports and learns to find them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mdaflow.arrays import Mask
from mdaflow.methods.ranking.features import Features
from mdaflow.methods.ranking.literature import Literature
from mdaflow.methods.ranking.network import Examples, Size
from mdaflow.readers.dates import UNDATED

# A forecast needs dates for this share of the pairs.
LEAST_DATED = 0.25
# Each step back in time hides at least this share of the dated pairs that are left. Long lists are
# damped in that count, so that no step consists of one screen.
STEPS_BACK, STEP_SHARE = 4, 0.1
PAIR_FOLDS = 10
# A seventh of the papers is hidden, three times.
PAPER_FOLDS, PAPER_LESSONS = 7, 3


@dataclass(frozen=True)
class Task:
    """How the model is taught to answer one question."""

    # Returns, for each lesson, the reports that it keeps.
    lessons: Callable[[Literature, np.random.Generator], list[Mask]]
    size: Size
    # How many unknown cells each lesson draws.
    negatives: int
    # A hidden pair counts by its focus to this power: at 1, a screen counts as one paper.
    focus_power: float = 0
    # Each lesson counts this much of the one before it.
    decay: float = 1


def _hide_latest(reports: Literature, _: np.random.Generator) -> list[Mask]:
    """Go back in time, step by step. Reports that share a date, as a period's do, go together."""
    dated = reports.first & (reports.date != UNDATED)
    dates, so_far = reports.date[dated], reports.damped[dated].cumsum()
    if reports.damped[dated].sum() < LEAST_DATED * reports.damped[reports.first].sum():
        return []
    lessons: list[Mask] = []
    while len(dates) and len(lessons) < STEPS_BACK:
        cut_off = dates[np.searchsorted(so_far, (1 - STEP_SHARE) * so_far[len(dates) - 1])]
        lessons.append(reports.date < cut_off)
        dates = dates[dates < cut_off]
    return lessons


def _hide_pairs_or_papers(reports: Literature, rng: np.random.Generator) -> list[Mask]:
    pairs = rng.integers(PAIR_FOLDS, size=reports.shape)[reports.mirna, reports.disease]
    # A hidden pair leaves a hole in its paper's list. A hidden paper leaves no such trace.
    papers = rng.integers(PAPER_FOLDS, size=len(reports.study))[reports.study]
    return [pairs != fold for fold in range(PAIR_FOLDS)] + [
        (papers != fold) | ~reports.cited for fold in range(PAPER_LESSONS)
    ]


FORECAST = Task(_hide_latest, Size(16, 8, 1e-2, 3e-2), 20_000, focus_power=1.3, decay=0.7)
GAPS = Task(_hide_pairs_or_papers, Size(32, 10, 7e-4, 5e-3), 10_000)


def examples_of(
    task: Task, whole: Features, kept: Mask, rng: np.random.Generator
) -> Examples | None:
    """Return the pairs that one lesson hides and a sample of unknown cells, or None if it lacks
    either. Their features come from the `kept` reports alone; the pairs' weights add up to 1."""
    if kept.all() or not kept.any():
        return None
    features = Features(whole.reports.only(kept), whole.relations, whole.without, whole.gaps)
    mirnas, diseases = features.degrees
    # A row or column is in a table only because it has a pair, so an empty one betrays a hidden
    # pair. No lesson ranks an empty one, and so none can teach that.
    ranked = np.outer(mirnas > 0, diseases > 0) & (features.pairs == 0)
    if features.twins:
        ranked &= features.twins.observed == 0
    hidden = ranked & (whole.pairs > 0)
    if not 0 < hidden.sum() < ranked.sum():
        return None
    # Popular cells are the hard negatives. The offsets undo the sampling and the lesson's size.
    chance = np.outer((mirnas + 2) ** 0.6, (diseases + 2) ** 0.6) * ranked
    chance = np.minimum(chance * (task.negatives / chance.sum()), 1)
    mirna, disease = np.nonzero(hidden | (rng.random(chance.shape, np.float32) < chance))
    labels = hidden[mirna, disease]
    focus = np.minimum(whole.reports.focus[mirna, disease], 1) ** task.focus_power
    # Lists are read a disease at a time, so the largest diseases must not drown the rest.
    weights = np.where(labels, focus / focus[labels].mean(), 1) * (diseases[disease] + 0.5) ** -0.3
    return Examples(
        table=features.table(mirna, disease),
        labels=labels.astype(np.float32),
        weights=weights / weights[labels].sum(),
        offsets=np.log(labels.sum() / chance[mirna, disease]),
    )
