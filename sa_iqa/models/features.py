"""What the frozen vision tower makes of one image."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True)
class Features:
    statistics: Tensor
    """``(layers + 1, 2, width)`` float32, for the readout. Row 0 describes the patch embeddings."""
    inputs: dict[str, Tensor]
    """What the backbone's second half reads, such as ``tokens``."""
    earlier: tuple["Features", ...] = ()
    """The images that come before this one, for a question about several."""
    prepared: dict[str, Tensor] = field(default_factory=dict)
    """The tower's input, which is kept where an adapter in the tower needs it."""

    @property
    def in_order(self) -> tuple["Features", ...]:
        return (*self.earlier, self)

    def to(self, device: torch.device | str, non_blocking: bool = False) -> "Features":
        return self._map(lambda tensor: tensor.to(device, non_blocking=non_blocking))

    def pin_memory(self) -> "Features":
        return self._map(Tensor.pin_memory)

    def _map(self, change: Callable[[Tensor], Tensor]) -> "Features":
        inputs, prepared = ({key: change(value) for key, value in own.items()} for own in (self.inputs, self.prepared))
        return Features(change(self.statistics), inputs, tuple(each._map(change) for each in self.earlier), prepared)

    @staticmethod
    def together(images: Sequence["Features"]) -> "Features":
        return replace(images[-1], earlier=tuple(images[:-1]))


def layer_statistics(layers: list[Tensor]) -> Tensor:
    """Reduce each layer's ``(patches, width)`` states to their mean and deviation over the image."""
    rows = []
    for states in layers:
        # A few patches have huge norms, and would otherwise drown out the rest.
        states = functional.layer_norm(states.float(), states.shape[-1:])
        mean = states.mean(0)
        # Tensor.std is ten times slower along this axis. The floor keeps a blank image's gradient finite.
        variance = (states - mean).square().sum(0) / max(1, len(states) - 1)
        rows.append(torch.stack([mean, variance.clamp(min=1e-20).sqrt()]))
    return torch.stack(rows)
