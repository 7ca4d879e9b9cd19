"""Measure one cell of a sweep."""

from typing import TYPE_CHECKING

from job import logged
from mdaflow.contract.method import Method
from mdaflow.data.store import load_dataset
from mdaflow.evaluation.outcomes import evaluate
from mdaflow.evaluation.paired import Estimates
from mdaflow.evaluation.refits import Refitter
from mdaflow.evaluation.splits import Design
from mdaflow.evaluation.sweeps import measure_cell, reusing_stages
from mdaflow.storage.archives import save_archive
from mdaflow.storage.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    params = snakemake.params
    dataset, design = load_dataset(snakemake.input.dataset), Design(**params.design)
    refitter = Refitter(dataset, Method(**params.method), params.similarities, design.seed)
    scorer = reusing_stages(refitter, snakemake.input.stages)
    outcome = evaluate(scorer, dataset, params.protocol, design)
    estimates = Estimates(dataset, params.protocol, {"cell": outcome}, design.seed)
    measured = measure_cell(estimates, "cell")
    write_table(measured["metrics"], snakemake.output.metrics, synthetic=dataset.synthetic)
    save_archive({"draws": measured["draws"]}, snakemake.output.draws)
