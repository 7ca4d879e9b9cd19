"""Gather all that the lists need."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.candidates.build import build_catalogue
from mdaflow.data.located import references_in
from mdaflow.data.outside import caveat, read_outside
from mdaflow.data.store import load_dataset
from mdaflow.data.vocabulary import other_names
from mdaflow.methods.ranking.explain import Explanation
from mdaflow.storage.archives import fields_of, load_archive, save_archive
from mdaflow.storage.tables import read_matrix, read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    files, params = snakemake.input, snakemake.params
    dataset, references = load_dataset(files.dataset), references_in(dict(files.items()))
    side, accounts = dataset.side, list(map(read_table, files.accounts))
    paths = {file: Path(path) for file, path in params.paths.items()}
    scores = (read_matrix(file).to_numpy() for file in files.scores)
    catalogue = build_catalogue(
        dataset,
        accounts,
        references,
        read_outside(params.evidence, paths.get, side.mirnas, side.diseases, references),
        caveat(params.evidence),
        Explanation(**load_archive(files.explanation)),
        dict(zip(params.methods, scores, strict=True)),
    )
    save_archive(fields_of(catalogue), snakemake.output.catalogue)
    save_archive(other_names(dataset, accounts[0], references), snakemake.output.names)
