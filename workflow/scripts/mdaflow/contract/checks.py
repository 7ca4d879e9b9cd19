"""The checks that every method must pass. `mdaflow check` runs them on a user's file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from traceback import format_exception

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.contract.method import Method
from mdaflow.contract.training import training_from
from mdaflow.data.dataset import Dataset, cells_of
from mdaflow.errors import InputError

_HIDDEN_SHARE = 0.2


@dataclass(frozen=True)
class Check:
    """One check by its `name`. `problem` says what failed, and is empty if it passed."""

    name: str
    problem: str = ""


def check_method(method: Method, dataset: Dataset, seed: int = 0) -> Iterator[Check]:
    """Hide a fifth of the pairs of `dataset`, fit `method` five times, and yield each check."""
    rng, shape = np.random.default_rng(seed), dataset.side.shape
    hidden = (rng.random(shape) < _HIDDEN_SHARE).flat[cells_of(dataset.evidence, shape)]
    kept = dataset.evidence[~hidden]
    swapped = _with_other_hidden_pairs(dataset, kept, rng)

    def scores(whole: Dataset, *, all_labels: bool = False) -> Matrix:
        data = training_from(kept, whole.side, seed=seed, misim=method.misim_of(whole))
        audit = data.seeing(method.training_on_all(whole)) if all_labels else data
        return method.score(audit)

    name = "shape and finite scores"
    try:
        first, again = scores(dataset), scores(dataset)
        # The audit comes between, so whatever it leaves behind would reach the last fit.
        audits = [scores(whole, all_labels=True) for whole in (dataset, swapped)]
        after_swap = scores(swapped)
    except InputError as error:
        yield Check(name, str(error))
        return
    except Exception as error:
        yield Check(name, "The fit failed:\n" + "".join(format_exception(error.__cause__ or error)))
        return
    yield Check(name)
    name = "the same scores for one seed"
    if not np.array_equal(first, again):
        yield Check(name, "Two fits differ. Draw all randomness from data.seed, and keep no file.")
        return
    yield Check(name)
    leak = "Its scores changed when only the hidden pairs did. It must learn from `data` alone."
    yield Check("no leak of hidden labels", leak * (not np.array_equal(first, after_swap)))
    undeclared = not method.declared.uses_similarities and not np.array_equal(audits[0], audits[1])
    problem = "It reads data.similarities, but sets USES_SIMILARITIES = False."
    yield Check("a true declaration", problem * undeclared)


def _with_other_hidden_pairs(
    dataset: Dataset, kept: pd.DataFrame, rng: np.random.Generator
) -> Dataset:
    """The same grid and `kept` rows. Other cells stand in for the hidden pairs."""
    hidden = dataset.evidence.drop(kept.index)
    mirna, disease = rng.choice(np.argwhere(~dataset.known), len(hidden)).T
    return replace(dataset, evidence=pd.concat([kept, hidden.assign(mirna=mirna, disease=disease)]))
