from pathlib import Path

import numpy as np
import pytest
import torch

from sa_iqa.data_modules.examples import Comparison, Example, Split
from sa_iqa.errors import InputError
from sa_iqa.evaluation import metrics
from sa_iqa.training.cross_validation import can_cross_validate, cross_validate, cross_validate_with
from sa_iqa.training.fitting import fit_head


def rated(ratings, group=lambda index: None):
    return Split([Example(str(i), "q", Path(), "", mos=mos, group=group(i)) for i, mos in enumerate(ratings)])


def world(count, seed=0, noise=0.5):
    generator = torch.Generator().manual_seed(seed)
    features = torch.randn(count, 20, generator=generator)
    return features, 3 + features.sum(1) / 6 + noise * torch.randn(count, generator=generator)


def compared(truth, count):
    images, rng = rated([None] * len(truth)).examples, np.random.default_rng(0)
    sides = [rng.choice(len(truth), 2, replace=False) for _ in range(count)]
    return Split(images, [Comparison(images[a], images[b], float(truth[a] > truth[b])) for a, b in sides])


def test_the_interval_holds_the_figure_on_new_rows_and_the_curve_rises():
    features, ratings = world(2100)
    labels = rated(ratings[:100].tolist())
    found = cross_validate(features[:100], labels)
    on_new_rows = metrics.srcc(fit_head(features[:100], labels).linear.scores(features[100:]), ratings[100:])
    assert 0 < found.interval[0] < on_new_rows < found.interval[1]
    assert (found.figure, found.value) == ("srcc", metrics.srcc(found.scores, ratings[:100]))
    assert [point.labels for point in found.curve] == [11, 22, 45, 95]
    assert found.curve[0].value < found.curve[-1].value == found.value < found.doubled


def test_no_fit_sees_the_group_that_it_scores():
    labels, scored = rated(world(60)[1].tolist(), lambda index: f"prompt {index // 4}"), []

    def learn(train, held_out):
        assert not {e.group for e in train.examples} & {e.group for e in held_out.examples}
        scored.extend(held_out.examples)
        return torch.zeros(len(held_out))

    found = cross_validate_with(learn, labels)
    assert set(scored) == set(labels.examples) and set(found.folds) == set(range(15))


def test_a_fit_that_learns_only_the_mean_does_not_seem_worse_than_chance():
    assert cross_validate(torch.ones(40, 5), rated(world(40)[1].tolist())).scores.std() < 1e-6


def test_pairs_between_groups_all_count():
    features, truth = world(80, noise=0.1)
    found = cross_validate(features, compared(truth, 200))
    assert found.figure == "pair_accuracy" and 0.5 < found.interval[0] < found.value
    assert found.curve[0].labels == pytest.approx(0.9**2 * 200 / 8, abs=3)


def test_the_order_of_the_rows_does_not_matter():
    features, ratings = world(30)
    labels = rated(ratings.tolist())
    backwards = cross_validate(features.flip(0), Split(labels.examples[::-1]))
    assert torch.allclose(backwards.scores.flip(0), cross_validate(features, labels).scores, atol=1e-4)


def test_equal_ratings_have_no_figure():
    found = cross_validate(world(20)[0], rated([3.0] * 20))
    assert (found.value, found.interval, found.curve, found.doubled) == (None, None, [], None)


def test_one_group_is_refused():
    labels = rated([1.0, 2.0, 3.0, 4.0], lambda index: "one")
    assert not can_cross_validate(labels) and not can_cross_validate(Split())
    with pytest.raises(InputError, match="too few groups"):
        cross_validate(world(4)[0], labels)
