"""Write a protocol's splits for a method that runs elsewhere."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd

from mdaflow.contract.training import training_from
from mdaflow.data.dataset import Dataset
from mdaflow.evaluation.protocols import PROTOCOLS
from mdaflow.evaluation.splits import Design, Split
from mdaflow.storage.tables import write_matrix, write_table


def split_name(split: Split) -> str:
    """It ends in a hash of the split, so scores made for another seed or file are refused."""
    side = split.dataset.side
    digest = hashlib.sha256(repr((side.mirnas, side.diseases)).encode())
    digest.update(split.evidence[["mirna", "disease", "pmid"]].to_numpy(np.int64).tobytes())
    return f"{split.number + 1:03}-{digest.hexdigest()[:8]}"


def export_splits(dataset: Dataset, protocol: str, design: Design, folder: Path) -> None:
    """Write the grid, and each split's training rows and hidden pairs, into `folder`."""

    def write(table: pd.DataFrame, path: Path) -> None:
        write_table(table, path, synthetic=dataset.synthetic)

    side = dataset.side
    write(pd.DataFrame({"mirna": side.mirnas}), folder / "mirnas.tsv")
    write(pd.DataFrame({"disease": side.diseases}), folder / "diseases.tsv")
    for split in PROTOCOLS[protocol](dataset, design):
        training = split.evidence.copy()
        # Programs may find this column by its place.
        training.insert(5, "validation", PROTOCOLS[protocol].validation_rows(split, design.seed))
        hidden = pd.DataFrame(np.argwhere(split.test), columns=["mirna", "disease"])
        own = folder / split_name(split)
        write(side.named(training), own / "training.tsv")
        write(side.named(hidden), own / "hidden.tsv")


def export_similarities(dataset: Dataset, protocol: str, design: Design, folder: Path) -> None:
    """From each split's training rows, and in `inner/` from those less the validation rows."""
    side, synthetic = dataset.side, dataset.synthetic
    write_matrix(
        side.semantic, side.diseases, side.diseases, folder / "semantic.tsv", synthetic=synthetic
    )
    for split in PROTOCOLS[protocol](dataset, design):
        own = folder / split_name(split)
        inner = split.evidence[~PROTOCOLS[protocol].validation_rows(split, design.seed)]
        for place, evidence in {own: split.evidence, own / "inner": inner}.items():
            kernels = training_from(evidence, side).similarities
            for name, matrix, names in [
                ("mirna_gip", kernels.mirna_gip, side.mirnas),
                ("wang", kernels.wang, side.mirnas),
                ("disease_gip", kernels.disease_gip, side.diseases),
            ]:
                write_matrix(matrix, names, names, place / f"{name}.tsv", synthetic=synthetic)
