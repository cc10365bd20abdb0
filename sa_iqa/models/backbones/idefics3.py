"""SmolVLM."""

from collections.abc import Sequence
from typing import Any

from PIL import Image
from torch import Tensor, nn

from sa_iqa.errors import InputError
from sa_iqa.images.resampling import stretch
from sa_iqa.models.backbones.base import Picture
from sa_iqa.models.backbones.family import Family
from sa_iqa.models.features import Features, layer_statistics


class Idefics3(Family):
    """Its processor would enlarge and tile the image, so the tower gets one square, stretched to fit."""

    def __init__(self, model: Any, processor: Any, image_size: int | None) -> None:
        super().__init__(model, processor, image_size)
        side = model.config.vision_config.patch_size * model.config.scale_factor
        if self.image_size % side:
            raise InputError(
                f"backbone.image_size is {image_size}, but this backbone needs a multiple of {side}. "
                f"Try {max(1, round(self.image_size / side)) * side}."
            )

    def own_size(self) -> int:
        return int(self.model.config.vision_config.image_size)

    @property
    def tower_layers(self) -> nn.ModuleList:
        return self.model.model.vision_model.encoder.layers

    def image_text(self) -> str:
        edge = self.processor.fake_image_token
        return f"{edge}{self.processor.global_image_tag}{self.processor.image_token}{edge}"

    def prepare(self, image: Picture) -> dict[str, Tensor]:
        prepared = self.processor.image_processor(
            [[stretch(image, self.image_size, Image.Resampling.LANCZOS)]],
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
