"""Fit the ranker for its reasons, and save them with all else that the lists need."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import dataset_folder, logged
from job_references import references
from mdaflow.candidates.build import build_catalogue
from mdaflow.candidates.catalogue import save_catalogue
from mdaflow.data.outside import caveat, read_outside
from mdaflow.data.recorded import pairs_in
from mdaflow.data.store import load_dataset
from mdaflow.data.vocabulary import other_names
from mdaflow.storage.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    files, params = snakemake.input, snakemake.params
    dataset, names = load_dataset(dataset_folder(snakemake)), references(snakemake)
    mirnas, diseases = dataset.side.mirnas, dataset.side.diseases
    paths = {file: Path(path) for file, path in params.paths.items()}
    catalogue = build_catalogue(
        dataset,
        names,
        read_outside(params.evidence, paths.get, mirnas, diseases, names),
        seed=params.seed,
        outside_caveat=caveat(params.evidence),
        more_pairs=pairs_in(read_table(files.hmdd)) if files.get("hmdd") else None,
    )
    searched = other_names(dataset, read_table(files.account), names)
    save_catalogue(catalogue, snakemake.output.catalogue, other_names=searched)
