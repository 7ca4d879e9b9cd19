"""Download one raw file."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.plan.sources import download, manifest

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    download(manifest()[snakemake.wildcards["file"]], Path(snakemake.output.file))
