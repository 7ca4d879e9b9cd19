"""Draw MDSCMF's Fig. 6."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.data.store import load_dataset
from mdaflow.report.figures.matrices import MATRICES, matrices_figure
from mdaflow.report.figures.style import use_style
from mdaflow.storage.tables import read_matrix

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    use_style()
    dataset = load_dataset(snakemake.input.dataset)
    matrices = {name: read_matrix(snakemake.input[name]).to_numpy() for name in MATRICES}
    drawing = matrices_figure(dataset.known, matrices)
    drawing.save(Path(snakemake.output[0]).with_suffix(""), synthetic=dataset.synthetic)
