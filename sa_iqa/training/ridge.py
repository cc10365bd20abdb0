"""Ridge regression, for ratings and pairs alike, with only a sample of the rows in memory."""

import logging
from collections.abc import Callable, Sequence
from typing import Protocol

import torch
from torch import Tensor
from torch.linalg import cholesky

from sa_iqa.data_modules.examples import Split
from sa_iqa.models.readout import Linear

log = logging.getLogger(__name__)

SAMPLE = 3000
"""This many targets are solved directly. Conjugate gradients then take in the others, and mend the rounding."""
HELD_OUT = 1000
"""This many of them are held out in turn, which takes time that is cubic in their number."""
CHUNK = 64
"""Rows that are read at once, few enough to stay in the processor's cache."""
_FINE, _COARSE, _MANY_IMAGES = 2e-6, 1e-4, 10_000
"""The steps end when the next would move scores by about this many levels. With many images each step is dear."""
_MOST_STEPS = 1000
_FREE_OFFSET, _SMALL_PENALTY = 1e4, 0.003


class Rows(Protocol):
    """A tensor with a row of features for each image, or a file that is indexed like one. Indexing gives a copy."""

    def __len__(self) -> int: ...

    def __getitem__(self, indices: Tensor, /) -> Tensor: ...


def map_rows(work: Callable[[Tensor], Tensor], rows: Rows) -> Tensor:
    chunks = torch.arange(len(rows)).split(CHUNK) if len(rows) else ()
    return torch.cat([work(rows[chunk]) for chunk in chunks] or [torch.empty(0)])


class Targets:
    """What scores should match: each value is the rating of image ``first``, or its margin over image ``second``.

    ``second`` is -1 for a rating. Given only ``values``, there is one rating for each image.
    """

    def __init__(
        self,
        values: Tensor,
        first: Sequence[int] | None = None,
        second: Sequence[int] | None = None,
        weights: Sequence[float] | None = None,
    ) -> None:
        self.values = values.double()
        self.first = torch.tensor(first or range(len(values)), dtype=torch.long)
        self.second = torch.tensor(second or [-1] * len(values), dtype=torch.long)
        self.roots = torch.tensor(weights or [1] * len(values), dtype=torch.float64).sqrt()
        """Of each target's weight in the squared error."""
        self.rated = self.second < 0

    @staticmethod
    def of(split: Split, scores: Tensor | None = None) -> "Targets":
        """Take every rating, and every pair that has an unrated image. A certain win is a margin of one level.

        Limits come last, and only with the ``scores`` of a fit without them. A margin that is larger there is kept.
        """
        mos = [example.mos for example in split.examples]
        rows = [(value, index, -1, 1.0) for index, value in enumerate(mos) if value is not None]
        for first, second, preference in zip(*split.pair_indices(), strict=True):
            if None in (mos[first], mos[second]):
                rows.append((2 * preference - 1, first, second, 1.0))
        if scores is not None:
            for source, worse, margin, weight in zip(*split.limit_indices(), strict=True):
                kept = max(margin, float(scores[source] - scores[worse])) if margin else 0
                rows.append((kept, source, worse, weight))
        values, *rest = zip(*rows, strict=True) if rows else ((),)
        return Targets(torch.tensor(values, dtype=torch.float64), *rest)

    def __len__(self) -> int:
        return len(self.values)

    def observe(self, per_image: Tensor) -> Tensor:
        """Turn a number for each image into one for each target."""
        padded = torch.cat([per_image, torch.zeros_like(per_image[:1])])
        return padded[self.first] - padded[self.second]

    def share_out(self, per_target: Tensor, images: int) -> Tensor:
        """The transpose of :meth:`observe`."""
        sums = per_target.new_zeros(images).index_add_(0, self.first, per_target)
        return sums.index_add_(0, self.second[~self.rated], per_target[~self.rated], alpha=-1)

    def errors_but_for_offset(self, scores: Tensor) -> Tensor:
        errors = self.values - self.observe(scores.cpu())
        return errors - self.rated * errors[self.rated].mean().nan_to_num()

    def error(self, scores: Tensor) -> float:
        return float((self.observe(scores) - self.values).square().mean().sqrt())


