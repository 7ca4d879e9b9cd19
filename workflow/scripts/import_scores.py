"""Rank the hidden pairs by the scores of a method that ran elsewhere."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.data.store import load_dataset
from mdaflow.evaluation.imported import imported
from mdaflow.evaluation.outcomes import evaluate
from mdaflow.evaluation.splits import Design

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    dataset, design = load_dataset(snakemake.input.dataset), Design(**snakemake.params.design)
    scorer = imported(Path(snakemake.params.folder))
    outcome = evaluate(scorer, dataset, snakemake.wildcards["protocol"], design)
    # Reading a file is not what the method cost.
    replace(outcome, costs=outcome.costs.filter(["split"])).save(snakemake.output.ranks)
