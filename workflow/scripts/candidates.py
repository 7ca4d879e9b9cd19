"""Write the top candidates of every disease."""

from typing import TYPE_CHECKING

from job import logged
from mdaflow.candidates.catalogue import load_catalogue
from mdaflow.candidates.lists import Lists
from mdaflow.storage.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    files, params = snakemake.input, snakemake.params
    catalogue = load_catalogue(files.catalogue, zip(params.methods, files.scores, strict=True))
    table = Lists(catalogue).table(params.top)
    write_table(table, snakemake.output.candidates, synthetic=catalogue.synthetic)
