"""A linear score from the statistics of the vision tower's layers."""

from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor

from sa_iqa.errors import InputError, reason
from sa_iqa.modeling.levels import squash


@dataclass(frozen=True)
class Readout:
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

    def save(self, path: Path) -> None:
        path.write_bytes(save({name: value.float().contiguous() for name, value in vars(self).items()}))

    @staticmethod
    def load(path: Path) -> "Readout":
        try:
            return Readout(**load_file(path))
        except (OSError, TypeError, SafetensorError) as error:
            raise InputError(f"The readout {path} cannot be loaded: {reason(error)}. Restore it.") from None
