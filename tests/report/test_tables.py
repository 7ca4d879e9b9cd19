from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mdaflow.plan.project import ROOT
from mdaflow.report.diseases import disease_table, holm, paired_tests, significance
from mdaflow.report.leaderboard import comparators, leaderboard
from mdaflow.report.reproduction import reproduction
from mdaflow.report.results import where
from mdaflow.report.unstated import unstated_parameters
from mdaflow.storage.tables import read_table

PUBLISHED = read_table(ROOT / "config/published.tsv")


def having(results, **tables):
    changed = copy(results)
    vars(changed).update(tables)
    return changed


def ours(results, setting, **run):
    return where(results.summary, similarities=setting, protocol="cv5", **run)["value"].item()


def verdict(results, quoted, cases=None, **claim):
    """Of one claim, with another number in the paper's place."""
    rows = results.quoted
    picked = where(rows, **claim).index[0]
    rows = rows.assign(quoted=rows["quoted"].mask(rows.index == picked, quoted))
    rivals = rows[rows["method"].isin(["pbmda", "gstrw"])]
    kept = pd.concat([rows.loc[[picked]], rivals])
    return reproduction(having(results, quoted=kept), cases or {})["verdict"].item()


@pytest.mark.parametrize(("metric", "wins"), [("disease_auc", 12), ("disease_ap", 11)])
def test_the_quoted_tables_agree_with_the_papers_text(results, metric, wins):
    quoted = where(results.quoted, paper="dmapred", metric=metric)
    table = where(quoted, statistic="value").pivot(index="disease", columns="method")["quoted"]
    assert table.shape == (16, 6)
    assert (table.drop("").idxmax(axis=1) == "dmapred").sum() == wins
    for lead in where(quoted, statistic="lead").itertuples():
        difference = table["dmapred"][""] - table[lead.subject][""]
        assert (difference == pytest.approx(lead.quoted)) == (not lead.note)


def test_the_leaderboard_keeps_every_figure_and_marks_samples(results):
    board = leaderboard(results)
    pd.testing.assert_frame_equal(board[results.summary.columns], results.summary)
    aucs = where(board, dataset="hmdd20-mesh", metric="auc", similarities="train-only")
    assert list(aucs.sort_values("rank")["method"]) == ["dmapred", "popularity", "pbmda"]
    assert where(board, protocol="global-loocv")["design"].str.startswith("15 of").all()
    assert where(board, similarities="all-labels")["vs_popularity"].isna().all()


@pytest.mark.parametrize(
    ("lows", "claimed"),
    [
        ({"twin-cv5": 0.01, "study-cv5": 0.01}, "ahead"),
        ({"twin-cv5": 0.01, "study-cv5": -0.01}, "ahead in cv5 only"),
        ({"twin-cv5": 0.01}, "ahead in cv5 only"),
    ],
)
def test_a_lead_in_cv5_must_hold_in_both_stricter_protocols(results, lows, claimed):
    run = {"dataset": "hmdd32", "protocol": "cv5", "method": "mdscmf", "metric": "auc"}
    paired = where(results.comparisons, **run)
    stricter = [paired.assign(protocol=name, low=low) for name, low in lows.items()]
    board = leaderboard(having(results, comparisons=pd.concat([paired, *stricter])))
    assert where(board, **run, similarities="train-only")["vs_popularity"].item() == claimed


@pytest.mark.parametrize(
    ("setting", "offset", "expected"),
    [
        ("train-only", 0.009, "reproduced"),
        ("train-only", 0.011, "not reproduced: ours is higher with all labels"),
        ("all-labels", 0.011, "not reproduced"),
        ("train-only", -0.011, "not reproduced: ours is higher"),
        ("all-labels", -0.009, "reproduced only with all labels"),
    ],
)
def test_an_auc_is_reproduced_within_a_hundredth(results, setting, offset, expected):
    quoted = ours(results, setting, method="mdscmf", metric="auc") + offset
    assert verdict(results, quoted, paper="mdscmf", place="Fig. 1") == expected


@pytest.mark.parametrize(
    ("offset", "expected"), [(0.019, "reproduced only with all labels"), (0.021, "not reproduced")]
)
def test_average_precision_is_reproduced_within_two_hundredths(results, offset, expected):
    quoted = ours(results, "all-labels", method="dmapred", metric="disease_ap") + offset
    assert verdict(results, quoted, paper="dmapred", place="Table 2") == expected


