"""Fitting the readout, and its blend with the adapter. Both are least squares, on ratings or on pairs."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from sa_iqa.data_modules.examples import Split
from sa_iqa.models.readout import Readout

PENALTIES = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0)
"""Relative to a standardised feature's variance."""
UNTUNED_PENALTY, UNTUNED_BLEND, UNTUNED_ERROR = 0.1, 0.5, 0.75
"""What stands where there is no validation split to choose on."""


@dataclass(frozen=True)
class Targets:
    """What scores should match: each image's rating, or for each pair a lead of one level for the winner."""

    values: Tensor
    pairs: tuple[list[int], list[int]] | None = None

    @staticmethod
    def of(split: Split) -> "Targets":
        if all(example.mos is not None for example in split.examples):
            return Targets(torch.tensor([example.mos for example in split.examples], dtype=torch.float64))
        first, second, preference = split.pair_indices()
        return Targets(2 * torch.tensor(preference, dtype=torch.float64) - 1, (first, second))

    def __len__(self) -> int:
        return len(self.values)

    def observe(self, per_image: Tensor) -> Tensor:
        """Turn one row per image into one row per target."""
        return per_image if self.pairs is None else per_image[self.pairs[0]] - per_image[self.pairs[1]]

    def error(self, scores: Tensor) -> float:
        return float((self.observe(scores) - self.values).square().mean().sqrt())


class Ridge:
    """Solved over images, not features, since there are about 20,000 features."""

    def __init__(self, statistics: Tensor, targets: Targets) -> None:
        self._centre = statistics.mean(0)
        self._scale = (statistics.std(0, correction=0) + 1e-3) * self._centre.numel() ** 0.5
        self._features = (statistics - self._centre).div_(self._scale).flatten(1)
        # Comparisons fix no level, so their mean image is put in the middle of the scale.
        self._bias = targets.values.mean(0) if targets.pairs is None else torch.tensor(3.0)
        kernel = (self._features @ self._features.T).double()
        if targets.pairs is None:
            self._system, self._target = kernel, targets.values - self._bias
        else:
            # With D taking scores to pairs' differences: (D'D K + penalty) a = D'y, however many pairs there are.
            first, second = torch.tensor(targets.pairs)
            meetings = torch.zeros_like(kernel).index_put_((first, second), kernel.new_ones(()), accumulate=True)
            meetings = meetings + meetings.T
            self._system = (meetings.sum(1).diag() - meetings) @ kernel
            self._target = kernel.new_zeros(len(kernel)).index_add_(0, first, targets.values)
            self._target.index_add_(0, second, -targets.values)

    def linear(self, penalty: float) -> tuple[Tensor, Tensor, Tensor]:
        """Return the centre, the weight and the bias. Targets with several columns get a weight for each."""
        system = self._system.clone()
        system.diagonal().add_(penalty)
        weight = torch.linalg.solve(system, self._target).float().movedim(0, -1) @ self._features
        return self._centre, weight.unflatten(-1, self._scale.shape) / self._scale, self._bias.float()

    def solve(self, penalty: float) -> Readout:
        return Readout(*self.linear(penalty), torch.tensor(UNTUNED_ERROR))

    def tune(self, statistics: Tensor, targets: Targets) -> tuple[float, Readout]:
        """Return the penalty that does best on validation, and its readout."""
        if not len(targets):
            return UNTUNED_PENALTY, self.solve(UNTUNED_PENALTY)
        readouts = {penalty: self.solve(penalty) for penalty in PENALTIES}
        errors = {penalty: targets.error(readout(statistics)) for penalty, readout in readouts.items()}
        best = min(errors, key=errors.__getitem__)
        return best, replace(readouts[best], error=torch.tensor(errors[best]))


def fit_blend(adapter: Tensor, readout: Tensor, targets: Targets) -> float:
    """Return the adapter's share, in steps of 0.05, that gives the least error on validation."""
    return min(
        (step / 20 for step in range(21)), key=lambda share: targets.error(share * adapter + (1 - share) * readout)
    )
