"""Refit one method on its share of the splits."""

from typing import TYPE_CHECKING

from job import logged
from mdaflow.contract.method import Method
from mdaflow.data.store import load_dataset
from mdaflow.evaluation.outcomes import evaluate
from mdaflow.evaluation.refits import Refitter
from mdaflow.evaluation.splits import Design

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    params, wildcards = snakemake.params, snakemake.wildcards
    dataset, design = load_dataset(snakemake.input.dataset), Design(**params.design)
    refitter = Refitter(dataset, Method(**params.method), params.similarities, design.seed)
    outcome = evaluate(
        refitter,
        dataset,
        wildcards["protocol"],
        design,
        part=int(wildcards["part"]) - 1,
        parts=int(wildcards["parts"]),
        by_block=refitter.method.warm_start,
    )
    outcome.save(snakemake.output.ranks)
