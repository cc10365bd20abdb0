"""What a family must provide, so that its vision tower can run apart from its language model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutputWithPooling

from sa_iqa.models.backbones.base import Picture
from sa_iqa.models.features import Features


class Family(ABC):
    """Speaks to one architecture through transformers' public names. With no size, it takes the model's own."""

    chatml = False
    """Whether it is asked in plain ChatML, whatever template its checkpoint has."""
    version = 2
    """Of its preprocessing. A model stored in format 1 sets it to 1."""

    def __init__(self, model: Any, processor: Any, image_size: int | None) -> None:
        self.model, self.processor = model, processor
        self.image_size = image_size or self.own_size()

    @abstractmethod
    def own_size(self) -> int: ...

    @property
    @abstractmethod
    def tower_layers(self) -> nn.ModuleList:
        """The vision tower's blocks."""

    def image_text(self) -> str:
        """What the processor writes for the template's image placeholder, with one image token."""
        return str(self.processor.image_token)

    @abstractmethod
    def prepare(self, image: Picture) -> dict[str, Tensor]:
        """Resize and normalise one image, keeping a tensor's gradient. It is called from several threads."""

    @abstractmethod
    def encode(self, images: Sequence[dict[str, Tensor]]) -> list[Features]:
        """Run the vision tower on prepared images."""

    def image_inputs(self, images: Sequence[dict[str, Tensor]], ids: Tensor, mask: Tensor) -> dict[str, Any]:
        """Build the arguments, ``position_ids`` among them, that stand in for pixels in the model's forward pass."""
        encoded = BaseModelOutputWithPooling(pooler_output=[image["tokens"] for image in images])
        return {"mm_encoder_outputs": {"image": encoded}, "position_ids": mask.cumsum(-1) - 1}

    def closing_inputs(self, ids: Tensor) -> dict[str, Any]:
        """Build the arguments for text that starts with an image's closing token, and is read without the image."""
        return {"input_ids": ids}

    def _join(self, images: Sequence[dict[str, Tensor]], key: str) -> Tensor:
        return torch.cat([image[key] for image in images]).to(self.model.device)
