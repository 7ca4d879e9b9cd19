"""Make the papers' tables, the leaderboard and the reproduction table."""

from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.report.diseases import disease_table, significance
from mdaflow.report.leaderboard import comparators, leaderboard
from mdaflow.report.reproduction import reproduction
from mdaflow.report.results import Results
from mdaflow.report.unstated import unstated_parameters
from mdaflow.storage.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    results = Results(Path(snakemake.input.summary).parent, **snakemake.params.results)
    cases = {Path(file).stem: read_table(file) for file in snakemake.input.cases}
    dataset = results.papers["dmapred"]
    tables = {
        "leaderboard": leaderboard(results),
        "reproduction": reproduction(results, cases),
        "comparators": comparators(results, read_table(snakemake.input.published)),
        "unstated": unstated_parameters(results),
        "aucs": disease_table(results, dataset, "disease_auc"),
        "aps": disease_table(results, dataset, "disease_ap"),
        "tests": significance(results, dataset, "dmapred"),
    }
    for name, table in tables.items():
        write_table(table, snakemake.output[name], synthetic=results.synthetic)
