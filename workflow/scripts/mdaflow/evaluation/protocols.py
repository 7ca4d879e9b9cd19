"""A protocol is a generator of splits. docs/protocols.md says what each one is for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Mask
from mdaflow.data.dataset import Dataset, cells_of, pair_mask
from mdaflow.errors import InputError
from mdaflow.names.loci import without_locus
from mdaflow.readers.pmids import NO_PMID

FOLDS = 5
# Leave-one-out refits start from a fit that omits the pair's whole block.
BLOCK_PAIRS = 25


class NotApplicableError(InputError):
    """The data set lacks what the protocol needs."""


@dataclass(frozen=True)
class Design:
    """How much of a protocol to run. A smaller design's splits are a larger one's first."""

    seed: int = 0
    repeats: int = 1
    # Sample sizes for the two leave-one-out protocols; None is all.
    pairs: int | None = None
    diseases: int | None = None
    diseases_per_fit: int = 1
    cutoff_pmid: int = 27_000_000


@dataclass(frozen=True, eq=False)
class Split:
    dataset: Dataset
    number: int
    # The evidence rows that training keeps.
    kept: Mask
    # The cells that are ranked: the unknown ones are candidates, the others training or test.
    scope: Mask | None = None
    later: Mask | None = None
    # Splits of one block share a starting fit on the rows `block_kept`.
    block: int | None = None
    block_kept: Mask | None = None

    @cached_property
    def evidence(self) -> pd.DataFrame:
        return self.dataset.evidence[self.kept]

    @cached_property
    def test(self) -> Mask:
        return self._scoped(self._positive & ~pair_mask(self.evidence, self.dataset.side.shape))

    @cached_property
    def candidates(self) -> Mask:
        return self._scoped(~self._positive)

    @property
    def _positive(self) -> Mask:
        return self.dataset.known if self.later is None else self.dataset.known | self.later

    def _scoped(self, cells: Mask) -> Mask:
        return cells if self.scope is None else cells & self.scope


def cv5(dataset: Dataset, design: Design) -> Iterator[Split]:
    return _folds(dataset, design, _numbered(_cells(dataset)), "pairs")


def twin_cv5(dataset: Dataset, design: Design) -> Iterator[Split]:
    stems = _numbered(np.array([without_locus(name) for name in dataset.side.mirnas]))
    merged = dataset.evidence.assign(mirna=stems[dataset.evidence["mirna"]])
    return _folds(dataset, design, _numbered(cells_of(merged, dataset.side.shape)), "pairs")


def study_cv5(dataset: Dataset, design: Design) -> Iterator[Split]:
    pmids = dataset.evidence["pmid"].to_numpy()
    studies = np.full(len(pmids), -1)
    studies[pmids != NO_PMID] = _numbered(pmids[pmids != NO_PMID])
    return _folds(dataset, design, studies, "PMIDs")


def global_loocv(dataset: Dataset, design: Design) -> Iterator[Split]:
    turns = _shuffled(_numbered(_cells(dataset)), design.seed)
    for turn in range(turns.max() + 1)[: design.pairs]:
        block, offset = divmod(turn, BLOCK_PAIRS)
        if offset == 0:
            block_kept = turns // BLOCK_PAIRS != block
        yield Split(dataset, turn, turns != turn, block=block, block_kept=block_kept)


def local_loocv(dataset: Dataset, design: Design) -> Iterator[Split]:
    diseases = dataset.evidence["disease"].to_numpy()
    order = np.random.default_rng(design.seed).permutation(np.unique(diseases))[: design.diseases]
    for number, first in enumerate(range(0, len(order), design.diseases_per_fit)):
        hidden = np.zeros(dataset.side.shape[1], bool)
        hidden[order[first : first + design.diseases_per_fit]] = True
        yield Split(dataset, number, ~hidden[diseases], scope=hidden[None, :])


def time_split(dataset: Dataset, design: Design) -> Iterator[Split]:
    split = Split(dataset, 0, dataset.evidence["pmid"].to_numpy() < design.cutoff_pmid)
    if not (split.kept.any() and split.test.any()):
        raise NotApplicableError(f"it needs pairs on both sides of PMID {design.cutoff_pmid}")
    yield split


def time_split_seen(dataset: Dataset, design: Design) -> Iterator[Split]:
    """`time-split`, measured without the miRNAs and diseases that it leaves empty."""
    for split in time_split(dataset, design):
        trained = pair_mask(split.evidence, dataset.side.shape)
        yield replace(split, scope=np.outer(trained.any(axis=1), trained.any(axis=0)))


def next_release(dataset: Dataset, design: Design) -> Iterator[Split]:
    if dataset.later is None:
        raise NotApplicableError("it needs the pairs that a later release added")
    later = pair_mask(dataset.later, dataset.side.shape)
    yield Split(dataset, 0, np.ones(len(dataset.evidence), bool), later=later)


PROTOCOLS: dict[str, Callable[[Dataset, Design], Iterator[Split]]] = {
    "cv5": cv5,
    "twin-cv5": twin_cv5,
    "study-cv5": study_cv5,
    "global-loocv": global_loocv,
    "local-loocv": local_loocv,
    "time-split": time_split,
    "time-split-seen": time_split_seen,
    "next-release": next_release,
}


def _folds(dataset: Dataset, design: Design, units: Indices, noun: str) -> Iterator[Split]:
    """Hide a fifth of the units at a time. Rows of unit -1 are never hidden."""
    if units.max() + 1 < FOLDS:
        raise NotApplicableError(f"it needs at least {FOLDS} {noun}")
    for repeat in range(design.repeats):
        folds = np.where(units < 0, -1, _shuffled(units, design.seed, repeat) % FOLDS)
        for fold in range(FOLDS):
            yield Split(dataset, repeat * FOLDS + fold, folds != fold)


def _cells(dataset: Dataset) -> Indices:
    return cells_of(dataset.evidence, dataset.side.shape)


def _numbered(values: np.ndarray) -> Indices:
    return np.unique(values, return_inverse=True)[1]


def _shuffled(units: Indices, *seed: int) -> Indices:
    """Each unit's place in a seeded order."""
    return np.random.default_rng(seed).permutation(units.max() + 1)[units]
