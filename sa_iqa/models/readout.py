"""A linear score from the statistics of the vision tower's layers."""

from dataclasses import dataclass

from torch import Tensor

from sa_iqa.models.levels import squash
from sa_iqa.models.weights import Weights


@dataclass(frozen=True)
class Readout(Weights):
    centre: Tensor
    """``(layers + 1, 2, width)``: the training images' mean statistics."""
    weight: Tensor
    """The same shape, with the standardisation folded in."""
    bias: Tensor
    error: Tensor
    """Its root mean square error on validation, which is the width of its distribution over the levels."""

    @property
    def layers(self) -> int:
        return len(self.weight) - 1

    def __call__(self, statistics: Tensor) -> Tensor:
        """Turn ``(n, at least layers + 1, 2, width)`` statistics into ``(n,)`` float32 scores in (1, 5)."""
        centred = statistics[:, : len(self.weight)].cpu().double() - self.centre
        return squash((centred * self.weight).flatten(1).sum(1) + self.bias).float()
