"""The one way that a linear score is fitted: ``trust * the prior's score + offset + a ridge regression on the rest``.

A further round has the earlier model as its prior, and training against hacks adds rows. Settings are judged by
holding out each group of rows in turn. On few rows the best one is mostly luck, so they are averaged, each by how
likely it makes the held-out errors.
"""

from collections.abc import Collection
from typing import NamedTuple

import torch
from torch import Tensor

from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.models.readout import Linear
from sa_iqa.training.ridge import Ridge, Rows, Targets, map_rows

PENALTIES = torch.tensor([0.003, 0.01, 0.03, 0.1, 0.3, 1, 3], dtype=torch.float64)
"""Relative to a standardised feature's variance."""
_PENALTIES_WITH_PRIOR = torch.tensor([0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 1000], dtype=torch.float64)
"""The last leaves the prior's order as it is."""
_TRUSTS = torch.linspace(0, 1.5, 31, dtype=torch.float64)
_TRUST_SPREAD = 0.5
"""Before any rating, how far the trust is expected to lie from 1."""
_UNRELATED, _MOST_INERTIA = 4, 20
"""Head starts, as log odds, for the two common cases: a prior has nothing to do with the labels, or is right."""
_DEFENCE_PENALTY, _BEARABLE = 0.1, 0.2
"""A new defence is fitted with this penalty, and may move real images by this share of their scores' deviation."""
_LEAST_KEPT = 0.75
"""The share of their margins that light limits must reach."""
_MIDDLE = 3


class Prior(NamedTuple):
    """An earlier score that a fit starts from."""

    linear: Linear
    judged: Collection[Example]
    """The examples whose held-out errors decide how far it is trusted. The others only train."""
    examples: int
    """How many it was trained on."""
    robust: bool = True
    """Whether it has learned from made-up images already."""


class Fit(NamedTuple):
    linear: Linear
    penalty: float
    trust: float
    """The slope on the prior's score. At 0 the labels stand alone."""
    inertia: float
    """The log odds against changing the prior's order. They grow with its fit, and its share of all ratings."""
    errors: dict[tuple[str, ...], float]
    """By the id of a rated example, or the two of a pair: how far off a fit without its group was."""


def fit_head(
    features: Rows,
    labels: Split,
    prior: Prior | None = None,
    importance: Tensor | None = None,
    real_first: bool = False,
) -> Fit:
    """Fit a linear score to ratings, pairs and limits, in time that is linear in the rows.

    Args:
        features: a row for each of the examples in ``labels``.
        importance: shaped like a row, and summing to 1. By default all features count alike.
        real_first: fit the real images as if there were no others, and keep the limits only as far as those bear it.
    """
    real = torch.tensor([index for index, example in enumerate(labels.examples) if not example.limit])
    earlier = map_rows(prior.linear.scores, features) if prior else torch.zeros(len(features), dtype=torch.float64)
    fit = _fit(Ridge(features, Targets.of(labels), importance, real if real_first else None), labels, prior, earlier)
    if not any(example.limit for example in labels.examples):
        return fit
    # A made-up image that this first fit puts far enough below its source stays as far below.
    targets = Targets.of(labels, scores := map_rows(fit.linear.scores, features))
    if real_first or (prior and not prior.robust and fit.penalty > _DEFENCE_PENALTY):
        return fit._replace(linear=_add_defence(fit.linear, features, labels, targets, scores, importance))
    first = _with_limits(fit, Ridge(features, targets, importance), labels, prior, earlier)
    # Light limits cost real images the least. Where the ratings pull against them, they need their full weight.
    if not (light := _light_limits(targets, labels)).any():
        return first
    asked, reached = _margins(targets, labels)[light], targets.observe(map_rows(first.linear.scores, features))[light]
    if reached.minimum(asked).sum() >= _LEAST_KEPT * asked.sum():
        return first
    targets.roots[light] = 1
    return _with_limits(fit, Ridge(features, targets, importance), labels, prior, earlier)


def _with_limits(fit: Fit, ridge: Ridge, labels: Split, prior: Prior | None, earlier: Tensor) -> Fit:
    """Fit again, on a ``ridge`` whose targets end in the limits."""
    if prior:
        return fit._replace(linear=_solve(ridge, fit.penalty, prior.linear, earlier, fit.trust))
    penalty = _penalty_with_limits(ridge, labels)
    return fit._replace(linear=ridge.solve(penalty), penalty=penalty)


def _light_limits(targets: Targets, labels: Split) -> Tensor:
    """Mark those that ask for a margin and weigh less than a rating. An attacked image asks for none."""
    return (_margins(targets, labels) > 0) & (targets.roots < 1)


def _margins(targets: Targets, labels: Split) -> Tensor:
    """Return what each limit asks for, and 0 for the other targets."""
    margins = torch.tensor(labels.limit_indices()[2], dtype=torch.float64)
    return torch.cat([margins.new_zeros(len(targets) - len(margins)), margins])


