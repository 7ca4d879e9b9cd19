"""Fit one method on all pairs."""

from typing import TYPE_CHECKING

from job import dataset_folder, logged
from mdaflow.contract.method import Method
from mdaflow.data.store import load_dataset
from mdaflow.storage.tables import write_matrix

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    dataset = load_dataset(dataset_folder(snakemake))
    method = Method(**snakemake.params.method)
    scores = method.score(method.training_on_all(dataset, snakemake.params.seed))
    write_matrix(
        scores,
        dataset.side.mirnas,
        dataset.side.diseases,
        snakemake.output.scores,
        synthetic=dataset.synthetic,
    )
