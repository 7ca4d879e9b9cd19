"""The splits on which the ranker was designed. None of them is a reported protocol's."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.contract.training import training_from
from mdaflow.data.dataset import Dataset
from mdaflow.data.store import load_dataset
from mdaflow.evaluation import protocols
from mdaflow.evaluation.metrics import measure
from mdaflow.evaluation.protocols import Design, Split
from mdaflow.evaluation.ranks import rank_tests
from mdaflow.training import Training

SEED = 1000
CUT_OFFS = {
    "hmdd32": (24_000_000, 25_300_000),
    "hmdd32-full": (24_500_000, 25_600_000),
    "hmdd20": (21_700_000, 22_400_000),
}


def datasets_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("datasets", type=Path, nargs="?", default=Path("results/datasets"))
    return Path(parser.parse_args().datasets)


def one_fold(folder: Path) -> Dataset:
    """The training rows of one fold of hmdd32, as a data set."""
    hmdd32 = load_dataset(folder / "hmdd32/dataset.npz")
    return _only(hmdd32, next(protocols.cv5(hmdd32, Design(seed=SEED))).evidence)


def hidden_splits(folder: Path) -> dict[str, list[Split]]:
    fold = one_fold(folder)
    design = Design(seed=SEED, diseases_per_fit=115)
    return {
        "pairs": [next(protocols.cv5(fold, design))],
        "studies": [next(protocols.study_cv5(fold, design))],
        "diseases": list(protocols.local_loocv(fold, design))[:3],
    }


def later_splits(folder: Path) -> Iterator[Split]:
    """Earlier cut-offs, within the evidence that `time-split` and `next-release` train on."""
    for name, cut_offs in CUT_OFFS.items():
        whole = load_dataset(folder / name / "dataset.npz")
        early = _only(whole, whole.evidence[whole.evidence["pmid"] < Design().cutoff_pmid])
        # As in the reported protocols, every row and column that is ranked holds a pair.
        scope = np.outer(early.known.any(axis=1), early.known.any(axis=0))
        for cut_off in cut_offs:
            split = next(protocols.time_split(early, Design(cutoff_pmid=cut_off)))
            yield replace(split, scope=scope)


def training(split: Split, seed: int = 0) -> Training:
    return training_from(split.evidence, split.dataset.side, seed=seed)


def measured(scores: Matrix, split: Split) -> dict[str, float]:
    return measure(rank_tests(scores, split.test, split.candidates))


def markdown(table: pd.DataFrame, digits: int = 3) -> str:
    rows = [[str(table.index.name), *table.columns], ["---"] * (table.shape[1] + 1)]
    for name, row in table.iterrows():
        rows.append([str(name), *(f"{value:.{digits}f}" for value in row)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _only(dataset: Dataset, evidence: pd.DataFrame) -> Dataset:
    return replace(dataset, evidence=evidence.reset_index(drop=True), later=None)
