"""DataModules that cut their own crops, and keep them in the cache with a record of what was measured."""

import hashlib
import io
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

import torch
from PIL import Image

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.files import atomic, write_json
from sa_iqa.images.detection import Detector
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.models.cache import ImageFile
from sa_iqa.models.manifest import Manifest
from sa_iqa.settings import require
from sa_iqa.settings.schema import NAMES_SLOT, DetectorSettings, SegmenterSettings, Settings

Record = dict[str, Any]
_VERSION = 1
"""Raise it whenever the synthetic scenes, the counterfactuals, the measurements or the views change."""


class CropsDataModule(RewardDataModule):
    """Its one dimension asks about several images, which SAM2 cuts out.

    Args:
        image_size: the backbone's, for which the crops are cut.
        segmenter, detector: those groups of settings.
        device: where they run.
    """

    def __init__(
        self,
        *,
        image_size: int | None = 128,
        segmenter: Any = None,
        detector: Any = None,
        device: str | torch.device = "cpu",
        **arguments: Any,
    ) -> None:
        super().__init__(**arguments)
        require(len(self.dimensions) == 1, f"A recipe for the {self.task} task has one dimension.")
        require(
            not (self.options.kind == "demo" and self.options.root),
            "data=demo draws its own scenes. Remove data.root or data=demo.",
        )
        require(self.options.kind != "coco" or self.options.root, "Name the COCO folder in data.root=DIR.")
        self.image_size, self.folder = image_size or 128, self.cache_dir / self.task
        self.segmenter = Segmenter(*dict(SegmenterSettings.of(segmenter or {})).values(), torch.device(device))
        self.detector = Detector(*dict(DetectorSettings.of(detector or {})).values(), torch.device(device))
        self.tools = repr([segmenter, detector])
        """For the keys of records."""
        for question in self.questions.values():
            question.reads_names = NAMES_SLOT in question.text

    @classmethod
    def from_settings(cls, settings: Settings, device: torch.device, /, **more: Any) -> Self:
        tools = {"segmenter": settings.segmenter, "detector": settings.detector}
        return super().from_settings(
            settings, device, image_size=settings.backbone.image_size, device=device, **tools, **more
        )

    def suit(self, manifest: Manifest) -> None:
        self.image_size = manifest.preprocessing.image_size


def fingerprint(key: list[Any]) -> str:
    return hashlib.sha256(repr([_VERSION, key]).encode()).hexdigest()[:24]


def stored_image(digest: str, folder: Path) -> ImageFile:
    return ImageFile(folder / "views" / f"{digest}.png", digest)


def store_image(image: Image.Image, folder: Path) -> str:
    """Return the digest, by which the feature cache knows the image again."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    stored = stored_image(hashlib.sha256(file.getvalue()).hexdigest(), folder)
    if not stored.path.exists():
        with atomic(stored.path) as temporary:
            temporary.write_bytes(file.getvalue())
    return stored.digest


def remembered(folder: Path, key: list[Any], make: Callable[[], Iterable[Record]]) -> list[Record]:
    """``key`` holds all that the records depend on."""
    file = folder / "measured" / f"{fingerprint(key)}.json"
    if not file.exists():
        write_json(file, list(make()))
    return list(json.loads(file.read_bytes()))
