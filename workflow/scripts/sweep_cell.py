"""Measure one cell of a sweep."""

from typing import TYPE_CHECKING

import pandas as pd

from job import logged
from mdaflow.contract.method import Method
from mdaflow.data.store import load_dataset
from mdaflow.evaluation.outcomes import evaluate
from mdaflow.evaluation.refits import Refitter
from mdaflow.evaluation.splits import Design
from mdaflow.evaluation.summary import Comparison
from mdaflow.evaluation.sweeps import reusing_stages
from mdaflow.storage.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    params = snakemake.params
    dataset, design = load_dataset(snakemake.input.dataset), Design(**params.design)
    refitter = Refitter(dataset, Method(**params.method), params.similarities, design.seed)
    scorer = reusing_stages(refitter, snakemake.input.stages)
    outcome = evaluate(scorer, dataset, params.protocol, design)
    comparison = Comparison(dataset, params.protocol, {"cell": outcome}, design.seed)
    rows = [
        {"similarities": setting, **row}
        for setting in outcome.rows
        for row in comparison.metrics("cell", setting)
    ]
    table = pd.DataFrame(rows).drop(columns="sampled")
    write_table(table, snakemake.output.metrics, synthetic=dataset.synthetic)
