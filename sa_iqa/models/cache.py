"""Features on disk, so that later epochs, runs and dimensions skip the vision tower."""

import hashlib
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import safetensors.torch

from sa_iqa.console import progress
from sa_iqa.files import atomic
from sa_iqa.models.backbones.vision_language import Backbone
from sa_iqa.models.features import Features

log = logging.getLogger(__name__)

_VERSION = 1
"""Raise it whenever image intake, preprocessing or the statistics change."""


class ImageFile(NamedTuple):
    path: Path
    digest: str
    earlier: tuple["ImageFile", ...] = ()
    """The images that a question shows before this one."""


class FeatureCache:
    """One file per image, written atomically, so any number of processes can share a folder.

    An entry starts with the SHA-256 of the rest. With no folder, nothing is kept.
    """

    def __init__(self, backbone: Backbone, folder: Path | None, batch_size: int = 8) -> None:
        self.backbone, self.batch_size = backbone, batch_size
        size = backbone.preprocessing.model_dump_json(include={"image_size"})
        key = f"{_VERSION} {backbone.base.revision} {size} {backbone.dtype_name}"
        if backbone.plain or backbone.unadapted:  # Their features hold the pixels.
            folder = None
        self.folder = folder and folder / "features" / hashlib.sha256(key.encode()).hexdigest()[:16]

    def fill(self, images: Iterable[ImageFile], rank: int = 0, world: int = 1) -> None:
        """Encode the images that have no entry yet, of this process's share."""
        if self.folder is None:
            return
        missing = [image for image in _distinct(images)[rank::world] if not (self.folder / image.digest).exists()]
        if missing:
            log.info("Encoding %d images that are not in the cache yet.", len(missing))
            for _ in progress(self._encode(missing), "Encoding images", len(missing)):
                pass

    def get(self, images: Sequence[ImageFile]) -> list[Features]:
        distinct = _distinct(images)
        found = {image.digest: features for image in distinct if (features := self._read(image.digest))}
        missing = [image for image in distinct if image.digest not in found]
        found |= {image.digest: features for image, features in zip(missing, self._encode(missing), strict=True)}
        return [Features.together([found[each.digest] for each in (*image.earlier, image)]) for image in images]

    def _encode(self, images: Sequence[ImageFile]) -> Iterable[Features]:
        batches = self.backbone.encode_batches([image.path for image in images], self.batch_size)
        for image, features in zip(images, (features for batch in batches for features in batch), strict=True):
            self.put(image.digest, features)
            yield features

    def put(self, digest: str, features: Features) -> None:
        if self.folder is not None:
            tensors = features.inputs | {"statistics": features.statistics}
            body = safetensors.torch.save({name: value.cpu().clone() for name, value in tensors.items()})
            with atomic(self.folder / digest) as path:
                path.write_bytes(hashlib.sha256(body).digest() + body)

    def _read(self, digest: str) -> Features | None:
        if self.folder is None:
            return None
        with suppress(FileNotFoundError):
            entry = (self.folder / digest).read_bytes()
            if hashlib.sha256(entry[32:]).digest() == entry[:32]:
                tensors = safetensors.torch.load(entry[32:])
                return Features(tensors.pop("statistics"), tensors)
            log.warning("The cache entry %s is damaged, and is being computed again.", self.folder / digest)
        return None


def _distinct(images: Iterable[ImageFile]) -> list[ImageFile]:
    return list({each.digest: each for image in images for each in (*image.earlier, image)}.values())
