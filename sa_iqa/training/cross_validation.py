"""Cross-validation by group: every row is scored by a fit that has seen nothing of its group."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.evaluation import metrics
from sa_iqa.settings import require
from sa_iqa.training.fitting import Prior, fit_head
from sa_iqa.training.ridge import Rows, Targets

FOLDS, _CURVE_FOLDS = 20, 10
"""Each fit lacks a fold's rows, so fewer folds would understate the model."""
_CURVE = (1 / 8, 1 / 4, 1 / 2)
"""The shares of each fold's training groups that the learning curve also fits on."""
_FEWEST_FITTED, _FEWEST_ON_CURVE = 2, 6
"""Ratings or pairs in one fit."""

Learner = Callable[[Split, Split], Tensor]
"""Fits on the first rows, making every choice among them, and returns the scores of the second.

The last call that scores a row is the one whose score counts.
"""


class Point(NamedTuple):
    """Of a learning curve."""

    labels: int
    """The ratings, or the pairs, that a fit had on average."""
    value: float


class CrossValidation(NamedTuple):
    scores: Tensor
    """Each example's held-out score."""
    folds: list[int]
    """Each example's fold, from 0."""
    figure: str
    """``srcc`` for ratings, and ``pair_accuracy`` for pairs."""
    value: float | None
    """None where it is undefined, as when all labels are the same."""
    interval: list[float] | None
    """At 95%. None with fewer than 8 groups."""
    curve: list[Point]
    """From few labels to many. It ends at ``value``."""

    @property
    def doubled(self) -> float | None:
        """The figure to expect from twice the labels, if it goes on nearing its limit by one over their root."""
        if self.value is None or len({point.labels for point in self.curve}) < 3:
            return None
        labels, values = np.array(self.curve).T
        slope = np.polyfit(labels**-0.5, values, 1, w=labels**0.5)[0]
        return min(1.0, self.value + max(0.0, float(slope * (2**-0.5 - 1) * labels[-1] ** -0.5)))


def cross_validate(
    features: Rows, labels: Split, prior: Prior | None = None, importance: Tensor | None = None
) -> CrossValidation:
    """Cross-validate :func:`fit_head`, whose arguments these are. ``labels`` holds real ratings, or real pairs."""
    places = {example: place for place, example in enumerate(labels.examples)}

    def rows(split: Split) -> Tensor:
        return features[torch.tensor([places[example] for example in split.examples])]

    def learn(train: Split, held_out: Split) -> Tensor:
        linear = fit_head(rows(train), train, prior, importance).linear
        return linear.scores(rows(held_out)) - mean_rating(train) + mean_rating(labels)

    return cross_validate_with(learn, labels)


def mean_rating(split: Split) -> float:
    """A fit's level. Holding out high ratings lowers it, which would count against the fit, so folds must share one."""
    return fmean([example.mos for example in split.examples if example.mos is not None] or [0])


def can_cross_validate(labels: Split) -> bool:
    """Whether every fold leaves something to fit on."""
    folds = _folds(labels)
    return len(folds) > 1 and all(len(Targets.of(train)) >= _FEWEST_FITTED for train, _ in folds)


def cross_validate_with(learn: Learner, labels: Split) -> CrossValidation:
    """Examples stay together by their ``unit``, or else their ``group``.

    A pair of two groups trains neither of the fits that score its images.
    """
    require(can_cross_validate(labels), "There are too few groups to cross-validate. Add rows of other groups.")
    folds, coarse, curve = _folds(labels), _folds(labels, _CURVE_FOLDS), []
    for share in _CURVE:
        fewer = [(_share_of(train, share, fold), held_out) for fold, (train, held_out) in enumerate(coarse)]
        if min(len(Targets.of(train)) for train, _ in fewer) >= _FEWEST_ON_CURVE:
            curve.append((fewer, _held_out_scores(learn, labels, fewer)))
    curve.append((folds, scores := _held_out_scores(learn, labels, folds)))
    points = [
        Point(round(fmean(len(Targets.of(train)) for train, _ in fits)), value)
        for fits, found in curve
        if (value := _agreement(found, labels)(slice(None))) is not None
    ]
    numbers = {example: fold for fold, (_, held_out) in enumerate(folds) for example in held_out.examples}
    figure, bounds = ("pair_accuracy", metrics.SHARE) if labels.pairs else ("srcc", metrics.CORRELATION)
    agreement = _agreement(scores, labels)
    ends = metrics.interval(agreement, pd.DataFrame(_units_of_labels(labels)), bounds, cross_validated=True)
    return CrossValidation(scores, [numbers[e] for e in labels.examples], figure, agreement(slice(None)), ends, points)


def _unit(example: Example) -> str:
    return example.unit or example.group or example.id


def _units_of_labels(split: Split) -> list[list[str]]:
    """Each pair's two, or else each rating's one."""
    return [[_unit(p.first), _unit(p.second)] for p in split.pairs] or [[_unit(e)] for e in split.examples]


def _folds(labels: Split, most: int = FOLDS) -> list[tuple[Split, Split]]:
    """Return each fold's training rows and its own. The labels have no say, and nor has the order of the rows."""
    sizes = Counter(map(_unit, labels.examples))
    units = sorted(sizes, key=lambda unit: (-sizes[unit], random.Random(unit).random()))
    filled, numbers = [0] * min(most, len(units)), {}
    for unit in units:
        numbers[unit] = fold = filled.index(min(filled))
        filled[fold] += sizes[unit]
    own = [{e for e in labels.examples if numbers[_unit(e)] == fold} for fold in range(len(filled))]
    return [(labels.only(set(labels.examples) - held_out), labels.only(held_out)) for held_out in own]


def _share_of(train: Split, share: float, seed: int) -> Split:
    """Take whole groups, and of pairs between groups the same share, so that a smaller share lies within a larger."""
    keys = _units_of_labels(train)
    order = sorted({frozenset(key) for key in keys}, key=sorted)
    random.Random(seed).shuffle(order)
    taken = set(order[: round(share * len(order))])
    if not train.pairs:
        return train.only(e for e, key in zip(train.examples, keys, strict=True) if frozenset(key) in taken)
    pairs = [pair for pair, key in zip(train.pairs, keys, strict=True) if frozenset(key) in taken]
    return Split(train.only(side for pair in pairs for side in (pair.first, pair.second)).examples, pairs)


def _held_out_scores(learn: Learner, labels: Split, folds: Sequence[tuple[Split, Split]]) -> Tensor:
    scores: dict[Example, float] = {}
    for train, held_out in folds:
        scores |= dict(zip(held_out.examples, learn(train, held_out).tolist(), strict=True))
    return torch.tensor([scores[example] for example in labels.examples], dtype=torch.float64)


def _agreement(scores: Tensor, labels: Split) -> Callable[[np.ndarray | slice], float | None]:
    """Return the figure as a function of the ratings, or the pairs, that count."""
    if labels.pairs:
        first, second, preference = labels.pair_indices()
        found, wanted = (scores[first] - scores[second]).numpy(), np.array(preference)
        return lambda rows: metrics.pair_accuracy(found[rows], wanted[rows])
    found, wanted = scores.numpy(), np.array([example.mos for example in labels.examples])
    return lambda rows: metrics.srcc(found[rows], wanted[rows])