def _fit(ridge: Ridge, labels: Split, prior: Prior | None, earlier: Tensor) -> Fit:
    """Choose the penalty and the trust, and fit with them. ``earlier`` holds the prior's scores."""
    targets, folds = ridge.targets, _folds(ridge.targets, labels)
    sides = torch.stack([targets.first, targets.second], 1)[ridge.held_out].tolist()
    keys = [[labels.examples[index] for index in pair if index >= 0] for pair in sides]
    counted = [row for row, key in enumerate(keys) if not prior or all(each in prior.judged for each in key)]
    columns = torch.stack([targets.values, targets.observe(earlier)], 1)

    def errors(penalty: float, trusts: Tensor) -> Tensor:
        of_labels, of_prior = ridge.held_out_errors(columns, folds, penalty)[counted].T
        return of_labels - trusts[:, None] * of_prior

    penalties, trusts, inertia = (_PENALTIES_WITH_PRIOR, _TRUSTS, 0.0) if prior else (PENALTIES, _TRUSTS[:1], 0.0)
    odds = torch.stack([log_likelihood(errors(float(penalty), trusts)) for penalty in penalties])
    if prior:
        judged = ridge.held_out[counted]
        inertia = _inertia(columns[judged], targets.rated[judged], prior.examples)
        odds -= ((trusts - 1) / _TRUST_SPREAD).square() / 2
        odds[-1] += inertia
        odds[:-1, 0] += _UNRELATED
    chances = odds.flatten().softmax(0).view_as(odds)
    trust, penalty = chances.sum(0) @ trusts, float((chances.sum(1) @ penalties.log()).exp())
    ids = [tuple(example.id for example in keys[row]) for row in counted]
    found = dict(zip(ids, errors(penalty, trust[None])[0].tolist(), strict=True))
    linear = _solve(ridge, penalty, prior.linear, earlier, float(trust)) if prior else ridge.solve(penalty)
    return Fit(linear, penalty, float(trust), inertia, found)


def _folds(targets: Targets, labels: Split) -> Tensor:
    """Number each target by the examples that stay together. A made-up image goes with its source."""
    numbers: dict[str, int] = {}
    units = [numbers.setdefault(example.unit or example.id, len(numbers)) for example in labels.examples]
    return torch.tensor(units)[targets.first]


def _inertia(columns: Tensor, rated: Tensor, trained_on: int) -> float:
    """``columns`` holds each target's value, and what the prior makes of it."""
    # A pair's order is arbitrary, so its correlation is taken about zero.
    centred = columns - rated[:, None] * columns[rated].mean(0).nan_to_num()
    agreement = float(torch.cosine_similarity(centred[:, 0], centred[:, 1], dim=0).clamp(min=0))
    return _MOST_INERTIA * (agreement**2 * trained_on / max(1, trained_on + len(columns))) ** 2


def _penalty_with_limits(ridge: Ridge, labels: Split) -> float:
    """Real images alone may call for a small penalty, under which a score is steep and an attack gains much."""
    targets, folds = ridge.targets, _folds(ridge.targets, labels)
    real = len(Targets.of(labels))
    # A limit is broken only by a score above it, and by no more than the margin that was asked for.
    slack = (targets.values - _margins(targets, labels)) * targets.roots

    def errors(penalty: Tensor) -> Tensor:
        found = ridge.held_out_errors(targets.values[:, None], folds, float(penalty))[:, 0]
        return torch.where(ridge.held_out < real, found, (found - slack[ridge.held_out]).relu())

    chances = log_likelihood(torch.stack(list(map(errors, PENALTIES)))).softmax(0)
    return float((chances @ PENALTIES.log()).exp())


def _solve(
    ridge: Ridge, penalty: float, prior: Linear, earlier: Tensor, trust: float, values: Tensor | None = None
) -> Linear:
    """Fit what is left of the targets beside ``trust`` times the prior's scores, and add the two up."""
    values = ridge.targets.values if values is None else values
    rest = ridge.solve(penalty, values - ridge.targets.observe(trust * (earlier - _MIDDLE)))
    level = trust * (prior.scores(rest.centre[None])[0] - _MIDDLE)
    return Linear(rest.centre, rest.weight + trust * prior.weight, rest.bias + level.float())


def _add_defence(
    linear: Linear, features: Rows, labels: Split, targets: Targets, scores: Tensor, importance: Tensor | None
) -> Linear:
    """Teach the limits to a score whose prior had no defence, and whose penalty would let it learn none.

    The real images stay where they are. Each is held by its own score, since a pair would hold only a difference.
    So no damaged image needs to be light for their sake.
    """
    real = [index for index, example in enumerate(labels.examples) if not example.limit]
    limits = slice(len(Targets.of(labels)), None)
    weights = targets.roots.square().masked_fill(_light_limits(targets, labels), 1)
    held = Targets(
        torch.cat([scores[real], targets.values[limits]]),
        real + targets.first[limits].tolist(),
        [-1] * len(real) + targets.second[limits].tolist(),
        [1.0] * len(real) + weights[limits].tolist(),
    )
    # With few rows that still moves unseen real images, so the defence goes only as far as they can bear.
    ridge, lacking = Ridge(features, held, importance), held.values - held.observe(scores)
    per_weight = (lacking / held.roots)[:, None]  # A limit that weighs more may move them further.
    shifts = ridge.held_out_errors(per_weight, held.first, _DEFENCE_PENALTY)[held.rated[ridge.held_out]]
    forgone = (1 - _BEARABLE * scores[real].std(correction=0) / (shifts.std(correction=0) + 1e-9)).clamp(min=0)
    return _solve(ridge, _DEFENCE_PENALTY, linear, scores, 1, held.values - forgone * lacking)


def log_likelihood(errors: Tensor) -> Tensor:
    """Of each row of normal errors, whose deviation is unknown."""
    return -errors.shape[-1] / 2 * errors.square().sum(-1).clamp(min=1e-12).log()
