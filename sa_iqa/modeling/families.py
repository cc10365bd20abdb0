"""All that differs between backbone families. A new family is one subclass and one entry in ``FAMILIES``."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from PIL import Image
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutputWithPooling

from sa_iqa.errors import InputError
from sa_iqa.modeling.features import Features, layer_statistics
from sa_iqa.vision.resampling import lanczos

Picture = Image.Image | Tensor
"""RGB: an image, or ``(3, height, width)`` floats in [0, 1]."""


class Family(ABC):
    """Speaks to one architecture through transformers' public names."""

    def __init__(self, model: Any, processor: Any, image_size: int) -> None:
        self.model, self.processor, self.image_size = model, processor, image_size
        if image_size % self.token_side:
            nearest = max(1, round(image_size / self.token_side)) * self.token_side
            raise InputError(
                f"backbone.image_size is {image_size}, but this backbone needs a multiple of {self.token_side}. "
                f"Try {nearest}."
            )

    @property
    @abstractmethod
    def token_side(self) -> int:
        """The side, in pixels, of the square that one image token covers."""

    @property
    @abstractmethod
    def tower_layers(self) -> nn.ModuleList:
        """The vision tower's blocks."""

    @abstractmethod
    def image_text(self) -> str:
        """What the processor writes for the template's image placeholder, with one image token."""

    @abstractmethod
    def prepare(self, image: Picture) -> dict[str, Tensor]:
        """Resize and normalise one image, keeping a tensor's gradient. It is called from several threads."""

    @abstractmethod
    def encode(self, images: Sequence[dict[str, Tensor]]) -> list[Features]:
        """Run the vision tower on prepared images."""

    @abstractmethod
    def image_inputs(self, images: Sequence[dict[str, Tensor]], ids: Tensor, mask: Tensor) -> dict[str, Any]:
        """Build the arguments, ``position_ids`` among them, that stand in for pixels in the model's forward pass."""

    def _join(self, images: Sequence[dict[str, Tensor]], key: str) -> Tensor:
        return torch.cat([image[key] for image in images]).to(self.model.device)


class Idefics3(Family):
    """SmolVLM. Its processor would enlarge and tile the image, so the tower gets one square, stretched to fit."""

    @property
    def token_side(self) -> int:
        return int(self.model.config.vision_config.patch_size * self.model.config.scale_factor)

    @property
    def tower_layers(self) -> nn.ModuleList:
        return self.model.model.vision_model.encoder.layers

    def image_text(self) -> str:
        edge = self.processor.fake_image_token
        return f"{edge}{self.processor.global_image_tag}{self.processor.image_token}{edge}"

    def prepare(self, image: Picture) -> dict[str, Tensor]:
        side = self.image_size
        square = lanczos(image, side) if isinstance(image, Tensor) else image.resize((side, side), Image.Resampling.LANCZOS)
        prepared = self.processor.image_processor(
            [[square]],
            do_resize=False,
            do_rescale=not isinstance(image, Tensor),
            do_image_splitting=False,
            max_image_size={"longest_edge": self.image_size},
            return_tensors="pt",
        )
        return {"pixel_values": prepared["pixel_values"]}

    def encode(self, images: Sequence[dict[str, Tensor]]) -> list[Features]:
        output = self.model.get_image_features(self._join(images, "pixel_values"), output_hidden_states=True)
        return [
            Features(layer_statistics([layer[index] for layer in output.hidden_states]), {"tokens": tokens})
            for index, tokens in enumerate(output.pooler_output)
        ]

    def image_inputs(self, images: Sequence[dict[str, Tensor]], ids: Tensor, mask: Tensor) -> dict[str, Any]:
        encoded = BaseModelOutputWithPooling(pooler_output=[image["tokens"] for image in images])
        return {"mm_encoder_outputs": {"image": encoded}, "position_ids": mask.cumsum(-1) - 1}


class Qwen3VL(Family):
    """Keeps the aspect ratio, feeds extra vision features into early layers, and has positions on three axes."""

    @property
    def token_side(self) -> int:
        vision = self.model.config.vision_config
        return int(vision.patch_size * vision.spatial_merge_size)

    @property
    def tower_layers(self) -> nn.ModuleList:
        return self.model.model.visual.blocks

    def image_text(self) -> str:
        return str(self.processor.image_token)

    def prepare(self, image: Picture) -> dict[str, Tensor]:
        size = {"shortest_edge": self.token_side**2, "longest_edge": self.image_size**2}
        prepared = self.processor.image_processor([image], size=size, do_rescale=not isinstance(image, Tensor), return_tensors="pt")
        return {"pixel_values": prepared["pixel_values"], "grid": prepared["image_grid_thw"]}

    def encode(self, images: Sequence[dict[str, Tensor]]) -> list[Features]:
        grids = self._join(images, "grid")
        output = self.model.get_image_features(self._join(images, "pixel_values"), grids, output_hidden_states=True)
        layers = [layer.split(grids.prod(-1).tolist()) for layer in output.hidden_states]
        return [
            Features(
                layer_statistics([layer[index] for layer in layers]),
                {"tokens": tokens, "grid": grids[index : index + 1]}
                | {f"deepstack_{depth}": deep[index] for depth, deep in enumerate(output.deepstack_features)},
            )
            for index, tokens in enumerate(output.pooler_output)
        ]

    def image_inputs(self, images: Sequence[dict[str, Tensor]], ids: Tensor, mask: Tensor) -> dict[str, Any]:
        depths = range(len(self.model.config.vision_config.deepstack_visual_indexes))
        encoded = BaseModelOutputWithPooling(pooler_output=[image["tokens"] for image in images])
        encoded["deepstack_features"] = [[image[f"deepstack_{depth}"] for image in images] for depth in depths]
        # Given its positions, the model keeps no offset of its own between calls.
        positions, _ = self.model.model.get_rope_index(
            ids,
            mm_token_type_ids=(ids == self.model.config.image_token_id).int(),
            image_grid_thw=self._join(images, "grid"),
            attention_mask=mask,
        )
        return {"mm_encoder_outputs": {"image": encoded}, "position_ids": positions}


FAMILIES: dict[str, type[Family]] = {"idefics3": Idefics3, "qwen3_vl": Qwen3VL}
