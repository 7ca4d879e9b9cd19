"""Draw a paper's headline claims beside our figures, with each leak in turn."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.report.figures.ladder import ladder_figure
from mdaflow.report.figures.style import use_style
from mdaflow.report.paper import PaperResults
from mdaflow.report.reproduction import reproduction

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    use_style()
    files, name = snakemake.input, snakemake.wildcards["paper"]
    paper = PaperResults.load(name, files.dataset, files.ranks, snakemake.params.seed)
    drawing = ladder_figure(name, paper.dataset, reproduction(paper, {}))
    drawing.save(Path(snakemake.output[0]).with_suffix(""), synthetic=paper.synthetic)
