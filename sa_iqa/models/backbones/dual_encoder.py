"""SigLIP and CLIP. They read no question: each dimension's head scores the image's and the prompt's embeddings.

Adapters sit on the vision tower's last layers, so all dimensions share the pass through the others, and its cache.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import torch
import transformers
from torch import Tensor, nn
from torch.nn import functional
from torchvision.transforms.v2 import functional as transforms
from typing_extensions import Self

from sa_iqa.errors import InputError
from sa_iqa.images.cores import map_on_cores
from sa_iqa.images.resampling import stretch
from sa_iqa.models.backbones.base import (
    Backbone,
    CheckPrompt,
    Picture,
    Query,
    Solve,
    check_text,
    choose_dtype,
    floats_of,
)
from sa_iqa.models.backbones.checkpoints import read_model, reading
from sa_iqa.models.backbones.dual_parts import Embedded, LinearHead, TextTower
from sa_iqa.models.features import Features, layer_statistics
from sa_iqa.models.levels import bell_logits
from sa_iqa.models.manifest import Base, Preprocessing
from sa_iqa.settings.schema import BackboneSettings, LoraSettings, TrainingSettings
from sa_iqa.tasks import get_task


class Siglip(Backbone):
    """SigLIP, and SigLIP2 at a fixed size. An image is stretched to the checkpoint's square, so none of it is lost."""

    architectures: ClassVar = ("SiglipVisionModel", "SiglipTextModel")
    usual_cosine: ClassVar = (0.12, 0.04)
    """Roughly the cosine of a middling match, and how much more tilts the levels by one, with no adapter."""

    def __init__(self, model: Any, base: Base, processor: Any, text: TextTower) -> None:
        super().__init__(model, base, Preprocessing(image_size=self._own_size(model.config)))
        self.text, self._processor = text, processor
        # The same weights, which no adapter reaches: any thread can encode with them, whichever adapter is active.
        kept = {id(own): own for own in (model.config, *model.parameters())}
        self._frozen = deepcopy(self.trained_layers, kept)
        self._first_adapted: int | None = None
        self._described, self._answers = len(self._frozen), True

    @classmethod
    def from_folder(cls, folder: Path, base: Base, settings: BackboneSettings, device: torch.device) -> Self:
        if settings.four_bit or settings.system:
            raise InputError(f"{base.name} has no language model. Leave out backbone.four_bit and backbone.system.")
        with reading(folder):
            config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
            processor = transformers.AutoImageProcessor.from_pretrained(folder, trust_remote_code=False)
        if hasattr(config, "projection_dim"):  # CLIP's towers each have a default of their own.
            config.vision_config.projection_dim = config.text_config.projection_dim = config.projection_dim
        vision, text = (getattr(transformers, name) for name in cls.architectures)
        model = read_model(vision, folder, config.vision_config, choose_dtype(settings.dtype, device)).to(device)
        return cls(model, base, processor, TextTower(folder, base, text, config.text_config))

    @classmethod
    def image_size_of(cls, folder: Path, settings: BackboneSettings) -> int:
        with reading(folder):
            return cls._own_size(transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False).vision_config)

    @staticmethod
    def _own_size(config: Any) -> int:
        return int(config.image_size)

    @property
    def trained_layers(self) -> nn.ModuleList:
        return self.model.encoder.layers

    @property
    def _widths(self) -> tuple[int, int]:
        """Of a token, and of an embedding."""
        return self.model.config.hidden_size, self.model.config.hidden_size

    def _embed(self, pixels: Tensor) -> Tensor:
        return self.model.embeddings(pixels)

    def _pool(self, tokens: Tensor) -> Tensor:
        """Return ``(n, 2, width)``: the model's embedding, and the one in which every token counts alike.

        The attention head has one query, so its key and value maps are applied to that, and not to every token.
        """
        head, tokens = self.model.head, self.model.post_layernorm(tokens)
        attention, heads = head.attention, head.attention.num_heads
        to_query, to_key, to_value = attention.in_proj_weight.unflatten(0, (3, heads, -1))  # (heads, size, width)
        query_bias, _, value_bias = attention.in_proj_bias.view(3, heads, -1)  # A softmax ignores the keys' bias.
        query = (to_query @ head.probe.flatten() + query_bias) * attention.head_dim**-0.5
        shares = (tokens @ torch.einsum("hs,hsw->wh", query, to_key)).softmax(1)
        mixed = torch.stack([shares.mT @ tokens, tokens.mean(1, keepdim=True).expand(-1, heads, -1)], 1)
        pooled = attention.out_proj((torch.einsum("nkhw,hsw->nkhs", mixed, to_value) + value_bias).flatten(2))
        return pooled + head.mlp(head.layernorm(pooled))

    def move(self, device: torch.device) -> None:
        super().move(device)
        self.text.move(device)

    def preprocess(self, image: Picture) -> dict[str, Tensor]:
        pixels = floats_of(stretch(image, self.preprocessing.image_size, int(self._processor.resample)))
        return {"pixels": transforms.normalize(pixels, self._processor.image_mean, self._processor.image_std)}

    def extract(self, prepared: Sequence[dict[str, Tensor]]) -> list[Features]:
        first = self._first_adapted
        layers = [self._embed(torch.stack([image["pixels"].to(self.device) for image in prepared]))]
        for layer in self._frozen[: self._depth]:
            layers.append(layer(layers[-1], None))
        inputs = {"embeddings": self._pool(layers[-1])} if self._answers and len(layers) > len(self._frozen) else {}
        if self._answers and first is not None:
            # The name holds the depth, so that tokens of another depth can never be taken for them.
            inputs[f"layer_{first}"] = layers[first]
        return [
            Features(layer_statistics([own[index] for own in layers]), {key: own[index] for key, own in inputs.items()})
            for index in range(len(prepared))
        ]

    @property
    def _depth(self) -> int:
        """How many frozen layers something reads."""
        shared = len(self._frozen) if self._first_adapted is None else self._first_adapted
        return max(self._described, shared * self._answers)

    def logits(self, images: Sequence[Features], queries: Sequence[Query], shared: Any = None) -> Tensor:
        head = self.head
        if head is None and not any(query.question.reads_prompt for query in queries):
            self._texts(queries)
            return bell_logits(torch.zeros(len(images), 1, device=self.device))
        rows = self._embedded(images, queries, head is not None or "embeddings" not in images[0].inputs)
        # Half precision would tie similar images, leaving RL no advantage.
        with torch.autocast(self.device.type, enabled=False):
            if head is not None:
                return head(rows)
            usual, level = self.usual_cosine
            prompts = torch.cat([own for own in rows.texts if own is not None])
            return bell_logits(((rows.images[:, -1, 0] * prompts).sum(1, keepdim=True) - usual) / level)

    def head_inputs(self, images: Sequence[Features], queries: Sequence[Query]) -> Embedded:
        return self._embedded(images, queries, True)

    def _embedded(self, images: Sequence[Features], queries: Sequence[Query], adapted: bool) -> Embedded:
        texts = self._texts(queries)
        detailed = self.head is not None and self.head.reads_details
        means, embeddings, *details = self._finish(images, adapted or detailed, detailed)
        return Embedded(
            means, functional.normalize(embeddings, dim=-1), texts, [own.prompt for own in queries], details
        )

    def _finish(self, images: Sequence[Features], adapted: bool, detailed: bool) -> list[Tensor]:
        """Run the rest of the tower with the active adapter. Return the means, images and details of ``Embedded``."""
        first, gradients = self._first_adapted if adapted else None, torch.is_grad_enabled()

        def run(own: list[Features]) -> list[Tensor]:
            statistics = torch.stack([each.statistics[: None if first is None else first + 1] for each in own])
            if first is None:
                return [statistics[:, :, 0], torch.stack([each.inputs["embeddings"] for each in own])]
            tokens, later = torch.stack([each.inputs[f"layer_{first}"] for each in own]), []
            with torch.set_grad_enabled(gradients):
                for layer in self.trained_layers[first:]:
                    later.append(tokens := layer(tokens, None))
                added = [layer_statistics([layer[index] for layer in later]) for index in range(len(own))]
                means, deviations = torch.cat([statistics, torch.stack(added)], 1).unbind(2)
                return [means, self._pool(tokens), *([deviations, tokens] if detailed else [])]

        # Rows share images, such as the source of several edits, and each is run once.
        flat = [each for row in images for each in row.in_order]
        distinct = {id(each.statistics): each for each in flat}
        order = torch.tensor([list(distinct).index(id(each.statistics)) for each in flat]).view(len(images), -1)
        moved = [replace(each, earlier=()).to(self.device) for each in distinct.values()]
        size = len(moved) if gradients or torch.is_autocast_enabled(self.device.type) else self.pass_size(len(moved))
        parts = map_on_cores(run, [moved[start : start + size] for start in range(0, len(moved), size)])
        return [torch.cat(own).float()[order] for own in zip(*parts, strict=True)]

    def _texts(self, queries: Sequence[Query]) -> list[Tensor | None]:
        """Return the embeddings of what the head reads in each prompt, or None for a question that holds none."""
        head, prompts = self.head, [query.prompt if query.question.reads_prompt else None for query in queries]
        for query in queries:
            check_text(query.question.ask(query.prompt))
        parts = [[] if own is None else [own] if head is None else head.texts(own) for own in prompts]
        real = [own for prompt, own in zip(prompts, parts, strict=True) if not isinstance(prompt, CheckPrompt)]
        found = self.text([text for own in real for text in own], self.device)
        stand_in = functional.normalize(torch.arange(float(self._widths[1])).cos(), dim=0)
        embedded = [[found.get(text, stand_in) for text in own] for own in parts]
        return [torch.stack(own).to(self.device) if own else None for own in embedded]

    def new_head(self, kind: str) -> nn.Module:
        return (get_task(kind).head_class or LinearHead)((len(self._frozen) + 1) * self._widths[0], self._widths[1])

    def fit_head(self, images: Sequence[Features], queries: Sequence[Query], solve: Solve) -> None:
        """The adapter changes nothing yet, so the frozen tower's cached embeddings serve."""

        def ridge(describe: Callable[[Embedded], Tensor], importance: Tensor) -> tuple[Tensor, Tensor, Tensor]:
            return solve(lambda images, queries: describe(self._embedded(images, queries, False)), importance)

        self.head.start(self._embedded(images, queries, False), ridge)

    def refit_head(self, solve: Callable[..., tuple[Tensor, Tensor, Tensor]]) -> None:
        def ridge(describe: Callable[[Embedded], Tensor], importance: Tensor, earlier: Any = None) -> Any:
            return solve(lambda images, queries: describe(self._embedded(images, queries, True)), importance, earlier)

        self.head.go_on(ridge)

    def lora_targets(self, lora: LoraSettings) -> dict[str, Any]:
        layers = "|".join(map(str, range(self._first_of(lora), len(self._frozen))))
        inside = rf"(vision_model\.)?encoder\.layers\.({layers})\.(self_attn\.[qkv]_proj|mlp\.fc[12])"
        return {"target_modules": rf"{inside}|head\.mlp\.fc[12]|visual_projection"}

    def _first_of(self, lora: LoraSettings) -> int:
        if lora.layers > (depth := len(self._frozen)):
            raise InputError(f"lora.layers is {lora.layers}, but {self.base.name} has {depth} layers. Lower it.")
        return depth - lora.layers

    def _adapt_from(self, layer: int) -> None:
        self._first_adapted = layer if self._first_adapted is None else min(layer, self._first_adapted)

    def note_adapter(self, parameters: Iterable[nn.Parameter]) -> bool:
        own = set(parameters)
        adapted = (index for index, layer in enumerate(self.trained_layers) if own.intersection(layer.parameters()))
        self._adapt_from(next(adapted, len(self._frozen)))
        return False

    def check_training(self, lora: LoraSettings, training: TrainingSettings, sharded: bool) -> None:
        super().check_training(lora, training, sharded)
        self.text.most = math.inf  # Every epoch asks for the same prompts.
        self.keep_layers(len(self._frozen), answers=True)
        if lora.enabled:
            self._adapt_from(self._first_of(lora))

    def keep_layers(self, count: int, answers: bool) -> None:
        self._described, self._answers = count, answers

    @property
    def feature_key(self) -> str:
        # A folder's revision covers its weights alone.
        configs = self.model.config.to_diff_dict(), self._processor.to_dict()
        return f"{super().feature_key} {self._first_adapted} {self._depth} {self._answers} {configs}"


