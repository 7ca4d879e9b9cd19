"""Each rule of a verdict, held to a case that passes, one that fails and one it cannot tell."""

from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mdaflow.data.dataset import Dataset
from mdaflow.data.side import side_for
from mdaflow.report import verdicts
from mdaflow.report.paper_lists import PrintedList, printed_list
from mdaflow.report.reproduction import reproduction
from mdaflow.report.results import where
from tiny import tiny_references


def judged(paper, quoted=None, **claim):
    """The row of one claim, perhaps with another number in the paper's place."""
    rows = paper.quoted
    picked = where(rows, **claim).iloc[:1]
    picked = picked if quoted is None else picked.assign(quoted=quoted)
    changed = copy(paper)
    others = rows[~rows["method"].isin(["mdscmf", "scmf", "dmapred"])]
    vars(changed).update(quoted=pd.concat([picked, others]))
    return reproduction(changed, {}).iloc[0]


@pytest.mark.parametrize(
    ("setting", "offset", "expected"),
    [
        ("train_only", 0.006, "reproduced"),
        ("train_only", 0.009, "inconclusive: too few repeats"),
        ("train_only", 0.014, "not reproduced: ours is higher with all labels"),
        ("train_only", -0.014, "not reproduced: ours is higher"),
        ("all_labels", -0.006, "reproduced only with all labels"),
        ("all_labels", 0.011, "not reproduced without a leak"),
        ("all_labels", 0.02, "not reproduced: it lies between two leaks"),
        ("cleaned_first", 0.002, "reproduced only when cleaned first"),
        ("cleaned_first", 0.02, "not reproduced"),
    ],
)
def test_an_auc_is_reproduced_within_a_hundredth(papers, setting, offset, expected):
    quoted = judged(papers["mdscmf"], place="Fig. 1")[setting] + offset
    assert judged(papers["mdscmf"], quoted, place="Fig. 1")["verdict"] == expected


@pytest.mark.parametrize(("found", "holds"), [(0.419, True), (0.421, False), (0.379, False)])
def test_average_precision_is_reproduced_within_two_hundredths(found, holds):
    assert verdicts.of_figure(found, 0.4, "disease_ap", 0, "").holds is holds


@pytest.mark.parametrize(
    ("widths", "expected"),
    [(0, "inconclusive: a sample"), (-0.9, "inconclusive: a sample"), (-1.2, "not reproduced")],
)
def test_a_sample_decides_only_what_lies_far_outside_its_interval(papers, widths, expected):
    row = judged(papers["mdscmf"], place="Fig. 2")
    quoted = row["train_only"] + widths * (row["high"] - row["low"])
    assert row["sampled"]
    assert judged(papers["mdscmf"], quoted, place="Fig. 2")["verdict"].startswith(expected)


@pytest.mark.parametrize(
    ("theta", "expected"), [(4, "reproduced"), (1, "not reproduced"), (2, "not run")]
)
def test_a_parameter_is_judged_by_its_sweep(papers, theta, expected):
    assert judged(papers["mdscmf"], theta, subject="theta")["verdict"] == expected


@pytest.mark.parametrize(
    ("behind", "low", "holds"),
    [
        ([0, 0.002, 0.02], [0, 0.001, 0.01], True),
        ([0.008, 0, 0.02], [0.004, 0, 0.01], False),
        ([0.003, 0, 0.02], [0.002, 0, 0.01], None),
        ([0.008, 0, 0.02], [-0.001, 0, 0.01], None),
        ([0, 0.002, 0.004], [0, 0.001, 0.002], None),
        ([0, 0.002, 0.02], [0, -0.001, 0.01], None),
    ],
    ids=["best", "beaten", "barely beaten", "unsurely beaten", "all alike", "tied"],
)
def test_a_flat_sweep_cannot_tell(behind, low, holds):
    profile = pd.DataFrame({"behind": behind, "behind_low": low}, ["theirs", "a", "b"])
    assert verdicts.of_best(profile, "theirs").holds is holds


@pytest.mark.parametrize(
    ("found", "every", "holds"), [(10, True, True), (9, False, False), (15, False, None)]
)
def test_wins_count_only_against_every_rival(found, every, holds):
    assert verdicts.of_wins(found, 10, every_rival_ran=every).holds is holds


@pytest.mark.parametrize(
    ("p_value", "lead", "holds"), [(0.04, 0.1, True), (0.06, 0.1, False), (0.001, -0.1, False)]
)
def test_significance_counts_only_with_the_method_ahead(p_value, lead, holds):
    assert verdicts.of_test(p_value, lead).holds is holds


