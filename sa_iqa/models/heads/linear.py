"""The usual head of a dual encoder: a linear score of each image's embeddings and its prompt's."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from sa_iqa.models.heads.base import Output
from sa_iqa.models.heads.embedding import Embedded, EmbeddingHead, Shape
from sa_iqa.models.heads.phrases import phrases
from sa_iqa.models.levels import bell_logits
from sa_iqa.models.readout import Linear

_LEVELS_PER_COSINE = 10
"""Photographs' cosines with a direction have a deviation of about 0.06, and their ratings of about 0.6."""


class LinearHead(EmbeddingHead):
    """Training starts it as a ridge regression on :meth:`features`. Until then it gives every image a 3."""

    origin: Tensor
    """The training rows' mean of an image's two embeddings, and of the prompt's."""
    centre: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        importance, self._shape = self.importances(shape), shape
        self.importance = importance / importance.sum()
        """Of each feature, in the regression. Unweighted, four cosines would be lost among thousands."""
        self.register_buffer("origin", torch.zeros(3, shape.width))
        self.register_buffer("centre", torch.zeros_like(importance))
        self.weight = nn.Parameter(torch.zeros_like(importance))
        self.bias, self.log_width = nn.Parameter(torch.zeros(1)), nn.Parameter(torch.tensor([math.log(0.6)]))

    def blocks(self, shape: Shape) -> list[tuple[int, float]]:
        """Return the size and the importance of each run of an image's features."""
        width = shape.width
        return [(shape.means, 1), (width, 0.2), (width, 0.4), (width, 0.3), (width, 0.35), (width, 0.3), (4, 0.4)]

    def importances(self, shape: Shape) -> Tensor:
        columns = torch.cat([torch.full([size], share / size) for size, share in self.blocks(shape)])
        return columns.repeat(shape.images, 1)

    def texts(self, prompt: str) -> list[str]:
        return [prompt, *phrases(prompt)]

    def set_origin(self, usual: Embedded) -> None:
        """Take the usual image and prompt from a sample of the training rows."""
        self.origin[:2] = usual.images.vectors.mean((0, 1))
        self.origin[2] = usual.texts[:, 0].mean(0)

    def image_vectors(self, rows: Embedded) -> Tensor:
        # Most of any embedding is what all of its kind share. The floor keeps noise small where nothing else is left.
        return normalize(rows.images.vectors - self.origin[:2], dim=-1, eps=0.1)

    def prompt_vectors(self, rows: Embedded) -> Tensor:
        """Return ``(n, 2, width)``: the whole prompt, and the mean of its phrases."""
        texts = normalize(rows.texts - self.origin[2], dim=-1, eps=0.1) * rows.has_text[..., None]
        return torch.stack(
            [texts[:, 0], texts[:, 1:].sum(1) / rows.has_text[:, 1:].sum(1, keepdim=True).clamp(min=1)], 1
        )

    def features(self, rows: Embedded) -> Tensor:
        """Return ``(n, images, columns)``."""
        return self._joined(rows, self.image_vectors(rows), self.prompt_vectors(rows))

    def _joined(self, rows: Embedded, images: Tensor, text: Tensor) -> Tensor:
        root = images.shape[-1] ** 0.5
        cosines = (images[:, :, :, None] * text[:, None, None]).sum(-1).flatten(2)
        image, prompt, phrase = torch.broadcast_tensors(images[:, :, 0], text[:, :1], text[:, 1:])
        units = [image, prompt, root * image * prompt, 4 * cosines[..., :1] * prompt, phrase, cosines]
        return torch.cat([rows.images.statistics[..., 0, :].flatten(2), root * torch.cat(units, -1)], -1)

    def linear(self) -> Linear:
        """Return the centre of its bell, as a linear score of :meth:`features`."""
        parts = self.centre, self.weight / self.weight.shape[-1] ** 0.5, self.bias[0] + 3
        return Linear(*(part.detach().to("cpu", copy=True) for part in parts))

    def layer_weights(self) -> Tensor:
        """Return ``(images, layers + 1, token width)``: the weights of each layer's mean token."""
        return self.linear().weight[:, : self._shape.means].unflatten(1, (-1, self._shape.token))

    def along(self, direction: Tensor) -> Linear:
        """Return the linear score that rises as one image's embedding moves along a unit vector."""
        weight, start, width = torch.zeros_like(self.importance), self._shape.means, self._shape.width
        weight[0, start : start + width] = _LEVELS_PER_COSINE * direction.cpu() / width**0.5
        return Linear(torch.zeros_like(weight), weight, torch.tensor(3.0))

    @torch.no_grad()
    def set_linear(self, linear: Linear) -> None:
        self.centre.copy_(linear.centre)
        self.weight.copy_(self.weight.shape[-1] ** 0.5 * linear.weight)
        self.bias.copy_(linear.bias - 3)

    def forward(self, rows: Embedded) -> Output:
        features = self.features(rows)
        # The division keeps an optimizer's steps small beside the ridge's weights, so that they refine it.
        offset = ((features - self.centre) * self.weight).sum((1, 2))[:, None] / features.shape[-1] ** 0.5 + self.bias
        return Output(bell_logits(offset / (width := self.log_width.exp()).square(), width))