class NaFlex(Siglip):
    """SigLIP2 for any shape of image. It gets the square with as many patches as it has positions."""

    architectures: ClassVar = ("Siglip2VisionModel", "Siglip2TextModel")

    @staticmethod
    def _own_size(config: Any) -> int:
        return int(math.isqrt(config.num_patches) * config.patch_size)

    def _embed(self, pixels: Tensor) -> Tensor:
        side = self.model.config.patch_size
        patches = pixels.unfold(2, side, side).unfold(3, side, side).permute(0, 2, 3, 4, 5, 1)
        shapes = torch.tensor([patches.shape[1:3]] * len(pixels), device=pixels.device)
        return self.model.embeddings(patches.flatten(3).flatten(1, 2), shapes)


class Clip(Siglip):
    architectures: ClassVar = ("CLIPVisionModelWithProjection", "CLIPTextModelWithProjection")
    usual_cosine: ClassVar = (0.25, 0.04)

    @property
    def trained_layers(self) -> nn.ModuleList:
        return self.model.vision_model.encoder.layers

    @property
    def _widths(self) -> tuple[int, int]:
        return self.model.config.hidden_size, self.model.config.projection_dim

    def _embed(self, pixels: Tensor) -> Tensor:
        return self.model.vision_model.pre_layrnorm(self.model.vision_model.embeddings(pixels))

    def _pool(self, tokens: Tensor) -> Tensor:
        pooled = torch.stack([tokens[:, 0], tokens.mean(1)], 1)
        return self.model.visual_projection(self.model.vision_model.post_layernorm(pooled))
