"""The ranker's shuffle check, its calibration on later pairs and its cost, on inner splits."""

import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import ranker_inner as inner
from mdaflow.arrays import Mask
from mdaflow.data.dataset import Dataset
from mdaflow.evaluation.protocols import Design, cv5
from mdaflow.methods.ranking.attribution import popularity_of
from mdaflow.methods.ranking.explain import NO_REASON
from mdaflow.methods.ranking.features import GROUPS
from mdaflow.methods.ranking.model import fit
from mdaflow.readers.pmids import NO_PMID

SHUFFLES = 3
ALLOWED_GAIN = 0.005
FOLD_EDGES = (0, 0.8, 1.2, 1.5, 2, 3, np.inf)
TOP = 10


def shuffled(known: Mask, rng: np.random.Generator) -> Mask:
    """Other pairs with the same degrees, by the Curveball trades of Strona et al. 2014."""
    pairs = known.copy()
    for first, second in rng.integers(len(pairs), size=(200 * len(pairs), 2)):
        traded = np.flatnonzero(pairs[first] != pairs[second])
        dealt = rng.permutation(pairs[first, traded])
        pairs[first, traded], pairs[second, traded] = dealt, ~dealt
    return pairs


def shuffle_check(dataset: Dataset, seed: int) -> dict[str, float]:
    """Nothing but the degrees survives the shuffle, so any other gain would be a leak."""
    mirna, disease = np.nonzero(shuffled(dataset.known, np.random.default_rng(seed)))
    evidence = pd.DataFrame({"mirna": mirna, "disease": disease, "pmid": NO_PMID})
    split = next(cv5(replace(dataset, evidence=evidence), Design(seed=seed)))
    whole, degrees = (
        inner.measured(fit(inner.training(split), without).scores, split)["auc"]
        for without in ((), GROUPS)
    )
    return {"ranker": whole, "degrees alone": degrees, "gain": whole - degrees}


def later_tables(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """What became of each band of `fold`, and of each split's best-scored candidates."""
    cells, tops = [], {}
    for split in inner.later_splits(folder):
        data = inner.training(split)
        found = fit(data).explain()
        studied = np.outer(data.pairs.any(axis=1), data.pairs.any(axis=0))
        ranked = (split.test | split.candidates) & studied
        chance = popularity_of(split.test.astype(float), ranked)
        columns = {"fold": found.ratio, "found": split.test, "chance": chance}
        cells.append(pd.DataFrame({name: grid[ranked] for name, grid in columns.items()}))
        best = np.argsort(-found.scores[ranked])[:1000]
        lists = np.argsort(-np.where(ranked, found.scores, -np.inf), axis=0)[:TOP]
        reasoned = np.take_along_axis(found.relation[0] != NO_REASON, lists, 0)
        tops[f"{split.dataset.name} to {split.evidence['pmid'].max() / 1e6:.1f}M"] = {
            "best 1,000 reported later": split.test[ranked][best].mean(),
            f"top {TOP} with a reason": reasoned[:, ranked.any(axis=0)].mean(),
        }
    table = pd.concat(cells, ignore_index=True)
    table["stated"] = table["fold"] * table["chance"]
    sums = table.groupby(pd.cut(table["fold"], FOLD_EDGES)).sum()
    folds = sums[["stated", "found"]].div(sums["chance"], axis=0).assign(pairs=sums["found"])
    return folds, pd.DataFrame(tops).T.rename_axis("Training")


def main() -> None:
    folder = inner.datasets_folder(__doc__)
    fold = inner.one_fold(folder)
    start = time.process_time()
    fitted = fit(inner.training(next(cv5(fold, Design()))))
    print(f"{fitted.scores.shape} scores in {time.process_time() - start:.1f} s\n")
    folds, tops = later_tables(folder)
    print(inner.markdown(folds, digits=2), inner.markdown(tops, digits=4), sep="\n")
    shuffles = pd.DataFrame([shuffle_check(fold, seed) for seed in range(SHUFFLES)])
    print(inner.markdown(shuffles.rename_axis("Shuffle"), digits=4))
    if shuffles["gain"].max() > ALLOWED_GAIN:
        raise SystemExit(f"The ranker gains more than {ALLOWED_GAIN} AUC on shuffled pairs.")


if __name__ == "__main__":
    with threadpool_limits(1):  # type: ignore[no-untyped-call]
        main()
