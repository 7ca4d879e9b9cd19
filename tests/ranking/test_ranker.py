"""The ranker as a whole, on data with planted structure."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from benchmarks.ranker_checks import ALLOWED_GAIN, shuffle_check, shuffled
from mdaflow.contract.method import Method
from mdaflow.contract.training import training_from
from mdaflow.data.build import build_dataset
from mdaflow.data.references import References
from mdaflow.evaluation.metrics import measure
from mdaflow.evaluation.protocols import Design, cv5, local_loocv
from mdaflow.evaluation.ranks import rank_tests
from mdaflow.methods.ranking.explain import (
    MIRNA_RELATIONS,
    NO_REASON,
    RELATIONS,
    reasons,
    sentences,
)
from mdaflow.methods.ranking.features import GROUPS
from mdaflow.methods.ranking.model import fit
from mdaflow.methods.ranking.tasks import TASKS, examples_of
from toy import toy_dataset

TOY = toy_dataset(mirnas=60, diseases=45)
SPLIT = next(cv5(TOY, Design()))
DATA = training_from(SPLIT.evidence, TOY.side)


@cache
def fitted():
    return fit(DATA)


def measured(scores, split):
    return measure(rank_tests(scores, split.test, split.candidates))


def evidence_of(known, pmid=0):
    mirna, disease = np.nonzero(known)
    return pd.DataFrame({"mirna": mirna, "disease": disease, "pmid": pmid})


def test_scores_depend_on_the_seed_and_not_on_the_order_of_rows():
    reordered = training_from(SPLIT.evidence[::-1], TOY.side)
    assert np.array_equal(fit(reordered).scores, fitted().scores)
    assert not np.array_equal(fit(replace(DATA, seed=1)).scores, fitted().scores)


@pytest.mark.parametrize("pmid", [0, 123, [0, 123]])
def test_it_beats_popularity_without_useful_pmids(pmid):
    evidence = SPLIT.evidence.assign(pmid=np.resize(pmid, len(SPLIT.evidence)))
    data = training_from(evidence, TOY.side)
    baseline = measured(Method("popularity").score(data), SPLIT)["auc"]
    assert measured(fit(data).scores, SPLIT)["auc"] > baseline + 0.1


def test_a_disease_with_no_pair_borrows_from_its_mesh_relatives():
    split = next(local_loocv(TOY, Design(diseases_per_fit=6)))
    data = training_from(split.evidence, TOY.side)
    whole, degrees = (measured(fit(data, without).scores, split) for without in ((), GROUPS))
    assert whole["disease_auc"] > degrees["disease_auc"] + 0.1


def test_a_mirna_with_no_pair_borrows_from_its_relatives():
    scores = fit(training_from(TOY.evidence.query("mirna > 0"), TOY.side)).scores[0]
    own_group = np.arange(len(scores)) % 3 == 0
    assert scores[own_group].mean() > scores[~own_group].mean() + 0.3


def test_it_learns_that_rising_mirnas_are_reported_next():
    """Ten miRNAs at a time are in fashion, and all of them end with the same degree."""
    rng = np.random.default_rng(0)
    known = rng.permuted(np.tile(np.arange(45) < 12, (60, 1)), axis=1)
    evidence = evidence_of(known)
    evidence["pmid"] = (evidence["mirna"] + rng.uniform(1, 21, len(evidence))) * 1000 // 1
    data = training_from(evidence.astype(int), TOY.side)
    scores = np.where(known, np.nan, fit(data, {"gaps"}).scores)
    assert np.nanmean(scores[-10:]) > np.nanmean(scores[:10]) + 1


@pytest.mark.parametrize("axis", [0, 1])
def test_an_empty_line_does_not_betray_a_hidden_pair(axis):
    """Half of the lines hold one pair, so that any split leaves many empty, each hiding one."""
    rng = np.random.default_rng(0)
    known = rng.random((120, 120)) < 0.1
    known[:60] = np.eye(120, dtype=bool)[rng.integers(120, size=60)]
    known[:3] = False
    side = toy_dataset(mirnas=120, diseases=120, groups=1).side
    model = fit(training_from(evidence_of(known.T if axis else known), side))
    scores = model.scores
    rates = np.where(known, np.nan, np.exp(scores.T if axis else scores))
    assert np.nanmean(rates[:3]) < np.nanmean(rates[3:60])
    # The first trait of each side is log(degree + 0.5): no example comes from an empty line.
    degree = axis * model.features.traits[0].shape[1]
    for task in ("gaps", "later"):
        table = examples_of(TASKS[task], model.features, rng).table
        assert table[:, degree].min() == pytest.approx(np.log(1.5))


@pytest.mark.parametrize("axis", ["mirna", "disease"])
def test_a_users_matrix_is_used_and_credited(axis):
    """Pairs of miRNAs, or of diseases, share a profile that only the user's matrix knows of."""
    rng = np.random.default_rng(0)
    kin = rng.permutation(60) // 2
    known = (rng.random((30, 60)) < 0.1)[kin]
    side = toy_dataset(mirnas=60, diseases=60, groups=1).side
    dataset = replace(TOY, side=side, evidence=evidence_of(known if axis == "mirna" else known.T))
    split = next(cv5(dataset, Design()))
    matrix = 5 + 3.0 * np.equal.outer(kin, kin)
    informed = replace(side, **{f"extra_{axis}_similarities": (matrix,)})
    blind = {"disease-profile", "factors"}
    before, after = (fit(training_from(split.evidence, s), blind) for s in (side, informed))
    assert measured(after.scores, split)["auc"] > measured(before.scores, split)["auc"] + 0.2
    given = reasons(after.explain(), split.evidence, *np.nonzero(split.test))
    assert given.drop_duplicates("cell")["relation"].mode()[0] == f"{axis}-extra"


