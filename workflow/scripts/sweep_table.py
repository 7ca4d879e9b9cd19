"""Gather a sweep's cells."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.evaluation.sweeps import sweep_table
from mdaflow.storage.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    cells = {Path(file).stem: read_table(file) for file in snakemake.input.cells}
    table = sweep_table(snakemake.params.rows, cells)
    params, name = snakemake.params, snakemake.wildcards["sweep"]
    about = {"sweep": name, "dataset": params.dataset, "method": params.method, "seed": params.seed}
    for position, (column, value) in enumerate(about.items()):
        table.insert(position, column, value)
    write_table(table, snakemake.output.table, synthetic=snakemake.params.synthetic)
