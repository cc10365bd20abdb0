"""What a DataModule makes and keeps in the cache: images under the digest of their bytes, and records about them."""

import hashlib
import io
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PIL import Image

from sa_iqa.files import atomic, write_json
from sa_iqa.models.cache import ImageFile

Record = dict[str, Any]
_VERSION = 1
"""Raise it whenever the synthetic scenes, the counterfactuals, the measurements or the views change."""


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
