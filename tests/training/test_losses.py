import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from sa_iqa.models.levels import expected_level, soft_labels, spread, squash
from sa_iqa.training.losses import fidelity_loss, level_loss, rating_pairs


@given(st.floats(1, 5), st.floats(0, 4) | st.just(math.nan))
def test_a_soft_label_is_a_distribution_whose_mean_is_the_mos(mos, sd):
    label = soft_labels(torch.tensor([mos]), torch.tensor([sd]))

    assert (label >= 0).all()
    assert (float(label.sum()), float(expected_level(label))) == pytest.approx((1, mos), abs=1e-5)


def test_a_soft_label_is_as_wide_as_the_raters_or_else_two_levels():
    labels = soft_labels(torch.tensor([3.0, 2.25]), torch.tensor([0.7, math.nan]))

    assert float(spread(labels)[0]) == pytest.approx(0.7, abs=0.01)
    assert labels[1].tolist() == [0, 0.75, 0.25, 0, 0]


def test_squashing_bounds_scores_without_ties():
    scores = squash(torch.linspace(-20, 26, 500))

    assert scores.min() > 1
    assert scores.max() < 5
    assert (scores.diff() > 0).all()
    assert float(squash(torch.tensor(3.3))) == pytest.approx(3.3)


def test_a_hard_label_gives_cross_entropy_on_the_rounded_level():
    logits = torch.tensor([[0.1, 0.1, 0.5, 0.2, 0.1]]).log()

    assert float(level_loss(logits, torch.tensor([2.5]), torch.tensor([1.0]), "hard")) == pytest.approx(math.log(2))


def test_fidelity_follows_its_formula():
    p, q = norm.cdf((4 - 3) / math.hypot(0.6, 0.8)), norm.cdf((2.0 - 2.5) / math.sqrt(2))

    loss = fidelity_loss(torch.tensor([2.0, 2.5]), *rating_pairs(torch.tensor([4.0, 3.0]), torch.tensor([0.6, 0.8])))

    assert float(loss) == pytest.approx(1 - math.sqrt(p * q) - math.sqrt((1 - p) * (1 - q)), abs=1e-5)


@pytest.mark.parametrize("count", [1, 3])
def test_fidelity_has_a_finite_gradient_with_no_deviation_or_no_pair(count):
    scores = torch.tensor([1.0, 5.0, 5.0][:count], requires_grad=True)
    mos, sd = torch.tensor([5.0, 1.0, 1.0]), torch.tensor([0, 0, math.nan])

    fidelity_loss(scores, *rating_pairs(mos[:count], sd[:count])).backward()

    assert scores.grad.isfinite().all()
