import numpy as np
import pandas as pd
import pytest
from scipy import stats

from sa_iqa.evaluation import metrics


@pytest.mark.parametrize("size", [7, 200_000])
@pytest.mark.parametrize("dtype", [np.float16, np.float64])
def test_correlations_equal_scipys_with_ties_and_at_any_size(size, dtype):
    rng = np.random.default_rng(0)
    labels = rng.integers(1, 6, size).astype(dtype)
    scores = (labels + rng.normal(0, 1, size)).round(1).astype(dtype)
    exact = scores.astype(float), labels.astype(float)

    assert metrics.plcc(scores, labels) == pytest.approx(stats.pearsonr(*exact).statistic, abs=1e-10)
    assert metrics.srcc(scores, labels) == pytest.approx(stats.spearmanr(*exact).statistic, abs=1e-10)


def test_scores_that_barely_differ_still_correlate():
    assert metrics.plcc(3 + np.array([1, 2, 3]) * 1e-7, [1, 2, 3]) == pytest.approx(1)


@pytest.mark.parametrize("figure", [metrics.plcc, metrics.srcc, metrics.krcc, metrics.logistic_plcc])
def test_constant_scores_or_one_row_are_undefined_not_zero(figure):
    assert figure([3.0] * 6, [1, 2, 3, 4, 5, 5]) is None
    assert figure([3.0], [1.0]) is None


def test_the_logistic_fit_undoes_a_sigmoid():
    scores = np.linspace(-4, 4, 50)
    labels = 1 + 4 / (1 + np.exp(-3 * scores))

    assert metrics.plcc(scores, labels) < 0.95
    assert metrics.logistic_plcc(scores, labels) == pytest.approx(1, abs=1e-6)


def test_pairs_and_regret_within_groups_equal_a_case_worked_on_paper():
    # In a: 1 < 2 is reversed, and both are below 4. In b the scores tie. c has nothing to compare.
    labels, scores = np.array([1.0, 2, 4, 3, 5, 2]), np.array([2.0, 1, 3, 1, 1, 9])

    groups = metrics.within_groups(scores, labels, pd.Series(list("aaabbc")))

    assert groups.to_numpy().tolist() == [pytest.approx([3, 2, 0, 4 - 7 / 3, 3]), pytest.approx([1, 0.5, 1, 1, 2])]


def test_pair_accuracy_leaves_out_peoples_ties_and_halves_the_models():
    assert metrics.pair_accuracy([1, 1, 0, -1, 5], [1, 0, 1, 0, 0.5]) == 2.5 / 4


def test_the_ceiling_is_what_the_true_scores_reach():
    rng = np.random.default_rng(0)
    truth = rng.normal(3, 0.5, 20_000)
    votes = pd.DataFrame(truth[:, None] + rng.normal(0, 1, (20_000, 4)))

    ceiling = metrics.noise_ceiling(votes.mean(axis=1), votes.std(axis=1), votes.count(axis=1))

    assert ceiling == pytest.approx(stats.pearsonr(truth, votes.mean(axis=1)).statistic, abs=0.01)


def test_an_interval_by_group_is_not_narrowed_by_copies_within_groups():
    values = np.random.default_rng(0).normal(0, 1, 100).repeat(9)

    by_group = metrics.interval(lambda rows: values[rows].mean(), pd.Series(np.arange(100).repeat(9)))
    by_row = metrics.interval(lambda rows: values[rows].mean(), pd.Series([None] * 900))

    assert np.ptp(by_group) == pytest.approx(2 * 1.96 * values.std() / 10, rel=0.15)
    assert np.ptp(by_row) == pytest.approx(np.ptp(by_group) / 3, rel=0.2)
