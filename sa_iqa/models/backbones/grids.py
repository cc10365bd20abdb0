"""The families that keep an image's aspect ratio, as a grid of patches within a budget of pixels."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from sa_iqa.errors import InputError, reason
from sa_iqa.models.backbones.base import Picture
from sa_iqa.models.backbones.family import Family
from sa_iqa.models.features import Features, layer_statistics


class _Grid(Family):
    def own_size(self) -> int:
        return min(4096, math.ceil(math.sqrt(self.processor.image_processor.size["longest_edge"])))

    def prepare(self, image: Picture) -> dict[str, Tensor]:
        processor, most = self.processor.image_processor, self.image_size**2
        if self.version > 1 and self.image_size == self.own_size():  # Its own budget need not be a square.
            most = min(most, processor.size["longest_edge"])
        size = {"shortest_edge": min(processor.size["shortest_edge"], most // 4), "longest_edge": most}
        try:
            prepared = processor([image], size=size, do_rescale=not isinstance(image, Tensor), return_tensors="pt")
        except (ValueError, RuntimeError) as error:
            raise InputError(f"This backbone cannot take the image's shape: {reason(error)}. Crop it.") from None
        return {"pixel_values": prepared["pixel_values"], "grid": prepared["image_grid_thw"]}

    def encode(self, images: Sequence[dict[str, Tensor]]) -> list[Features]:
        grids = self._join(images, "grid")
        output = self.model.get_image_features(self._join(images, "pixel_values"), grids, output_hidden_states=True)
        # Windowed attention reorders the patches within each image, which leaves their statistics as they are.
        layers = [layer.split(grids.prod(-1).tolist()) for layer in output.hidden_states]
        return [
            Features(
                layer_statistics([layer[index] for layer in layers]),
                {"tokens": tokens, "grid": grids[index : index + 1]}
                | {
                    f"deepstack_{depth}": deep[index] for depth, deep in enumerate(output.get("deepstack_features", ()))
                },
            )
            for index, tokens in enumerate(output.pooler_output)
        ]


class Qwen25VL(_Grid):
    """Its positions have three axes."""

    @property
    def tower_layers(self) -> nn.ModuleList:
        return self.model.model.visual.blocks

    def image_inputs(self, images: Sequence[dict[str, Tensor]], ids: Tensor, mask: Tensor) -> dict[str, Any]:
        # Given its positions, the model keeps no offset of its own between calls.
        positions, _ = self.model.model.get_rope_index(
            ids,
            mm_token_type_ids=(ids == self.model.config.image_token_id).int(),
            image_grid_thw=self._join(images, "grid"),
            attention_mask=mask,
        )
        return super().image_inputs(images, ids, mask) | {"position_ids": positions}


class Qwen3VL(Qwen25VL):
    """It also feeds features from inside the tower into the language model's early layers."""

    def image_inputs(self, images: Sequence[dict[str, Tensor]], ids: Tensor, mask: Tensor) -> dict[str, Any]:
        inputs = super().image_inputs(images, ids, mask)
        depths = range(len(self.model.config.vision_config.deepstack_visual_indexes))
        deep = [[image[f"deepstack_{depth}"] for image in images] for depth in depths]
        inputs["mm_encoder_outputs"]["image"]["deepstack_features"] = deep
        return inputs


class Ovis25(_Grid):
    """The tokens that open and close an image take their embeddings from its visual vocabulary.

    It gets the tokens of ms-swift's ``ovis2_5`` template, which SA-IQA trained with: there is no think block.
    """

    chatml = True

    @property
    def tower_layers(self) -> nn.ModuleList:
        return self.model.model.vision_tower.layers

    def image_text(self) -> str:
        return f"{self.processor.image_start_token}{self.processor.image_token}{self.processor.image_end_token}"

    def image_inputs(self, images: Sequence[dict[str, Tensor]], ids: Tensor, mask: Tensor) -> dict[str, Any]:
        # The model's own merge refuses a prefix, whose last image is not closed yet.
        embedded = self.closing_inputs(ids)["inputs_embeds"]
        tokens = self._join(images, "tokens").to(embedded.dtype)
        embedded = embedded.masked_scatter((ids == self.model.config.image_token_id)[..., None], tokens)
        return {"input_ids": None, "inputs_embeds": embedded, "position_ids": mask.cumsum(-1) - 1}

    def closing_inputs(self, ids: Tensor) -> dict[str, Any]:
        config, embedded = self.model.config, self.model.get_input_embeddings()(ids)
        marks = self.model.model.multi_modal_projector.get_visual_indicator_features(ids.device).to(embedded.dtype)
        for token, mark in zip((config.image_start_token_id, config.image_end_token_id), marks[:2], strict=True):
            embedded = torch.where((ids == token)[..., None], mark, embedded)
        return {"inputs_embeds": embedded}
