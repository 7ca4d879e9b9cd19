"""Every method's figures beside its rank, its leads, its cost and its published figures."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from mdaflow.evaluation.protocols import PROTOCOLS
from mdaflow.plan.papers import OWN_METHODS
from mdaflow.plan.settings import ALL_LABELS, BASELINE, BASELINES, HONEST
from mdaflow.report.labels import PAPERS
from mdaflow.report.results import RUN, Results, quoted_numbers, where

_FIGURE = [*RUN, "metric"]


def leaderboard(results: Results, baselines: Sequence[str] = BASELINES) -> pd.DataFrame:
    """The summary, with how each figure stands against each of `baselines`.

    `popularity` is that baseline's figure on the same splits, and `difference` is from it.
    """
    table = results.summary
    field = [name for name in _FIGURE if name != "method"]
    table = table.assign(rank=table.groupby(field)["value"].rank(method="min", ascending=False))
    names = {"low": "difference_low", "high": "difference_high", "baseline_value": BASELINE}
    paired = where(results.comparisons, baseline=BASELINE)[[*_FIGURE, "difference", *names]]
    paired = paired.rename(columns=names)
    table = table.merge(paired, how="left", on=_FIGURE)
    for baseline in baselines:
        honest = where(results.comparisons, baseline=baseline, similarities=HONEST)
        table = table.merge(
            honest[_FIGURE].assign(**{f"vs_{baseline}": _standings(honest)}), how="left"
        )
    costs = results.costs[["dataset", "protocol", "method", "design", "seconds", "megabytes"]]
    table = table.merge(costs, how="left")
    return table.assign(
        popularity=table.pop(BASELINE).mask(table["method"] == BASELINE, table["value"])
    )


def comparators(results: Results, published: pd.DataFrame) -> pd.DataFrame:
    """Each published figure, the two papers' for their rivals too, beside ours."""
    keys = ["method", "dataset", "protocol", "metric"]
    rivals = where(quoted_numbers(), statistic="value", disease="")
    rivals = rivals[~rivals["method"].isin(list(chain(*OWN_METHODS.values())))]
    rivals = rivals.assign(source=rivals["paper"].map(PAPERS) + "'s paper, " + rivals["place"])
    columns = [*keys, "quoted", "source", "note"]
    table = pd.concat([published[columns], rivals[columns]]).drop_duplicates([*keys, "quoted"])
    for setting, name in [(ALL_LABELS, "all_labels"), (HONEST, "train_only")]:
        names = {"value": name, "low": f"{name}_low", "high": f"{name}_high"}
        ours = where(results.summary, similarities=setting)
        table = table.merge(ours[[*keys, *names]].rename(columns=names), how="left")
    table = table.merge(results.costs[[*keys[:3], "design"]], how="left")
    table = table.assign(source=table.pop("source"), note=table.pop("note"))
    return table.sort_values("method", kind="stable")


def _standings(paired: pd.DataFrame) -> list[str]:
    """Ahead or behind where the paired interval excludes zero."""
    words = np.select([paired["low"] > 0, paired["high"] < 0], ["ahead", "behind"], "level")
    runs = zip(*(paired[name] for name in ["dataset", "method", "metric", "protocol"]), strict=True)
    standing = dict(zip(runs, words.tolist(), strict=True))

    def claimed(run: tuple[str, ...], word: str) -> str:
        *figure, protocol = run
        stricter = PROTOCOLS[protocol].confirmed_by
        holds = all(standing.get((*figure, name)) == word for name in stricter)
        return word if holds or word == "level" else f"{word} in {protocol} only"

    return [claimed(run, word) for run, word in standing.items()]
