"""SigLIP and CLIP. They read no question: each dimension's head scores the image's and the prompt's embeddings.

Adapters sit on the vision tower's last layers, so all dimensions share the pass through the others, and its cache.
"""

import math
import threading
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
import transformers
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional
from torchvision.transforms.v2 import functional as transforms

from sa_iqa.errors import InputError
from sa_iqa.images.cores import map_on_cores
from sa_iqa.images.resampling import stretch
from sa_iqa.models.backbones.base import Backbone, CheckPrompt, Picture, Query, check_text, choose_dtype
from sa_iqa.models.backbones.checkpoints import read_model, reading
from sa_iqa.models.features import Features, layer_statistics
from sa_iqa.models.levels import bell_logits
from sa_iqa.models.manifest import Base, Preprocessing
from sa_iqa.settings.schema import BackboneSettings, LoraSettings, TrainingSettings

_MOST_IMAGES = 8
_KEPT_PROMPTS = 4096


class Head(nn.Module):
    """A linear score of each image's embedding, its mean token, and the embedding's product with the prompt's.

    It starts at zero. Its weights stay in float32.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(_MOST_IMAGES, width))
        self.bias = nn.Parameter(torch.zeros(1))

    def forward(self, features: Tensor) -> Tensor:
        """Turn ``(n, images, width)`` into ``(n, 1)``."""
        return (features * self.weight[: features.shape[1]]).sum((1, 2))[:, None] + self.bias


class TextTower:
    """Prompts to unit vectors. It is loaded by the first prompt, and is no part of the module that trains."""

    def __init__(self, folder: Path, architecture: str, config: Any) -> None:
        self._folder, self._architecture, self._config = folder, architecture, config
        self._known: OrderedDict[str, Tensor] = OrderedDict()
        self._lock = threading.Lock()
        self.most: float = _KEPT_PROMPTS
        """How many embeddings are kept."""

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        # SigLIP's own tokenizer class needs sentencepiece, and its tokenizer.json does not.
        reader = "TokenizersBackend" if (self._folder / "tokenizer.json").is_file() else "AutoTokenizer"
        with reading(self._folder):
            tokenizer = getattr(transformers, reader).from_pretrained(self._folder, trust_remote_code=False)
        architecture = getattr(transformers, self._architecture)
        return read_model(architecture, self._folder, self._config, torch.float32), tokenizer

    def __call__(self, prompts: Sequence[str], device: torch.device) -> list[Tensor]:
        # What validation encodes is later used in training, which inference mode would forbid.
        with self._lock, torch.inference_mode(False), torch.no_grad(), torch.autocast(device.type, enabled=False):
            found = []
            for prompt in prompts:
                known = self._known.pop(prompt, None)
                found.append(self._known.setdefault(prompt, self._encode(prompt, device) if known is None else known))
            while len(self._known) > self.most:
                self._known.popitem(last=False)
            return found

    def _encode(self, prompt: str, device: torch.device) -> Tensor:
        """A prompt that is too long for one pass is read in pieces, which count by their length."""
        model, tokenizer = self._loaded
        text = " ".join(prompt.lower().split())
        for token in tokenizer.all_special_tokens:  # Some vocabularies hold them as ordinary pieces too.
            text = text.replace(token, " ".join(token))
        pieces = tokenizer(
            [text],
            max_length=self._config.max_position_embeddings,
            truncation=True,
            return_overflowing_tokens=True,
            padding="max_length",
            padding_side="right",
            return_attention_mask=True,
            return_tensors="pt",
        )
        # SigLIP was trained to attend to its padding, and CLIP's causal mask hides it.
        embedded = functional.normalize(model.to(device)(pieces["input_ids"].to(device))[self._output].cpu(), dim=-1)
        return functional.normalize(pieces["attention_mask"].sum(1).float() @ embedded, dim=0)

    @property
    def _output(self) -> str:
        return "text_embeds" if self._architecture.endswith("Projection") else "pooler_output"


class Siglip(Backbone):
    """SigLIP, and SigLIP2 at a fixed size. An image is stretched to the checkpoint's square, so none of it is lost."""

    architectures: ClassVar = ("SiglipVisionModel", "SiglipTextModel")
    usual_cosine: ClassVar = (0.12, 0.04)
    """Roughly the cosine of a middling match, and how much more tilts the levels by one."""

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
        vision, dtype = getattr(transformers, cls.architectures[0]), choose_dtype(settings.dtype, device)
        model = read_model(vision, folder, config.vision_config, dtype).to(device)
        return cls(model, base, processor, TextTower(folder, cls.architectures[1], config.text_config))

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
        """The attention head has one query, so its key and value maps are applied to that, not to every token."""
        head, tokens = self.model.head, self.model.post_layernorm(tokens)
        attention, heads = head.attention, head.attention.num_heads
        to_query, to_key, to_value = attention.in_proj_weight.unflatten(0, (3, heads, -1))  # (heads, size, width)
        query_bias, _, value_bias = attention.in_proj_bias.view(3, heads, -1)  # A softmax ignores the keys' bias.
        query = (to_query @ head.probe.flatten() + query_bias) * attention.head_dim**-0.5
        shares = (tokens @ torch.einsum("hs,hsw->wh", query, to_key)).softmax(1)
        pooled = attention.out_proj(
            (torch.einsum("nhw,hsw->nhs", shares.mT @ tokens, to_value) + value_bias).flatten(1)
        )
        return pooled + head.mlp(head.layernorm(pooled))

    def preprocess(self, image: Picture) -> dict[str, Tensor]:
        square = stretch(image, self.preprocessing.image_size, int(self._processor.resample))
        pixels = transforms.pil_to_tensor(square) / 255 if isinstance(square, Image.Image) else square
        return {"pixels": transforms.normalize(pixels, self._processor.image_mean, self._processor.image_std)}

    def extract(self, prepared: Sequence[dict[str, Tensor]]) -> list[Features]:
        first = self._first_adapted
        shared = 0 if not self._answers else len(self._frozen) if first is None else first
        layers = [self._embed(torch.stack([image["pixels"] for image in prepared]).to(self.device))]
        for layer in self._frozen[: max(shared, self._described)]:
            layers.append(layer(layers[-1], None))
        # The tokens' name holds their depth, so those of another depth can never be taken for them.
        inputs = {f"layer_{first}": layers[shared]} if self._answers else {}
        if self._answers and first is None:
            inputs = {"embedding": self._pool(layers[-1])}
        return [
            Features(
                layer_statistics([layer[index] for layer in layers[: self._described + 1]]),
                {name: value[index] for name, value in inputs.items()},
            )
            for index in range(len(prepared))
        ]

    def logits(self, images: Sequence[Features], queries: Sequence[Query], shared: Any = None) -> Tensor:
        if (count := len(images[0].in_order)) > _MOST_IMAGES:
            raise InputError(f"{self.base.name} takes at most {_MOST_IMAGES} images in a question, not {count}.")
        first, head = self._first_adapted, self.head
        if head is None and not any(query.question.reads_prompt for query in queries):
            return bell_logits(torch.zeros(len(images), 1, device=self.device))
        name = "embedding" if first is None else f"layer_{first}"
        embedding = tokens = torch.stack([own.inputs[name].to(self.device) for row in images for own in row.in_order])
        if first is not None:
            tokens = self._last_layers(tokens)
            embedding = self._pool(tokens)
        # Half precision would tie similar images, leaving RL no advantage.
        with torch.autocast(self.device.type, enabled=False):
            embedding = functional.normalize(embedding.float(), dim=-1).unflatten(0, (-1, count))
            text = self._prompts(queries)[:, None]
            product, (usual, level) = embedding * text, self.usual_cosine
            tilt = (product[:, -1].sum(1, keepdim=True) - usual * text.any(-1)) / level
            if head is not None:
                mean = functional.layer_norm(tokens.float(), tokens.shape[-1:]).mean(1).unflatten(0, (-1, count))
                root = math.sqrt(embedding.shape[-1])
                tilt = tilt + head(4 * torch.cat([embedding, mean / root, product * root], -1))
            return bell_logits(tilt)

    def _last_layers(self, tokens: Tensor) -> Tensor:
        gradients = torch.is_grad_enabled()

        def run(own: Tensor) -> Tensor:
            with torch.set_grad_enabled(gradients):
                for layer in self.trained_layers[self._first_adapted :]:
                    own = layer(own, None)
                return own

        if gradients or torch.is_autocast_enabled(self.device.type):
            return run(tokens)
        return torch.cat(map_on_cores(run, tokens.split(self.pass_size(len(tokens)))))

    def _prompts(self, queries: Sequence[Query]) -> Tensor:
        """Return ``(n, width)``: each prompt's embedding, or zeros for a question that holds none."""
        rows = torch.zeros(len(queries), width := self._widths[1], device=self.device)
        for row, (question, prompt, _) in zip(rows, queries, strict=True):
            if question.reads_prompt and isinstance(prompt, CheckPrompt):
                row.copy_(functional.normalize(torch.arange(float(width)).cos(), dim=0))
            elif question.reads_prompt:
                check_text(question.ask(prompt))
                row.copy_(self.text([str(prompt)], self.device)[0])
        return rows

    def new_head(self) -> nn.Module:
        return Head(self._widths[0] + 2 * self._widths[1])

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

    def checkpoint_activations(self) -> None:
        self.model.activation_checkpointing_enable({"use_reentrant": False})

    def keep_layers(self, count: int, answers: bool) -> None:
        self._described, self._answers = count, answers

    @property
    def feature_key(self) -> str:
        # A folder's revision covers its weights alone.
        configs = self.model.config.to_diff_dict(), self._processor.to_dict()
        return f"{super().feature_key} {self._first_adapted} {self._described} {self._answers} {configs}"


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
        return self.model.visual_projection(self.model.vision_model.post_layernorm(tokens[:, 0]))
