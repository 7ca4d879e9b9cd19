"""Measure every method of one data set and protocol."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.data.store import load_dataset
from mdaflow.evaluation.outcomes import Outcome
from mdaflow.evaluation.summary import Comparison
from mdaflow.storage.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    dataset = load_dataset(snakemake.input.dataset)
    outcomes = {
        method: Outcome.load(*parts)
        for method, parts in groupby(snakemake.input.ranks, lambda part: Path(part).parent.name)
    }
    comparison = Comparison(
        dataset, snakemake.wildcards["protocol"], outcomes, snakemake.params.seed
    )
    for name, table in comparison.tables().items():
        write_table(table, snakemake.output[name], synthetic=dataset.synthetic)