def test_the_t_test_is_over_the_papers_diseases_with_all_beside_it(papers, results):
    row = judged(papers["dmapred"], statistic="p", subject="pbmda")
    saved = where(results.table("evaluation/hmdd20-mesh/cv5/diseases"), similarities="train-only")
    saved = saved[~saved["disease"].str.startswith("Disease")]
    pair = [where(saved, method=method)["disease_auc"] for method in ("dmapred", "pbmda")]
    assert row["train_only"] == pytest.approx(stats.ttest_rel(*pair).pvalue, rel=1e-3)
    assert row["verdict"] == "reproduced"
    assert "paper's 5 diseases" in row["note"]
    assert "Over all 30" in row["note"]
    assert judged(papers["dmapred"], statistic="p", subject="gstrw")["verdict"] == "not run"


def test_a_lead_is_like_for_like_and_on_shared_splits(papers, results):
    row, run = judged(papers["mdscmf"], statistic="lead"), {"protocol": "cv5", "metric": "auc"}
    aucs = where(results.summary, dataset="hmdd32", **run).groupby("method")["value"].first()
    assert row["printed"] == pytest.approx(aucs["mdscmf-printed"] - aucs["scmf-printed"], abs=1e-5)
    comparison = papers["mdscmf"].comparisons["cv5"]
    outcome = comparison.outcomes["mdscmf"]
    first = outcome.rows["train-only"].query("split < 5")
    beaten = 1 - (first["above"] + first["tied"] / 2) / first["candidates"]
    expected = beaten.groupby(first["split"]).mean().mean() - aucs["scmf"]
    assert row["train_only"] == pytest.approx(expected, abs=1e-6)
    without = {name: each for name, each in comparison.outcomes.items() if name != "scmf-printed"}
    paper = replace(papers["mdscmf"], comparisons={"cv5": replace(comparison, outcomes=without)})
    assert pd.isna(judged(paper, statistic="lead")["printed"])


def test_a_verdict_names_the_departures_that_bear_on_it(papers):
    assert (
        "delta is 0, not the paper's 1" in judged(papers["dmapred"], place="Table 1")["departures"]
    )
    assert "eta is" not in judged(papers["dmapred"], place="Table 1")["departures"]
    departures = judged(papers["mdscmf"], place="Fig. 1")["departures"]
    assert departures == "Wang's similarity replaces MISIM"


@pytest.mark.parametrize(
    ("shared", "confirmed", "partial", "expected"),
    [
        (0.9, 29, True, "reproduced"),
        (0.1, 30, True, "not reproduced: another list"),
        (0.9, 20, False, "not reproduced"),
        (0.9, 20, True, "inconclusive: partial databases"),
        (0.6, 29, True, "inconclusive: the lists partly agree"),
        (None, 30, True, "inconclusive: the paper's list is not at hand"),
        (0.9, None, True, "not checked"),
    ],
)
def test_a_case_study_is_judged_by_its_list(shared, confirmed, partial, expected):
    assert verdicts.of_case(shared, confirmed, 29, partial=partial) == expected


@pytest.mark.parametrize(("partial", "second"), [(True, "inconclusive"), (False, "not reproduced")])
def test_the_table_has_each_claim_and_reads_the_case_studies(papers, cases, partial, second):
    studies = cases["case_studies"].assign(partial=partial, note="Nothing is partial here.")
    table = reproduction(papers["mdscmf"], cases | {"case_studies": studies})
    assert len(table) == papers["mdscmf"].quoted["method"].isin(["mdscmf", "scmf"]).sum()
    rows = table[table["place"].str.startswith("Table")]
    assert list(rows["verdict"].str.partition(":")[0]) == ["reproduced", second, "not reproduced"]
    assert "3 of the paper's 30" in rows["note"].iloc[2]


def test_other_data_gives_no_verdict(papers):
    paper = papers["mdscmf"]
    for change, verdict in [
        ({"synthetic": True}, "no verdict: synthetic data"),
        ({"dataset": "own"}, "inconclusive: another data set"),
        ({"comparisons": {}}, "not run"),
    ]:
        assert judged(replace(paper, **change), place="Fig. 1")["verdict"] == verdict


def test_a_papers_list_is_looked_up_without_locus_suffixes(tmp_path):
    references = tiny_references(tmp_path)
    mirnas = ("hsa-let-7b", "hsa-mir-16-1", "hsa-mir-200a", "hsa-mir-203a", "hsa-mir-21")
    side = side_for(mirnas, ("Lung Neoplasms",), references)
    dataset = Dataset("own", side, pd.DataFrame({"mirna": [1], "disease": [0]}))
    printed = PrintedList(["hsa-mir-16", "hsa-mir-21"], "lung neoplasms", references)
    assert printed.known(dataset) == 1
    assert printed.overlap(dataset, np.array([[5.0, 9, 1, 2, 4]]).T) == 1
    assert printed.overlap(dataset, np.array([[5.0, 9, 6, 2, 4]]).T) == 0
    assert np.isnan(replace(printed, disease="Leukemia").known(dataset))
    cases = ("Colonic Neoplasms", "breast neoplasms", "Prostatic Neoplasms")
    assert [len(printed_list("mdscmf", disease)) for disease in cases] == [30, 30, 0]
