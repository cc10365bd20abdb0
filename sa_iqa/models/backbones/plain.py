"""Any other image-text model, through its processor and its plain forward pass, one question at a time."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.transforms.v2 import functional as transforms

from sa_iqa.errors import InputError
from sa_iqa.models.backbones.base import Picture
from sa_iqa.models.backbones.family import Family
from sa_iqa.models.features import Features


class Plain(Family):
    """Its tower never runs apart, so an image's features are its pixels, and there are no statistics."""

    def own_size(self) -> int:
        return 1024

    @property
    def tower_layers(self) -> nn.ModuleList:
        raise InputError(f"The vision tower of a {self.model.config.model_type} model cannot be adapted or cut.")

    def prepare(self, image: Picture) -> dict[str, Tensor]:
        pixels = image if isinstance(image, Tensor) else transforms.pil_to_tensor(image)
        if (factor := self.image_size / max(pixels.shape[1:])) < 1:
            pixels = transforms.resize(pixels, [max(1, round(side * factor)) for side in pixels.shape[1:]])
        return {"pixels": pixels}

    def encode(self, images: Sequence[dict[str, Tensor]]) -> list[Features]:
        return [Features(torch.empty(0, 2, 0), image) for image in images]

    def read(self, opening: str, images: Sequence[Features], text: list[int], last: int) -> Tensor:
        """Return ``(last, width)`` final states. ``opening`` is the chat up to its question, and ``text`` the rest."""
        pixels, start = [image.inputs["pixels"] for image in images], self.processor.tokenizer.bos_token
        inputs: dict[str, Any] = dict(
            self.processor(
                text=[opening],
                images=[pixels],
                do_rescale=not pixels[0].is_floating_point(),
                input_data_format="channels_first",
                add_special_tokens=not (start and opening.startswith(start)),
                return_tensors="pt",
            ).to(self.model.device, self.model.dtype)
        )
        ids = inputs.pop("input_ids")
        for key, value in inputs.items():
            if isinstance(value, Tensor) and value.shape == ids.shape:  # The mask, and each token's type.
                inputs[key] = functional.pad(value, (0, len(text)), value=key == "attention_mask")
        ids = torch.cat([ids, ids.new_tensor([text])], 1)
        output = self.model(input_ids=ids, **inputs, use_cache=False, output_hidden_states=True, logits_to_keep=1)
        return output.hidden_states[-1][0, -last:]
