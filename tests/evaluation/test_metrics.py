import numpy as np
import pandas as pd
import pytest
from helpers import run, write_table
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


def grouped(rng, count, size):
    """Standard normal values, of whose variance half is their group's."""
    return (rng.normal(size=count).repeat(size) + rng.normal(size=count * size)) / 2**0.5


def test_intervals_cover_the_true_value_at_the_fewest_groups():
    rng, count = np.random.default_rng(0), metrics.FEWEST_GROUPS
    groups = pd.Series(np.arange(count).repeat(4))

    def covered():
        labels = grouped(rng, count, 4)
        scores = 0.8 * labels + 0.6 * grouped(rng, count, 4)
        low, high = metrics.interval(lambda i: metrics.plcc(scores[i], labels[i]), groups, metrics.CORRELATION)
        least, most = metrics.share(pd.Series(labels < stats.norm.ppf(0.85)), groups)["interval"]
        return low < 0.8 < high, least < 0.85 < most, high - low

    correlation, share, width = np.mean([covered() for _ in range(200)], axis=0)

    assert min(correlation, share) >= 0.92
    assert width < 0.6


def test_pairs_that_share_images_are_not_counted_as_independent():
    rng = np.random.default_rng(0)
    first, second = np.triu_indices(30, 1)
    sides = pd.DataFrame({"first": first, "second": second})

    def covered():
        error = rng.normal(size=30)
        low, high = metrics.share(pd.Series(error[first] + error[second] > 0), sides)["interval"]
        return low < 0.5 < high

    assert np.mean([covered() for _ in range(100)]) >= 0.9


@pytest.mark.parametrize(
    ("groups", "why"),
    [
        (list("aaaabbbbcccc"), "only 3 independent groups,"),
        ([None] * 5, "only 5 independent groups,"),
        ([*"a" * 40, *"bcdefghijk"], "11 independent groups so uneven in size that they count as 2"),
    ],
)
def test_too_few_groups_give_no_interval_and_a_reason(groups, why):
    values, groups = np.arange(len(groups)), pd.Series(groups)

    assert metrics.interval(lambda rows: values[rows].mean(), groups) is None
    assert metrics.share(pd.Series(values % 2 == 0), groups)["interval"] is None
    assert why in metrics.why_no_interval(groups)


def test_an_order_that_is_perfect_but_for_one_swap_has_a_useful_interval():
    scores, labels = np.array([1, 0, 2, 3, 4, 5, 6, 7]), np.arange(8)

    low, high = metrics.interval(lambda i: metrics.srcc(scores[i], labels[i]), pd.Series(labels), metrics.CORRELATION)

    assert 0 < low < 0.9 < metrics.srcc(scores, labels) < high < 1


def test_a_few_successes_in_a_row_are_not_a_certainty():
    low, high = metrics.share(pd.Series([True] * 10), pd.Series(range(10)))["interval"]

    assert (low, high) == pytest.approx((stats.binomtest(10, 10).proportion_ci().low, 1), abs=0.04)


def predictions(path, ids, group=lambda index: index):
    rng = np.random.default_rng(len(ids))
    rows = [{"id": i, "mos": 1 + i % 5, "score_pred": i % 5 + rng.normal(), "group": group(i)} for i in ids]
    write_table(path, rows)
    return path


def test_compare_uses_the_rows_that_a_grown_table_shares_and_says_so(tmp_path):
    before, after = predictions(tmp_path / "a.csv", range(30)), predictions(tmp_path / "b.csv", range(50))
    shared = pd.read_csv(after)[:30]

    output = run("compare", before, after)

    assert f"b.csv | {stats.spearmanr(shared['mos'], shared['score_pred']).statistic:.3f} (" in output
    assert "Compared on the 30 rows that the runs share" in output
    assert "share none" in run("compare", before, predictions(tmp_path / "c.csv", range(30, 50)), status=2)


def test_compare_gives_no_interval_for_three_prompts(tmp_path):
    file = predictions(tmp_path / "a.csv", range(12), lambda index: index // 4)

    table, reason = run("compare", file, predictions(tmp_path / "b.csv", range(12))).split("\n\n")

    assert " to " not in table
    assert "only 3 independent groups" in reason
