"""All that differs between backbones. A new kind is one subclass of ``Backbone`` and one entry in ``BACKBONES``."""

import hashlib
import json
from pathlib import Path
from typing import Any

import torch

from sa_iqa.errors import InputError, reason
from sa_iqa.files import digest
from sa_iqa.models.backbones.base import DTYPES, Backbone, Query
from sa_iqa.models.backbones.dual_encoder import Clip, NaFlex, Siglip
from sa_iqa.models.backbones.vision_language import VisionLanguage
from sa_iqa.models.manifest import Base, Manifest
from sa_iqa.settings.schema import BackboneSettings
from sa_iqa.sources import locate

__all__ = [
    "BACKBONES",
    "DTYPES",
    "Backbone",
    "Query",
    "image_size_of",
    "load_backbone",
    "locate_base",
    "stored_backbone",
]

BACKBONES: dict[str, type[Backbone]] = {"siglip": Siglip, "siglip2": NaFlex, "clip": Clip}
"""By the ``model_type`` in a checkpoint's config. Any other is taken for a vision-language model."""


def load_backbone(settings: BackboneSettings, device: torch.device) -> Backbone:
    folder, base = locate_base(settings.name, settings.revision)
    return _kind(folder).from_folder(folder, base, settings, device)


def image_size_of(settings: BackboneSettings) -> int | None:
    """The size that the backbone will see, found without loading it."""
    folder = locate(settings.name, settings.revision)
    return _kind(folder).image_size_of(folder, settings)


def _kind(folder: Path) -> type[Backbone]:
    try:
        return BACKBONES.get(json.loads((folder / "config.json").read_bytes())["model_type"], VisionLanguage)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{folder} cannot be used as a backbone: it has no config.json with a model_type ({reason(error)})."
        ) from None


def stored_backbone(
    manifest: Manifest, device: torch.device, dtype: str | None = None, base: str | Path | None = None
) -> Backbone:
    """Load a stored model's base: in float32 on a CPU, and elsewhere as it was trained. ``base`` is its folder."""
    if base is not None and manifest.base.on_hub:
        raise InputError(f"This model's base is {manifest.base.name}, which comes from the Hub. Leave out base=.")
    precision: Any = dtype or ("float32" if device.type == "cpu" else manifest.dtype)
    settings = BackboneSettings(
        name=manifest.base.name if base is None else str(base),
        revision=manifest.base.revision,
        image_size=manifest.preprocessing.image_size,
        system=manifest.preprocessing.system,
        dtype=precision,
        four_bit=manifest.four_bit,
    )
    backbone = load_backbone(settings, device)
    backbone.use_version(manifest.preprocessing.version)
    return backbone


def locate_base(name: str, revision: str | None) -> tuple[Path, Base]:
    """Find a backbone's folder, and the revision that identifies its weights."""
    local = Path(name).expanduser().is_dir()
    if revision and revision.startswith("sha256:") and not local:
        raise InputError(
            f"The base model's folder {name} does not exist here. Say where it is, with "
            "from_pretrained(..., base=FOLDER), or on the command line with --base or base=."
        )
    folder = locate(name, revision)
    if not local:
        commit = folder.parts[-name.count("/")]  # A snapshot is named for it, and the name may go on to a subfolder.
        return folder, Base(name=name, revision=commit)
    hashes = "".join(digest(file) for file in sorted(folder.glob("*.safetensors")))
    found = f"sha256:{hashlib.sha256(hashes.encode()).hexdigest()}"
    if revision not in (None, found):
        raise InputError(f"The weights in {folder} are not revision {revision}. Restore them, or train again.")
    return folder, Base(name=name, revision=found)
