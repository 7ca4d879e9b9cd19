"""The papers' case studies: top candidates, checked against outside databases."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from job import logged
from mdaflow.data.located import references_in
from mdaflow.data.outside import caveat, read_outside
from mdaflow.data.recorded import pairs_in, recorded_elsewhere
from mdaflow.data.store import load_dataset
from mdaflow.names.lookup import Lookup
from mdaflow.report.case_studies import CaseStudies, with_counts
from mdaflow.storage.tables import read_matrix, read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    files, params = snakemake.input, snakemake.params
    names = references_in(dict(snakemake.input.items()))
    hmdd = pairs_in(read_table(files.hmdd))
    paths = {file: Path(path) for file, path in params.paths.items()}
    summary, accounts = [], []
    for paper, cases in params.cases.items():
        dataset = load_dataset(files[f"{paper}_dataset"])
        side = dataset.side
        outside = read_outside(params.evidence, paths.get, side.mirnas, side.diseases, names)
        accounts.append(outside.account.assign(paper=paper)[["paper", *outside.account]])
        studies = CaseStudies(
            dataset,
            read_matrix(files[f"{paper}_scores"]).to_numpy(),
            read_matrix(files[f"{paper}_popularity"]).to_numpy(),
            outside,
            recorded_elsewhere(dataset, names, hmdd),
        )
        lookup = Lookup(side.diseases, names.disease_resolver)
        for output, case in zip(snakemake.output[paper], cases, strict=True):
            table = Path(output).stem
            disease = next(iter(lookup.closest(case)), None)
            if disease is None:
                logging.warning("%s has no disease %r, so %s is empty.", dataset.name, case, table)
            listed, counts = studies.study(disease, params.top[paper])
            counts["note"] = caveat(params.evidence)
            write_table(with_counts(listed, counts), output, synthetic=params.synthetic)
            about = {"paper": paper, "table": table, "dataset": dataset.name, "disease": case}
            summary.append(about | counts)
    write_table(pd.DataFrame(summary), snakemake.output.summary, synthetic=params.synthetic)
    write_table(pd.concat(accounts), snakemake.output.account, synthetic=params.synthetic)
