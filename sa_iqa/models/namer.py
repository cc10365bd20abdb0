"""Words for what a question's images show, from the statistics of the vision tower's first layers.

The edit and scale judges of format 1 hold this linear classifier, whose words go into their question.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from sa_iqa.models.features import Features
from sa_iqa.models.weights import Weights

_ALSO = 0.4
"""Every word that scores this much is given after the best one."""


@dataclass(frozen=True)
class Namer(Weights):
    mix: Tensor
    """``(views, slots)``: each view is a weighted sum of the images' statistics, such as after less before."""
    centre: Tensor
    """``(views, layers + 1, 2, width)``."""
    weight: Tensor
    """``(words, views, layers + 1, 2, width)``."""
    bias: Tensor

    def scores(self, views: Tensor) -> Tensor:
        """Return ``(n, words)``, near 1 for a word that applies and near 0 for the others."""
        return (views - self.centre).flatten(1).double() @ self.weight.flatten(1).double().T + self.bias

    def describe(self, images: Sequence[Features], words: Sequence[str]) -> list[str]:
        scores, order = self.scores(_mixed(self.mix, images, self.centre.shape[1] - 1)).sort(descending=True)
        return [
            ", ".join(words[index] for index in indices[: max(1, int((own >= _ALSO).sum()))])
            for own, indices in zip(scores, order.tolist(), strict=True)
        ]


def _mixed(mix: Tensor, images: Sequence[Features], layers: int) -> Tensor:
    """Return each question's ``(views, layers + 1, 2, width)`` statistics."""
    slots = [torch.stack([each.statistics[: layers + 1].cpu() for each in image.in_order]) for image in images]
    return torch.einsum("vs,ns...->nv...", mix, torch.stack(slots))
