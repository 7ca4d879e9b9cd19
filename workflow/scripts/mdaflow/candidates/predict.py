"""Score every pair of a user's own table: what `mdaflow predict` and `mdaflow.predict` share."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.candidates.inputs import FETCHING_SHARE, Inputs, Progress, silent
from mdaflow.candidates.lists import ranks_of
from mdaflow.candidates.threads import one_thread
from mdaflow.contract.method import Method
from mdaflow.data.account import assemble
from mdaflow.data.dataset import Dataset
from mdaflow.data.listed import with_listed_names
from mdaflow.data.references import References
from mdaflow.data.resolved import resolve_rows
from mdaflow.errors import InputError
from mdaflow.plan.config import load_config
from mdaflow.plan.inputs import REFERENCE_FILES
from mdaflow.readers.pairs import read_pairs


def predict(
    inputs: Inputs,
    method: Method,
    mirnas: Sequence[str] = (),
    diseases: Sequence[str] = (),
    progress: Progress = silent,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for every pair of the grid, and the account of the file's rows."""
    path = inputs.own_files["pairs"]
    pairs = read_pairs(path)
    files = inputs.fetch(REFERENCE_FILES, progress)
    progress("Settling names", FETCHING_SHARE)
    references = References(files.__getitem__, inputs.aliases, inputs.mesh_descriptors)
    rows = with_listed_names(resolve_rows(pairs, references), mirnas, diseases, references)
    dataset, account = assemble(path.name, rows, references, mirnas=mirnas, diseases=diseases)
    progress(f"Fitting {method.source}", 0.5)
    # The limit reaches only the libraries that are loaded by then.
    method.function  # noqa: B018
    with one_thread():
        table = _table(dataset, method.score(method.training_on_all(dataset, inputs.seed)))
    return table.assign(synthetic=True) if inputs.demo else table, account


def method_named(name: str, parameters: Mapping[str, object]) -> Method:
    """A method of the default config, or a Python file, with its parameters checked."""
    entry = load_config({})["methods"].get(name, {"source": name, "parameters": {}})
    own = {"source": entry["source"], "parameters": {**entry["parameters"], **parameters}}
    declared = Method(own["source"]).declared
    try:
        checked = load_config({"methods": {"chosen": own}})["methods"]["chosen"]
    except InputError as error:
        cause = str(error).removeprefix("config key methods.chosen.parameters").lstrip(".: ")
        raise InputError(f"The parameters of {name}: {cause}") from None
    if missing := [module for module in declared.requires if not find_spec(module)]:
        raise InputError(f"{name} needs {' and '.join(missing)}, which is not installed.")
    method = Method(checked["source"], checked["parameters"])
    if method.keywords.get("functional") == "misim":
        raise InputError("MISIM was computed from HMDD's pairs; predict learns from yours alone.")
    return method


def _table(dataset: Dataset, scores: Matrix) -> pd.DataFrame:
    side, known = dataset.side, dataset.known
    ranks = ranks_of(scores, np.ones_like(known))
    mirna = np.argsort(ranks, axis=0).T.ravel()
    disease = np.repeat(np.arange(len(side.diseases)), len(side.mirnas))
    return pd.DataFrame(
        {
            "mirna": np.array(side.mirnas, object)[mirna],
            "disease": np.array(side.diseases, object)[disease],
            "score": scores[mirna, disease],
            "rank": ranks[mirna, disease],
            "known": known[mirna, disease],
            "candidate_rank": ranks_of(scores, ~known)[mirna, disease],
        }
    )
