"""Write DMAPred's two networks and its objective after each round, from all pairs."""

from typing import TYPE_CHECKING

import pandas as pd

from job import logged
from mdaflow.contract.method import Method
from mdaflow.data.store import load_dataset
from mdaflow.methods.dmapred import problem_of
from mdaflow.storage.tables import write_matrix, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    dataset = load_dataset(snakemake.input.dataset)
    method, output = Method(**snakemake.params.method), snakemake.output
    data, keywords = method.training_on_all(dataset, snakemake.params.seed), method.keywords
    problem = problem_of(data, keywords)
    for matrix, names, path in (
        (problem.mirna_similarity, dataset.side.mirnas, output.mirna_similarity),
        (problem.disease_similarity, dataset.side.diseases, output.disease_similarity),
    ):
        write_matrix(matrix, names, names, path, synthetic=dataset.synthetic)

    states = problem.descent(problem.start(keywords["rank"], data.seed), keywords["rounds"])
    table = pd.DataFrame([problem.terms(state) for state in states])
    table.insert(0, "objective", table.sum(axis=1))
    table.insert(0, "round", table.index + 1)
    write_table(table, output.convergence, synthetic=dataset.synthetic, digits=9)
