"""`mdaflow annotate`."""

from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from mdaflow.cli.asking import asking, deliver
from mdaflow.cli.display import columns
from mdaflow.local.experiments import annotate
from mdaflow.readers.experiments import read_experiment


def main(arguments: Namespace) -> None:
    """Print or write the user's table, with what is known of each row."""
    with asking(arguments, arguments.table) as memo:
        experiment = read_experiment(arguments.table)
        answer = annotate(experiment, arguments.disease, memo)
    table, own = answer.table, experiment.cells.shape[1]
    if arguments.out and arguments.out.suffix.lower() == ".xlsx":
        answer = replace(answer, table=_with_numbers(table, own))
    added = table.iloc[:, own:].rename(columns=lambda name: name.removeprefix("mdaflow_"))
    short = added.filter(["status", "candidate_rank", "direction_agrees", "detail"])
    short = short.rename(columns={"candidate_rank": "rank", "direction_agrees": "agrees"})
    short.insert(0, "miRNA", experiment.names)
    deliver(answer, arguments, lambda: columns(short))


def _with_numbers(table: pd.DataFrame, own: int) -> pd.DataFrame:
    """In a workbook, the user's columns of numbers must be numbers, or they could not be sorted."""
    table = table.copy()
    for at in range(own):
        cells = table.iloc[:, at]
        with suppress(ValueError):
            if not cells.str.match(r"0\d").any():
                table.isetitem(at, pd.to_numeric(cells.mask(cells.isin(["", "NA"]))).to_numpy())
    return table
