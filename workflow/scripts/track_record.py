"""Measure the lists that people get on pairs that were reported later."""

from typing import TYPE_CHECKING

from job import dataset_folder, logged
from job_references import references
from mdaflow.candidates.track_record import track_record
from mdaflow.contract.method import Method
from mdaflow.data.store import load_dataset
from mdaflow.evaluation.protocols import Design
from mdaflow.storage.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    dataset, hmdd = load_dataset(dataset_folder(snakemake)), snakemake.input.get("hmdd")
    table = track_record(
        dataset,
        Method(**snakemake.params.method),
        references(snakemake),
        Design(**snakemake.params.design),
        read_table(hmdd) if hmdd else None,
    )
    write_table(table, snakemake.output.table, synthetic=dataset.synthetic)
