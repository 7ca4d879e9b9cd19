"""The fits on all pairs behind a list."""

import warnings
from collections.abc import Callable, Mapping

import numpy as np

from mdaflow.arrays import Matrix
from mdaflow.contract.method import Method
from mdaflow.data.dataset import Dataset
from mdaflow.errors import InputError
from mdaflow.methods.ranking.explain import Explanation


def explained(
    ranker: Method, dataset: Dataset, seed: int, progress: Callable[[float], None] | None = None
) -> tuple[Matrix, Explanation]:
    """The scores of `ranker`, or of a variant of it, and their reasons, from one fit."""
    from mdaflow.methods.ranking.model import fit

    keywords = ranker.keywords
    with ranker.one_thread():
        found = fit(
            ranker.training_on_all(dataset, seed), {keywords["without"]}, progress
        ).explain()
    return found.scores if keywords["ordering"] == "score" else found.lift, found


def orderings(methods: Mapping[str, Matrix]) -> dict[str, Matrix]:
    """A catalogue's `methods`. The first must rank something; others that do not are left out."""
    first, *others = methods
    require_an_order(methods[first], first)
    if flat := [name for name in others if not methods[name].any()]:
        warnings.warn(f"No ranks are shown for {', '.join(flat)}: all scores are 0.", stacklevel=2)
    return {
        name: methods[name].astype(np.float32, copy=False) for name in methods if name not in flat
    }


def require_an_order(scores: Matrix, name: str) -> None:
    """Refuse the scores of the method `name` if all are 0, which would rank by the alphabet."""
    if not scores.any():
        raise InputError(
            f"{name} gives every pair a score of 0, so it ranks nothing. MDSCMF and SCMF do that "
            "on a small table: raise phi (to 1, say) and lower theta (to 0.1), or use the ranker."
        )