def test_every_group_can_be_left_out_by_the_parameter():
    choices = Method("ranker").declared.parameters["without"]["enum"]
    assert choices == ["nothing", *GROUPS]
    cell = np.array([0]), np.array([0])
    width = fitted().features.table(*cell).shape[1]
    for group in GROUPS:
        features = fit(DATA, {group, "gaps", "later"}).features
        assert features.table(*cell).shape[1] < width
    assert not np.array_equal(Method("ranker", {"without": "mesh"}).score(DATA), fitted().scores)


def test_the_lift_ordering_is_the_explanations():
    assert np.array_equal(
        Method("ranker", {"ordering": "lift"}).score(DATA), fitted().explain().lift
    )


def test_each_reason_names_a_known_pair_that_the_relation_links():
    found = fitted().explain()
    mirna, disease = np.nonzero(DATA.pairs == 0)
    given = reasons(found, DATA.evidence, mirna, disease)
    assert given["relation"].nunique() >= 3
    assert DATA.pairs[given["mirna"], given["disease"]].all()
    kernels = {vote.relation: vote.kernel for vote in fitted().features.votes}
    for relation, rows in given.groupby("relation"):
        own, side = (mirna, "mirna") if relation in MIRNA_RELATIONS else (disease, "disease")
        assert (kernels[relation][own[rows["cell"]], rows[side]] > 0).all()
    assert (np.diff(found.gain, axis=0) <= 0).all()


def test_a_relation_that_the_model_lacks_is_never_a_reason():
    mesh = list(RELATIONS).index("mesh")
    assert mesh in fitted().explain().relation
    assert mesh not in fit(DATA, {"mesh"}).explain().relation


def test_sentences_cite_the_witness_and_its_newest_studies():
    rows = [(1, 0, pmid) for pmid in (11, 12, 13, 14)] + [(0, 1, 0)]
    evidence = pd.DataFrame(rows, columns=["mirna", "disease", "pmid"])
    found = fit(training_from(evidence, toy_dataset(mirnas=2, diseases=2).side)).explain()
    # So few pairs teach nothing, and the scores are popularity's.
    assert (found.relation == NO_REASON).all()
    found.relation[0, 0, 0], found.witness[0, 0, 0] = list(RELATIONS).index("twin"), 1
    assert sentences(found, evidence, ["a", "b"], ["X", "Y"], [0, 1], [0, 1]) == [
        [
            "its twin locus b is linked to this disease (PMID 14, 13, 12 and 1 more)",
            "known in 1 disease",
        ],
        ["known in 1 disease"],
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (40, 1), (12, 12)])
def test_a_full_grid_is_explained(shape):
    side = toy_dataset(mirnas=shape[0], diseases=shape[1], groups=1).side
    found = fit(training_from(evidence_of(np.ones(shape)), side)).explain()
    assert np.isfinite([found.scores, found.lift, found.ratio]).all()


def test_the_shuffle_keeps_degrees_and_moves_pairs():
    other = shuffled(TOY.known, np.random.default_rng(0))
    assert all(np.array_equal(other.sum(axis), TOY.known.sum(axis)) for axis in (0, 1))
    assert (other & TOY.known).sum() < TOY.known.sum() / 3


@pytest.mark.system
def test_shuffled_real_pairs_give_nothing_beyond_degrees(real_data):
    hmdd32, _ = build_dataset("hmdd32", References(real_data.joinpath))
    fold = replace(hmdd32, evidence=next(cv5(hmdd32, Design(seed=1000))).evidence)
    assert shuffle_check(fold, seed=0)["gain"] <= ALLOWED_GAIN
