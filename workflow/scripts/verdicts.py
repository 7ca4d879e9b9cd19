"""Judge each claim of one paper."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.report.paper import PaperResults
from mdaflow.report.reproduction import reproduction
from mdaflow.report.results import Results
from mdaflow.storage.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    files, params = snakemake.input, snakemake.params
    sweeps = Results(Path(snakemake.output.table).parents[1], params.sweeps).sweeps
    paper = PaperResults.load(
        snakemake.wildcards["paper"],
        files.dataset,
        files.ranks,
        params.seed,
        parameters=params.parameters,
        sweeps=sweeps,
    )
    cases = {Path(file).stem: read_table(file) for file in files.cases}
    write_table(reproduction(paper, cases), snakemake.output.table, synthetic=paper.synthetic)
