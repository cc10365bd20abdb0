"""DataModules that cut their own crops, and keep them in the cache with a record of what was measured."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from typing_extensions import Self

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import Example
from sa_iqa.files import digest, write_text
from sa_iqa.images.detection import Detector
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.models.cache import ImageFile
from sa_iqa.models.manifest import Manifest
from sa_iqa.settings import require
from sa_iqa.settings.schema import DetectorSettings, SegmenterSettings, Settings
from sa_iqa.synthetic.coco import Photograph, read_coco
from sa_iqa.tables.problems import Problems

log = logging.getLogger(__name__)

Record = dict[str, Any]
"""What was measured of one example, as JSON. Its ``views`` hold each slot's stored image."""
_VERSION = 7
"""Of the records. Raise it whenever the counterfactuals, the measurements or the views change."""
_SALT = 3
"""Of every key. Ids, groups and seeds are made from keys, so changing it would change a user's splits."""


class StoredViews(RewardDataModule):
    """Its dimensions ask about several images, which it cuts out and stores.

    Args:
        image_size: the backbone's, for which the crops are cut.
        segmenter, detector: those groups of settings.
        device: where they run.
    """

    def __init__(
        self,
        *,
        image_size: int | None = 224,
        segmenter: Any = None,
        detector: Any = None,
        device: str | torch.device = "cpu",
        **arguments: Any,
    ) -> None:
        super().__init__(**arguments)
        self.image_size, self.folder = image_size or 224, self.cache_dir / self.task
        sam2, detectors = SegmenterSettings.of(segmenter or {}), DetectorSettings.of(detector or {})
        self.segmenter = Segmenter(sam2.name, sam2.config, torch.device(device))
        self.detector = Detector(detectors.name, detectors.open_name, torch.device(device))
        self._tools = [sam2.config, *map(_weights, (sam2.name, detectors.name, detectors.open_name))]

    @classmethod
    def from_settings(cls, settings: Settings, device: torch.device, /, **more: Any) -> Self:
        tools = {"segmenter": settings.segmenter, "detector": settings.detector}
        return super().from_settings(
            settings, device, image_size=settings.backbone.image_size, device=device, **tools, **more
        )

    def require_files(self) -> None:
        """Refuse settings that name nothing to read. A run asks before it downloads its backbone."""

    def match_model(self, manifest: Manifest) -> None:
        super().match_model(manifest)
        self.image_size = manifest.preprocessing.image_size

    def records(self, key: Any, files: Sequence[Path], make: Callable[[], Iterable[Record]]) -> list[Record]:
        """Find records in the cache, or make them. ``key`` and the bytes of ``files`` are all else that shapes them."""
        digests = list(map(digest, files))
        file = self.folder / "measured" / cache_key(_VERSION, key, digests, self._tools, self.image_size)
        with suppress(FileNotFoundError, UnicodeDecodeError):
            checksum, _, text = file.read_text(encoding="utf-8").partition("\n")
            if checksum == cache_key(text):
                views = {view for record in json.loads(text) for view in record.get("views", {}).values()}
                if all(self.stored(view).is_whole() for view in views):
                    return list(json.loads(text))
        text = json.dumps(list(make()))
        for path, before in zip(files, digests, strict=True):
            require(digest(path) == before, f"{path} changed while it was in use. Run the command again.")
        write_text(file, f"{cache_key(text)}\n{text}")
        return list(json.loads(text))

    def store(self, image: Image.Image) -> ImageFile:
        return ImageFile.store(image, self.folder / "views")

    def stored(self, name: str) -> ImageFile:
        return ImageFile.stored_in(self.folder / "views", name)


class CropsDataModule(StoredViews):
    """Its one dimension asks about a benchmark's cases, or scenes that it composes, and SAM2 cuts out their objects."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        require(len(self.dimensions) == 1, f"A recipe for the {self.task} task has one dimension.")
        require(
            not (self.options.kind == "demo" and self.options.root),
            "data=demo draws its own scenes. Remove data.root or data=demo.",
        )
        require(self.options.kind != "coco" or self.options.root, "Name the COCO folder in data.root=DIR.")
        self.fractions = {"test": self.options.test_fraction, "val": self.options.val_fraction}
        self.drawn_splits = set[str]()
        """Those that :meth:`read` gave its examples by lot."""
        self.unusable = Problems()
        """Rows that are left out through no fault of their file."""

    def setup(self, stage: str | None = None) -> None:
        if self.splits:
            return
        super().setup(stage)
        self.drawn[self.dimension] |= self.drawn_splits
        for problem in self.unusable:
            self.set_aside[self.dimension].add(*problem)
        if self.unusable:
            log.warning("%d rows cannot be judged. They are left out, and listed in skipped.csv.", len(self.unusable))

    @cached_property
    def coco(self) -> tuple[list[Photograph], str]:
        """The photographs in ``root``, if it is given, and a key that covers their bytes and annotations."""
        if not self.options.root:
            return [], ""
        photographs = read_coco(root := Path(self.options.root))
        return photographs, cache_key(*coco_digests(root, photographs))

    def example(self, record: Record, sources: Iterable[bytes], **known: Any) -> Example:
        """``sources`` are the fingerprints of the pictures that its views were cut from, the main one first."""
        *earlier, last = (self.stored(record["views"][slot]) for slot in self.slots)
        return Example(
            dimension=self.dimension,
            image=last.path,
            earlier=tuple(earlier),
            prompt=record.get("prompt"),
            sources=tuple(sources),
            **known,
        )


def cache_key(*parts: Any) -> str:
    return hashlib.sha256(repr([_SALT, parts]).encode()).hexdigest()[:24]


def coco_digests(root: Path, photographs: Sequence[Photograph]) -> tuple[str, list[str]]:
    return digest(root / "instances.json"), [each.digest for each in photographs]


def _weights(name: str) -> list[str]:
    """A local model is known by its files, since it may be trained further under the same name."""
    path = Path(name).expanduser()
    return [name, *(digest(file) for file in (path, *sorted(path.glob("*"))) if file.is_file())]
