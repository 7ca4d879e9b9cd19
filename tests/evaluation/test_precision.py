import numpy as np
import pandas as pd
import pytest

from mdaflow.evaluation.metrics import Measures, resample_diseases
from mdaflow.evaluation.ranks import rank_tests

rng = np.random.default_rng(0)
SCORES = rng.random((60, 400))
TRAINED = (rng.random(SCORES.shape) < 0.1) & (np.arange(400) > 20)
TEST = (rng.random(SCORES.shape) < 0.4 * SCORES) & ~TRAINED & (rng.random(400) < 0.4)
STUDIED = TRAINED.any(axis=0)
MEASURES = Measures.of(rank_tests(SCORES, TEST, ~TRAINED & ~TEST, STUDIED))
TOPS = np.argsort(np.where(TRAINED, np.inf, -SCORES), axis=0)[:10]
BY_DISEASE = np.take_along_axis(TEST, TOPS, 0).mean(axis=0)[STUDIED]


def test_it_is_the_mean_over_every_disease_with_a_training_pair():
    assert MEASURES.values()["precision_10"] == pytest.approx(BY_DISEASE.mean())


def test_its_spread_is_that_of_resampling_those_diseases():
    drawn = MEASURES.bootstrap(resample_diseases(np.nonzero(TEST)[1], 0))["precision_10"]
    assert drawn.std() == pytest.approx(pd.Series(BY_DISEASE).sem(), rel=0.1)