class Ridge:
    """Solves ``(X'X + penalty) w = X'y``, where X has a standardised row, or a difference of two, for each target."""

    def __init__(
        self, features: Rows, targets: Targets, importance: Tensor | None = None, usual: Tensor | None = None
    ) -> None:
        """``importance`` is shaped like a row, and sums to 1. By default all columns count alike.

        The columns are standardised on the ``usual`` rows, by default all.
        """
        self._features, self.targets, rated = features, targets, targets.rated
        self._chunks = torch.arange(len(features)).split(CHUNK)
        mean, deviation = self._moments(torch.arange(len(features)) if usual is None else usual)
        self._centre = self._moments(targets.first[rated])[0] if 0 < rated.sum() < len(features) else mean
        inverse_importance = mean.numel() if importance is None else 1 / importance.flatten()
        self._scale = (deviation.flatten() + 1e-3) * inverse_importance**0.5

        self._sampled = torch.randperm(len(targets), generator=torch.Generator().manual_seed(0))[:SAMPLE]
        self.held_out = self._sampled[:HELD_OUT]
        """The targets that :meth:`held_out_errors` covers."""
        self._sample = torch.empty(len(self._sampled), mean.numel())
        for rows, chosen in zip(self._sample.split(CHUNK), self._sampled.split(CHUNK), strict=True):
            rows.copy_(self._centred(targets.first[chosen]))
            rows[~rated[chosen]] -= self._centred(targets.second[chosen][~rated[chosen]])
            rows.div_(self._scale).mul_(targets.roots[chosen, None])
        self._kernel = _gram(self._sample)

    def solve(self, penalty: float, values: Tensor | None = None) -> Linear:
        """Fit the targets' own values, or these in their place."""
        targets, values = self.targets, self.targets.values if values is None else values
        # Comparisons fix no level, so their mean image is put in the middle of the scale.
        bias = values[targets.rated].mean() if targets.rated.any() else torch.tensor(3.0)
        wanted, share = (values - targets.rated * bias) * targets.roots, len(self._sample) / len(targets)
        # How much of a row the rest of the sample leaves unexplained stands in for the rows outside the sample.
        unexplained = float(self._factor(_SMALL_PENALTY).diagonal()[-CHUNK:].square().mean()) if share < 1 else 0
        factor = self._factor(shift := share * penalty + (1 - share) * unexplained)

        def fit_sample(sampled: Tensor) -> Tensor:
            return (torch.cholesky_solve(sampled.double()[:, None], factor)[:, 0].float() @ self._sample).double()

        weights = fit_sample(wanted[self._sampled])
        weights += _conjugate_gradients(
            lambda step: self._weigh(self._predict(step)) + penalty * step,
            lambda rest: (rest - fit_sample(self._sample @ rest.float())) * share / shift,  # Woodbury's identity
            self._weigh(wanted - self._predict(weights)) - penalty * weights,
            len(targets) * (_COARSE if len(self._features) > _MANY_IMAGES else _FINE) ** 2,
        )
        return Linear(self._centre, (weights / self._scale).float().view(self._centre.shape), bias.float())

    def held_out_errors(self, values: Tensor, folds: Tensor, penalty: float) -> Tensor:
        """Return each held-out target's value less what a fit without its fold predicts, times its weight's root.

        ``values`` is ``(targets, columns)``, with a fit for each column. ``folds`` has a number for each target.
        """
        count, folds, roots = len(self.held_out), folds[self.held_out], self.targets.roots[self.held_out]
        rated = self.targets.rated[self.held_out] * roots
        # The last term lets each fit find an offset of its own, at next to no penalty.
        system = self._kernel[:count, :count].double() + penalty * torch.eye(count) + _FREE_OFFSET * rated.outer(rated)
        inverse = torch.cholesky_inverse(cholesky(system))
        within_folds = cholesky(inverse * (folds[:, None] == folds))
        return torch.cholesky_solve(inverse @ (values[self.held_out] * roots[:, None]), within_folds)

    def _moments(self, indices: Tensor) -> tuple[Tensor, Tensor]:
        chunks = (self._features[chunk].double() for chunk in indices.split(CHUNK))
        parts = (torch.stack([rows.sum(0), rows.square_().sum(0)]) / len(indices) for rows in chunks)
        mean, square = sum(parts, torch.zeros(()))
        return mean.float(), (square - mean.square()).clamp(min=0).sqrt().float()

    def _centred(self, indices: Tensor) -> Tensor:
        return self._features[indices].sub_(self._centre).flatten(1)

    def _factor(self, shift: float) -> Tensor:
        system = self._kernel.double()
        system.diagonal().add_(shift)
        return cholesky(system)

    def _predict(self, weights: Tensor) -> Tensor:
        """Multiply by X."""
        raw = (weights / self._scale).float()
        scores = torch.cat([(self._centred(chunk) @ raw).double() for chunk in self._chunks])
        return self.targets.observe(scores) * self.targets.roots

    def _weigh(self, per_target: Tensor) -> Tensor:
        """Multiply by the transpose of X."""
        shares = self.targets.share_out(per_target * self.targets.roots, len(self._features)).float()
        return sum((shares[chunk] @ self._centred(chunk)).double() for chunk in self._chunks) / self._scale


def _gram(rows: Tensor) -> Tensor:
    """Return ``rows @ rows.T``, of which only one triangle has to be computed."""
    products, step = rows.new_zeros(len(rows), len(rows)), 4 * CHUNK
    for start in range(0, len(rows), step):
        products[start : start + step, : start + step] = rows[start : start + step] @ rows[: start + step].T
    return products.tril() + products.tril(-1).T


def _conjugate_gradients(
    multiply: Callable[[Tensor], Tensor], precondition: Callable[[Tensor], Tensor], residual: Tensor, enough: float
) -> Tensor:
    """Solve ``multiply(x) = residual``, until the solution's squared error is about ``enough``."""
    solution, direction = torch.zeros_like(residual), precondition(residual)
    error = residual @ direction
    for step in range(1, _MOST_STEPS + 1):
        if not error > enough:
            return solution
        if step % 25 == 0:
            log.info("Fitting on every row: step %d.", step)
        product = multiply(direction)
        length = error / (curvature := direction @ product)
        solution, residual = solution + length * direction, residual - length * product
        error = residual @ (guess := precondition(residual))
        # Made conjugate explicitly, since float32 rounding makes the preconditioner vary a little.
        direction = guess - guess @ product / curvature * direction
    log.warning("A regression was stopped after %d steps, before it had settled.", _MOST_STEPS)
    return solution
