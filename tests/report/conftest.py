"""Results on disk, as the workflow leaves them, from stand-in methods of known quality."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from mdaflow.evaluation.outcomes import evaluate
from mdaflow.evaluation.splits import Design
from mdaflow.evaluation.summary import Comparison
from mdaflow.evaluation.sweeps import sweep_table
from mdaflow.plan.config import load_config
from mdaflow.plan.sweeps import plan_sweeps
from mdaflow.report.results import Results
from mdaflow.storage.tables import write_table
from toy import toy_dataset

# How far each method lifts the known pairs above noise, under each setting.
SIGNALS = {
    "popularity": {"train-only": 0.5},
    "mdscmf": {"train-only": 2, "all-labels": 3},
    "dmapred": {"train-only": 1.5, "all-labels": 3},
    "pbmda": {"train-only": -0.5, "all-labels": 0},
}
RUNS = {
    ("hmdd32", "cv5"): ["popularity", "mdscmf"],
    ("hmdd32", "global-loocv"): ["popularity", "mdscmf"],
    ("hmdd32", "next-release"): ["popularity"],
    ("hmdd20-mesh", "cv5"): ["popularity", "dmapred", "pbmda"],
}
SWEEPS = {
    "theta-sigma": {"grid": {"theta": [1, 4], "sigma": [0.5, 1]}},
    "dmapred-weights": {"each": {"alpha": [4, 8], "beta": None, "lambda": None, "delta": None}},
    "mdscmf-unstated": {"each": {"rank": None, "tau": None, "phi": None}},
    "dmapred-unstated": None,
}
GATHERED = {"metrics": "summary", "comparisons": "comparisons", "costs": "costs"}


def save(table, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    write_table(table, path)


def evaluated(name, protocol, methods):
    toy = toy_dataset()
    diseases = ("breast neoplasms", "Melanoma", *toy.side.diseases[2:])
    dataset = replace(toy, name=name, side=replace(toy.side, diseases=diseases))

    def scorer(method):
        noise = np.random.default_rng(list(SIGNALS).index(method)).normal(size=toy.known.shape)
        return lambda split: {key: noise + by * toy.known for key, by in SIGNALS[method].items()}

    outcomes = {m: evaluate(scorer(m), dataset, protocol, Design(pairs=15)) for m in methods}
    return Comparison(dataset, protocol, outcomes, seed=0).tables()


def swept(folder, name, sweep):
    """Each cell is 0.02 better than the one before it."""
    cells = {
        cell: pd.DataFrame(
            {"similarities": setting, "metric": metric, "value": value, "n": 5}
            | {"low": value - 0.01, "high": value + 0.01}
            for setting in ("train-only", "all-labels")
            for metric in ("auc", "disease_auc")
            for value in [0.6 + 0.02 * number]
        )
        for number, cell in enumerate(sweep.cells)
    }
    run, seed = sweep.base, sweep.base.design["seed"]
    about = {"dataset": run.dataset, "method": run.name}
    table = sweep_table(sweep.rows, cells).assign(sweep=name, seed=seed, **about)
    save(table, folder / f"sweeps/{name}.tsv")
    return sweep.about


def saved(folder, runs, sweeps):
    tables = {pair: evaluated(*pair, methods) for pair, methods in runs.items()}
    for (dataset, protocol), found in tables.items():
        for name, table in found.items():
            save(table, folder / f"evaluation/{dataset}/{protocol}/{name}.tsv")
    for name, file in (GATHERED | {"left_out": "left_out"}).items():
        save(pd.concat(found[name] for found in tables.values()), folder / f"{file}.tsv")
    about = {name: swept(folder, name, sweep) for name, sweep in sweeps.items()}
    return Results(folder, list(runs), about, {"mdscmf": "hmdd32", "dmapred": "hmdd20-mesh"})


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    sweeps = plan_sweeps(load_config({"sweeps": SWEEPS}), under_conda=False)
    return saved(tmp_path_factory.mktemp("results"), RUNS, sweeps)


@pytest.fixture(scope="session")
def no_results(tmp_path_factory):
    """No sweep, and one protocol, which does not apply."""
    return saved(tmp_path_factory.mktemp("none"), {("own", "next-release"): ["popularity"]}, {})


@pytest.fixture(scope="session")
def cases():
    counts = {"confirmed": 29, "chance": 17.5, "popularity": 28, "p_value": 0.001}
    counts |= {"confirmed_unflagged": 20, "popularity_unflagged": 19, "unflagged": 21}
    study = {"paper": "mdscmf", "dataset": "hmdd32", "top": 30, "status": "checked", **counts}
    study |= {"note": "The files are partial extracts."}
    unchecked = dict.fromkeys(["status", *counts], "not checked")
    studies = [
        study | {"table": "mdscmf_table1", "disease": "Colonic Neoplasms"},
        study | {"table": "mdscmf_table2", "disease": "Breast Neoplasms", "confirmed": 20},
        study | {"table": "mdscmf_table3", "disease": "Lung Neoplasms"} | unchecked,
    ]
    statuses = [["confirmed"] * n + ["unconfirmed"] * (30 - n) for n in (29, 20)]
    lists = [pd.DataFrame({"evidence": column}) for column in [*statuses, ["not checked"] * 30]]
    tables = {study["table"]: rows for study, rows in zip(studies, lists, strict=True)}
    return tables | {"case_studies": pd.DataFrame(studies)}