@pytest.mark.parametrize(
    ("theta", "expected"), [(4, "reproduced"), (1, "not reproduced"), (2, "not run")]
)
def test_a_parameter_is_judged_by_its_sweep(results, theta, expected):
    assert verdict(results, theta, subject="theta") == expected


def test_significance_counts_only_with_the_method_ahead(results):
    claim = {"statistic": "p", "subject": "pbmda"}
    assert verdict(results, 0.001, **claim) == "reproduced"
    assert verdict(results, 0.001, statistic="p", subject="gstrw") == "not run"
    swapped = results.summary.replace({"dmapred": "pbmda", "pbmda": "dmapred"})
    assert verdict(having(results, summary=swapped), 0.001, **claim) == "not reproduced"


def test_the_reproduction_table_has_each_claim_and_reads_the_case_studies(results, cases):
    table = reproduction(results, cases)
    assert len(table) == results.quoted["method"].isin(["mdscmf", "scmf", "dmapred"]).sum()
    studies = table[(table["paper"] == "mdscmf") & table["place"].str.startswith("Table")]
    assert list(studies["verdict"]) == ["reproduced", "inconclusive", "not checked"]
    assert where(table, paper="mdscmf", place="Fig. 2")["sampled"].item()
    synthetic = reproduction(replace(results, synthetic=True), cases)
    assert set(synthetic["verdict"]) == {"no verdict: synthetic data"}


def test_the_disease_table_finds_a_name_in_any_case(results):
    table = disease_table(results, "hmdd20-mesh", "disease_auc").set_index("disease")
    saved = results.evaluation("hmdd20-mesh", "cv5", "diseases")
    row = where(saved, method="dmapred", similarities="all-labels", disease="breast neoplasms")
    assert table["dmapred (all-labels)"]["Breast Neoplasms"] == row["disease_auc"].item()
    assert table["dmapred (quoted)"].iloc[[0, -1]].tolist() == [0.966, 0.927]


def test_the_tests_are_paired_over_diseases(results):
    table = significance(results, "hmdd20-mesh", "dmapred")
    saved = where(results.evaluation("hmdd20-mesh", "cv5", "diseases"), similarities="train-only")
    pair = [where(saved, method=method)["disease_auc"] for method in ("dmapred", "pbmda")]
    row = where(table, similarities="train-only", rival="pbmda", metric="disease_auc").iloc[0]
    assert row["t_test_p"] == pytest.approx(stats.ttest_rel(*pair).pvalue)
    assert row["wilcoxon_p"] == pytest.approx(stats.wilcoxon(*pair).pvalue)
    assert row["quoted_p"] == 2.3143e-6
    assert paired_tests(pair[0], pair[0])["t_test_p"] == 1


def test_holm_steps_down():
    adjusted = holm(pd.Series([0.01, 0.04, 0.03, 0.005, 0.9]))
    np.testing.assert_allclose(adjusted, [0.04, 0.09, 0.09, 0.025, 0.9])


def test_unstated_parameters_come_from_other_seeds_and_change_from_the_default(results):
    table = where(unstated_parameters(results), similarities="train-only", metric="auc")
    assert set(table["sweep"]) == {"mdscmf-unstated"}
    changes = table.set_index(["parameter", "level"])["change"]
    assert changes["neighbours", "36"] == changes["rescale", "true"] == 0
    assert changes["neighbours", "10"] == pytest.approx(-0.02)


def test_comparators_stand_beside_their_published_figures(results):
    table = where(comparators(results, PUBLISHED), dataset="hmdd20-mesh", metric="disease_auc")
    row = where(table, method="pbmda").iloc[0]
    assert row["quoted"] == 0.834
    assert row["all_labels"] == ours(results, "all-labels", method="pbmda", metric="disease_auc")
    assert where(table, method="gstrw")["train_only"].isna().all()


def test_every_table_survives_a_run_that_measured_nothing(no_results):
    assert leaderboard(no_results).empty
    assert unstated_parameters(no_results).empty
    assert set(reproduction(no_results, {})["verdict"]) == {"not run"}
    assert comparators(no_results, PUBLISHED)["train_only"].isna().all()
    assert disease_table(no_results, "hmdd20-mesh", "disease_ap").shape == (16, 7)
    assert significance(no_results, "hmdd20-mesh", "dmapred")["t_test_p"].isna().all()
