"""The ranker without each of its parts, on inner splits. About fifteen minutes on one core."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import ranker_inner as inner
from mdaflow.arrays import Matrix
from mdaflow.contract.method import Method
from mdaflow.methods.ranking.features import GROUPS
from mdaflow.methods.ranking.model import fit
from mdaflow.methods.ranking.tasks import TASKS
from mdaflow.readers.pmids import NO_PMID
from mdaflow.training import Training

SHOWN = {
    "later": ("auc", "ap", "disease_ap", "recall_30"),
    "pairs": ("auc", "ap", "disease_auc"),
    "studies": ("auc",),
    "diseases": ("auc", "disease_ap"),
}


def variants() -> Iterator[tuple[str, Callable[[Training], Matrix]]]:
    ranker = Method("ranker").score
    yield "popularity", Method("popularity").score
    yield "recent", Method("recent").score
    yield "ranker", ranker
    yield "another seed", lambda data: ranker(replace(data, seed=1))
    yield "lift ordering", Method("ranker", {"ordering": "lift"}).score
    yield (
        "no PMIDs",
        lambda data: ranker(replace(data, evidence=data.evidence.assign(pmid=NO_PMID))),
    )
    for task in TASKS:
        yield f"without task {task}", partial(_without, {task})
    for group in GROUPS:
        yield f"without {group}", partial(_without, {group})
    yield "degrees alone", partial(_without, set(GROUPS))


def _without(parts: set[str], data: Training) -> Matrix:
    return fit(data, parts).scores


def main() -> None:
    folder = inner.datasets_folder(__doc__)
    splits = inner.hidden_splits(folder)
    splits["later"] = list(inner.later_splits(folder))
    rows: dict[str, dict[str, float]] = {}
    for name, score in variants():
        rows[name] = {}
        for kind, metrics in SHOWN.items():
            each = [inner.measured(score(inner.training(split)), split) for split in splits[kind]]
            means = pd.DataFrame(each).mean()
            rows[name] |= {f"{kind} {metric}": means[metric] for metric in metrics}
    print(inner.markdown(pd.DataFrame(rows).T.rename_axis("Model"), digits=4))


if __name__ == "__main__":
    with threadpool_limits(1):  # type: ignore[no-untyped-call]
        main()
