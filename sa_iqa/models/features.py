"""What the frozen vision tower makes of one image."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True)
class Features:
    statistics: Tensor
    """``(layers + 1, 2, width)`` float32, for the readout. Row 0 describes the patch embeddings."""
    inputs: dict[str, Tensor]
    """For the language model: ``tokens``, ``(image tokens, text width)``, and whatever else the family needs."""
    earlier: tuple["Features", ...] = ()
    """The images that the language model reads before this one, for a question about several."""
    prepared: dict[str, Tensor] = field(default_factory=dict)
    """The tower's input, which is kept where an adapter in the tower needs it."""

    @property
    def in_order(self) -> tuple["Features", ...]:
        return (*self.earlier, self)

    @staticmethod
    def together(images: Sequence["Features"]) -> "Features":
        return replace(images[-1], earlier=tuple(images[:-1]))


def layer_statistics(layers: list[Tensor]) -> Tensor:
    """Reduce each layer's ``(patches, width)`` states to their mean and deviation over the image."""
    rows = []
    for states in layers:
        # A few patches have huge norms, and would otherwise drown out the rest.
        states = functional.layer_norm(states.float(), states.shape[-1:])
        rows.append(torch.stack([states.mean(0), states.std(0)]))
    return torch.stack(rows)
