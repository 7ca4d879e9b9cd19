"""DMAPred's Tables 1 to 3: figures for each disease, and paired tests over diseases."""

import numpy as np
import pandas as pd
from scipy import stats

from mdaflow.plan.runs import HONEST, LEAKY
from mdaflow.report.results import Results, where

MEAN = "Mean over all diseases"
TEST_COLUMNS = [
    *("similarities", "method", "rival", "metric", "diseases", "difference"),
    *("t_test_p", "t_test_holm", "wilcoxon_p", "wilcoxon_holm", "quoted_p"),
]


def by_disease(results: Results, dataset: str, metric: str) -> pd.DataFrame:
    """Ours under cv5: a row a disease, case-folded, and a column a setting and method."""
    table = results.evaluation(dataset, "cv5", "diseases")
    table = table.assign(disease=[name.casefold() for name in table["disease"]])
    return table.pivot_table(metric, "disease", ["similarities", "method"], sort=False)


def featured(results: Results) -> list[str]:
    """The 15 diseases of the paper's tables."""
    rows = where(results.quoted, paper="dmapred", statistic="value")
    return [name for name in rows["disease"].unique() if name]


def disease_table(results: Results, dataset: str, metric: str) -> pd.DataFrame:
    """A column for each method and setting, then one for each of the paper's."""
    names = featured(results)
    ours = by_disease(results, dataset, metric).reindex([name.casefold() for name in names])
    means = where(results.summary, dataset=dataset, protocol="cv5", metric=metric)
    columns = {
        f"{method} ({setting})": [*ours[setting, method], mean]
        for setting, method, mean in means[["similarities", "method", "value"]].to_numpy()
    }
    quoted = where(results.quoted, dataset=dataset, statistic="value", metric=metric)
    for method, rows in where(quoted, paper="dmapred").groupby("method", sort=False):
        columns[f"{method} (quoted)"] = list(rows.set_index("disease")["quoted"][[*names, ""]])
    return pd.DataFrame({"disease": [*names, MEAN], **columns})


def significance(results: Results, dataset: str, method: str) -> pd.DataFrame:
    """Two-sided tests against every other method; Holm's correction is within a setting."""
    rows = []
    for metric in ("disease_auc", "disease_ap"):
        table = by_disease(results, dataset, metric)
        for setting in (HONEST, LEAKY):
            ours = under(table, setting)
            for rival in ours.columns.drop(method) if (setting, method) in table else []:
                named = {"similarities": setting, "method": method, "rival": rival}
                rows.append(named | {"metric": metric} | paired_tests(ours[method], ours[rival]))
    tests = pd.DataFrame(rows, columns=[name for name in TEST_COLUMNS if name != "quoted_p"])
    for test in ("t_test", "wilcoxon"):
        tests[f"{test}_holm"] = tests.groupby("similarities")[f"{test}_p"].transform(holm)
    quoted = where(results.quoted, dataset=dataset, method=method, statistic="p")
    quoted = quoted.rename(columns={"subject": "rival", "quoted": "quoted_p"})
    quoted = quoted[["method", "rival", "metric", "quoted_p"]]
    return tests.merge(quoted, how="outer").sort_values(["similarities", "metric"])[TEST_COLUMNS]


def under(table: pd.DataFrame, setting: str) -> pd.DataFrame:
    """`by_disease` for one setting. A method without an `all-labels` run stands as it is."""
    runs = table.columns.to_list()
    columns = {
        run[1]: table[run] for wanted in (HONEST, setting) for run in runs if run[0] == wanted
    }
    return pd.DataFrame(columns, table.index)


def paired_tests(ours: "pd.Series[float]", theirs: "pd.Series[float]") -> dict[str, float]:
    differences = (ours - theirs).dropna().to_numpy()
    testable = len(np.unique(differences.round(12))) > 1
    return {
        "diseases": len(differences),
        "difference": differences.mean(),
        "t_test_p": float(stats.ttest_1samp(differences, 0).pvalue) if testable else 1.0,
        "wilcoxon_p": float(stats.wilcoxon(differences).pvalue) if testable else 1.0,
    }


def holm(p_values: "pd.Series[float]") -> "pd.Series[float]":
    ordered = p_values.sort_values()
    adjusted = (ordered * np.arange(len(ordered), 0, -1)).cummax().clip(upper=1)
    return adjusted.reindex(p_values.index)
