"""The fast solver against Algorithm 1, and against a bound that no solver can beat."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mdaflow.contract.training import training_from
from mdaflow.errors import ConvergenceWarning
from mdaflow.methods._decomposed import cleaned
from mdaflow.solvers import decomposition
from mdaflow.solvers.algorithm1 import algorithm1
from mdaflow.solvers.decomposition import decompose
from toy import toy_dataset

pytestmark = pytest.mark.filterwarnings("error")
TOY = toy_dataset()


def objective(pairs, representation, phi):
    outliers = pairs - pairs @ representation
    return np.linalg.norm(representation, "nuc") + phi * np.linalg.norm(outliers, axis=0).sum()


def pairs_of(seed=0, mirnas=48, diseases=30):
    return toy_dataset(seed, mirnas, diseases).known.astype(float)


@given(
    st.integers(0, 99),
    st.sampled_from([(30, 12), (12, 30)]),
    st.sampled_from([0.05, 0.1, 0.3, 0.6, 5]),
)
def test_its_objective_is_no_worse_than_algorithm_1s(seed, shape, phi):
    pairs = pairs_of(seed, *shape)
    fast = objective(pairs, decompose(pairs, phi)[0].product(), phi)
    assert fast <= objective(pairs, algorithm1(pairs, phi), phi) * (1 + 2e-4)


def test_algorithm_1_comes_near_the_optimum():
    pairs = pairs_of()
    fast = objective(pairs, decompose(pairs, 0.3)[0].product(), 0.3)
    assert objective(pairs, algorithm1(pairs, 0.3), 0.3) == pytest.approx(fast, rel=0.01)


@pytest.mark.parametrize(("precision", "gap"), [(np.float64, 1e-3), (np.float32, 0.05)])
def test_following_a_subspace_closes_the_duality_gap(precision, gap):
    """Any L with |A'L|_2 <= 1 and columns no longer than phi bounds the optimum by <L, A>."""
    pairs, phi = pairs_of(1, 200, 160), 0.03
    factors, state = decompose(pairs.astype(precision), phi)
    assert 0 < 2 * state["followed"].shape[1] < np.linalg.matrix_rank(pairs)
    outliers = pairs - pairs @ factors.product()
    dual = phi * outliers / np.linalg.norm(outliers, axis=0)
    bound = np.vdot(dual, pairs) / max(np.linalg.norm(pairs.T @ dual, 2), 1)
    assert bound <= objective(pairs, factors.product(), phi) <= bound * (1 + gap)


def test_a_large_phi_leaves_no_outliers_and_a_small_one_nothing_else():
    data = training_from(TOY.evidence, TOY.side, precision=np.float64)
    assert cleaned(data, phi=100) == pytest.approx(data.pairs, abs=1e-3)
    assert not cleaned(data, phi=1e-3).any()


@pytest.mark.parametrize("share", [0.3, 0.99])
def test_a_warm_start_ends_where_a_cold_one_does(share):
    pairs = pairs_of(1, 200, 160)
    fewer = pairs * (np.random.default_rng(0).random(pairs.shape) < share)
    warm, _ = decompose(pairs, 0.03, decompose(fewer, 0.03)[1])
    assert warm.product() == pytest.approx(decompose(pairs, 0.03)[0].product(), abs=1e-3)


@pytest.mark.parametrize("solver", ["fast", "printed"])
def test_empty_rows_and_columns_stay_exactly_empty(solver):
    data = training_from(TOY.evidence.query("mirna != 5 and disease != 7"), TOY.side)
    kept = cleaned(data, 0.3, solver)
    assert kept.any() and not kept[5].any() and not kept[:, 7].any()


def test_it_says_when_it_has_not_converged(monkeypatch):
    monkeypatch.setattr(decomposition, "MOST_STEPS", 2)
    with pytest.warns(ConvergenceWarning, match="decomposition .* 2 steps"):
        decompose(pairs_of(), 0.3)


def test_algorithm_1_survives_an_svd_that_does_not_converge(monkeypatch):
    def fail(_):
        raise np.linalg.LinAlgError

    expected = algorithm1(pairs_of(), 0.3)
    monkeypatch.setattr(np.linalg, "svd", fail)
    assert np.allclose(algorithm1(pairs_of(), 0.3), expected, atol=1e-6)
