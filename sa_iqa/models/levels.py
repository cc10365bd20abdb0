"""Distributions over the five ordered levels, and the scores that they stand for."""

import torch
from torch import Tensor

MIN_DEVIATION = 0.2
"""Below this, raters agree more closely than five levels can show."""


def _levels(like: Tensor) -> Tensor:
    return torch.arange(1, 6, dtype=like.dtype, device=like.device)


def expected_level(probabilities: Tensor) -> Tensor:
    """Turn ``(n, 5)`` probabilities, worst level first, into ``(n,)`` scores in [1, 5]."""
    return (probabilities * _levels(probabilities)).sum(-1)


def bell_logits(tilt: Tensor, width: float | Tensor = 0.75) -> Tensor:
    """Turn ``(..., 1)`` numbers into ``(..., 5)`` logits of a bell whose centre is ``3 + tilt * width^2``."""
    offsets = _levels(tilt) - 3
    return tilt * offsets - offsets.square() / (2 * width**2)


def spread(probabilities: Tensor) -> Tensor:
    """Return each row's standard deviation, in levels."""
    offsets = _levels(probabilities) - expected_level(probabilities)[:, None]
    return (probabilities * offsets.square()).sum(-1).sqrt()


def soft_labels(mean: Tensor, deviation: Tensor) -> Tensor:
    """Build ``(n, 5)`` distributions whose means are exactly ``mean``.

    A Gaussian cut to five levels misses its mean, most of all near the ends, so its centre is moved until the
    mean is right. A deviation that is small, or NaN for unknown, gives the two neighbouring levels instead.
    """
    # The search needs float64, which some accelerators lack.
    target, deviation = mean.cpu().double()[:, None], deviation.cpu()
    levels = _levels(target)
    neighbours = (1 - (levels - target).abs()).clamp(min=0)
    wide = deviation[:, None] >= MIN_DEVIATION
    bell = -(levels - target).square() / (2 * torch.where(wide, deviation[:, None], 1).square())
    # Tilting the logits moves the centre, and the mean rises with the tilt.
    low, high = torch.full_like(target, -64), torch.full_like(target, 64)
    for _ in range(40):
        tilt = (low + high) / 2
        gaussian = (bell + tilt * levels).softmax(-1)
        below = expected_level(gaussian)[:, None] < target
        low, high = torch.where(below, tilt, low), torch.where(below, high, tilt)
    return torch.where(wide, gaussian, neighbours).to(mean.dtype).to(mean.device)


def squash(scores: Tensor, margin: float = 0.2) -> Tensor:
    """Bend scores into (1, 5) and keep their order. Clipping would tie all that lie outside.

    Scores more than ``margin`` from both ends are unchanged.
    """
    inner = scores.clamp(1 + margin, 5 - margin)
    excess = scores - inner
    return inner + margin * excess / (margin + excess.abs())
