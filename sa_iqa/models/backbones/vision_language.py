"""The frozen vision-language model: images to features, and features with text to hidden states."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from sa_iqa.images.cores import map_on_cores
from sa_iqa.images.intake import ImageSource, check_tensor, read_ahead, read_image
from sa_iqa.images.kernels import use_onednn
from sa_iqa.models.backbones import FAMILIES
from sa_iqa.models.backbones.chat import Chat
from sa_iqa.models.backbones.checkpoints import read_checkpoint
from sa_iqa.models.backbones.plain import Plain
from sa_iqa.models.backbones.revisions import locate_base
from sa_iqa.models.features import Features
from sa_iqa.models.manifest import Base, DimensionSpec, Manifest, Preprocessing
from sa_iqa.settings import schema

DTYPES = {"float32": torch.float32, "bfloat16": torch.bfloat16}
_CPU_PIXELS = 512**2
"""On a CPU, a larger batch is no faster in the tower, and holds every layer of every image at once."""


@dataclass(frozen=True)
class Prefix:
    """A batch of images as the unadapted language model has read them."""

    cache: Any
    mask: Tensor
    next_position: Tensor


def choose_dtype(name: str, device: torch.device) -> torch.dtype:
    return DTYPES[name] if name != "auto" else torch.bfloat16 if device.type == "cuda" else torch.float32


class Backbone(nn.Module):
    def __init__(self, model: Any, processor: Any, base: Base, image_size: int | None, system: str | None) -> None:
        super().__init__()
        self.model = model.requires_grad_(False).eval()
        use_onednn(model)
        self.family = FAMILIES.get(model.config.model_type, Plain)(model, processor, image_size)
        self.base, self.preprocessing = base, Preprocessing(image_size=self.family.image_size, system=system)
        self.chat = Chat(processor, system, None if self.plain else self.family.image_text())
        self.unadapted: Callable[[], AbstractContextManager[object]] | None = None
        """Set once an adapter reaches into the tower. It switches that off for a block."""

    @classmethod
    def load(cls, chosen: schema.BackboneSettings, device: torch.device) -> "Backbone":
        folder, base = locate_base(chosen.name, chosen.revision)
        model, processor = read_checkpoint(folder, choose_dtype(chosen.dtype, device), device, chosen.four_bit)
        return cls(model, processor, base, chosen.image_size, chosen.system)

    @classmethod
    def of(cls, manifest: Manifest, device: torch.device, dtype: str | None = None) -> "Backbone":
        """Load a stored model's base: in float32 on a CPU, and elsewhere as it was trained."""
        dtype = dtype or ("float32" if device.type == "cpu" else manifest.dtype)
        stored = dict(manifest.base) | dict(manifest.preprocessing)
        return cls.load(schema.BackboneSettings(**stored, dtype=dtype, four_bit=manifest.four_bit), device)

    def manifest(self, dimensions: dict[str, DimensionSpec]) -> Manifest:
        values = {"base": self.base, "preprocessing": self.preprocessing, "dtype": self.dtype_name}
        four_bit = getattr(self.model, "is_loaded_in_4bit", False)
        return Manifest.model_validate(values | {"four_bit": four_bit, "dimensions": dimensions})

    @property
    def plain(self) -> bool:
        """Whether it is of no known family, and so has no features to cache, read out or share."""
        return isinstance(self.family, Plain)

    @property
    def device(self) -> torch.device:
        return torch.device(self.model.device)

    @property
    def dtype_name(self) -> str:
        return str(self.model.dtype).removeprefix("torch.")

    def train(self, mode: bool = True) -> "Backbone":
        """Only the language model has a training mode. The tower's features must not depend on it."""
        self.training = mode
        self.model.eval()
        self.model.get_decoder().train(mode)
        return self

    def prepare(self, image: ImageSource) -> dict[str, Tensor]:
        return self.family.prepare(read_image(image))

    def encode(self, prepared: Sequence[dict[str, Tensor]]) -> list[Features]:
        """Return the frozen tower's features."""
        if self.unadapted is None:
            return self._encode(prepared)
        with self.unadapted():
            return [replace(own, prepared=image) for own, image in zip(self._encode(prepared), prepared, strict=True)]

    def encode_again(self, images: Sequence[Features]) -> list[Features]:
        """Return the features that the tower gives with the active adapter."""
        encoded = iter(self._encode([each.prepared for image in images for each in image.in_order]))
        return [Features.together(list(islice(encoded, len(image.in_order)))) for image in images]

    def _encode(self, prepared: Sequence[dict[str, Tensor]]) -> list[Features]:
        size = max(1, _CPU_PIXELS // self.family.image_size**2 if self.device.type == "cpu" else len(prepared))
        batches = [prepared[start : start + size] for start in range(0, len(prepared), size)]
        gradients = self.unadapted or any(value.requires_grad for image in prepared for value in image.values())
        with torch.autocast(self.device.type, enabled=False):
            return list(chain(*(map if gradients else map_on_cores)(self.family.encode, batches)))

    def encode_batches(self, images: Iterable[ImageSource], batch_size: int) -> Iterator[list[Features]]:
        """Encode images in order, while threads decode the next ones."""
        prepared = read_ahead(self.prepare, images, 2 * batch_size)
        while batch := list(islice(prepared, batch_size)):
            yield self.encode(batch)

    def encode_tensors(self, images: Sequence[Any], batch_size: int) -> Iterator[list[Features]]:
        """Like :meth:`encode_batches`, for float tensors, which are not rounded and keep their gradients."""
        for start in range(0, len(images), batch_size):
            batch = images[start : start + batch_size]
            for image in batch:
                check_tensor(image)
            with torch.autocast(self.device.type, enabled=False):
                prepared = [self.family.prepare(image.to(self.device).float().expand(3, -1, -1)) for image in batch]
            yield self.encode(prepared)

    def encode_sets(self, sets: Sequence[Sequence[Image.Image]], known: dict[bytes, Features]) -> list[Features]:
        """Encode the images of each question. ``known`` keeps those of the last call, which the next often repeats."""
        keys = [[hashlib.sha256(repr(i.size).encode() + i.tobytes()).digest() for i in images] for images in sets]
        needed = dict(zip(chain(*keys), chain(*sets), strict=True))
        for key in known.keys() - needed.keys():
            del known[key]
        new = [key for key in needed if key not in known]
        known.update(zip(new, chain(*self.encode_batches([needed[key] for key in new], 8)), strict=True))
        return [Features.together([known[key] for key in row]) for row in keys]

    def read(self, images: Sequence[Features], texts: Sequence[list[int]], last: int = 1) -> Tensor:
        """Read each image with its text, and return the ``(batch, last, width)`` final states at the text's end."""
        if isinstance(family := self.family, Plain):
            sets = zip((image.in_order for image in images), texts, strict=True)
            return torch.stack([family.read(self.chat.opening_text(len(own)), own, text, last) for own, text in sets])
        rows = [self._image_ids(image) + text for image, text in zip(images, texts, strict=True)]
        ids, mask = self._pad(rows)
        output = self.model.model(attention_mask=mask, use_cache=False, **self._image_inputs(images, ids, mask))
        return _ends(output.last_hidden_state, mask, last)

    def read_prefix(self, images: Sequence[Features]) -> Prefix:
        ids, mask = self._pad([self._image_ids(image) for image in images])
        inputs = self._image_inputs(images, ids, mask)
        cache = self.model.model(attention_mask=mask, use_cache=True, **inputs).cache
        # Text resumes after the highest position on any axis.
        highest = inputs["position_ids"].reshape(-1, *ids.shape).amax((0, 2))
        return Prefix(cache, mask, highest + 1)

    def read_after(self, prefix: Prefix, texts: Sequence[list[int]], last: int = 1) -> Tensor:
        """Like :meth:`read`, from images that are already read. The prefix is left as it was."""
        ids, mask = self._pad(texts)
        output = self.model.model(
            **self.family.closing_inputs(ids),
            attention_mask=torch.cat([prefix.mask, mask], 1),
            position_ids=prefix.next_position[:, None] + torch.arange(ids.shape[1], device=self.device),
            cache=prefix.cache,
            use_cache=True,
        )
        prefix.cache.crop(-ids.shape[1])
        return _ends(output.last_hidden_state, mask, last)

    def _image_ids(self, image: Features) -> list[int]:
        return self.chat.image_ids([len(each.inputs["tokens"]) for each in image.in_order])

    def _image_inputs(self, images: Sequence[Features], ids: Tensor, mask: Tensor) -> dict[str, Any]:
        flat = [each for image in images for each in image.in_order]
        inputs = [{key: value.to(self.device) for key, value in image.inputs.items()} for image in flat]
        return {"input_ids": ids} | self.family.image_inputs(inputs, ids, mask)

    def _pad(self, rows: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
        """Pad on the right, where causal attention never looks."""
        ids = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=-1).to(self.device)
        mask = ids >= 0
        return torch.where(mask, ids, self.chat.padding), mask.long()


def _ends(states: Tensor, mask: Tensor, last: int) -> Tensor:
    positions = mask.sum(1, keepdim=True) + torch.arange(-last, 0, device=mask.device)
    return states.take_along_dim(positions[..., None], dim=1)
