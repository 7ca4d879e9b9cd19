"""Draw one sweep."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.report.figures.style import use_style
from mdaflow.report.figures.sweeps import sweep_figure
from mdaflow.report.results import Results

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    use_style()
    (sweep,) = Results(Path(snakemake.input.table).parents[1], snakemake.params.sweeps).sweeps
    drawing = sweep_figure(sweep, snakemake.wildcards["name"])
    drawing.save(Path(snakemake.output[0]).with_suffix(""), synthetic=snakemake.params.synthetic)
