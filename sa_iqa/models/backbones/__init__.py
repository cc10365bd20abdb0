"""All that differs between backbones. A new kind is one subclass of ``Backbone`` and one entry in ``BACKBONES``."""

import json
import logging
from pathlib import Path
from typing import Any

import torch

from sa_iqa.errors import InputError, reason
from sa_iqa.models.backbones.base import DTYPES, Backbone, Query
from sa_iqa.models.backbones.dual_encoder import Clip, NaFlex, Siglip
from sa_iqa.models.backbones.vision_language import VisionLanguage
from sa_iqa.models.manifest import Base, Manifest
from sa_iqa.settings.schema import BackboneSettings
from sa_iqa.sources import check_weights, commit_of, locate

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

log = logging.getLogger(__name__)

BACKBONES: dict[str, type[Backbone]] = {"siglip": Siglip, "siglip2": NaFlex, "clip": Clip}
"""By the ``model_type`` in a checkpoint's config. Any other is taken for a vision-language model."""


def load_backbone(settings: BackboneSettings, device: torch.device) -> Backbone:
    folder, base = locate_base(settings.name, settings.revision)
    if settings.pool_after and not issubclass(backbone_class(folder), Siglip):
        log.warning("backbone.pool_after is for dual encoders, so every layer of %s sees every patch.", base.name)
    return backbone_class(folder).from_folder(folder, base, settings, device)


def image_size_of(settings: BackboneSettings) -> int | None:
    """The size that the backbone will see, found without loading it."""
    folder = locate(settings.name, settings.revision)
    return backbone_class(folder).image_size_of(folder, settings)


def backbone_class(folder: Path) -> type[Backbone]:
    try:
        return BACKBONES.get(json.loads((folder / "config.json").read_bytes())["model_type"], VisionLanguage)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{folder} cannot be used as a backbone: it has no config.json with a model_type ({reason(error)})."
        ) from None


def stored_backbone(
    manifest: Manifest, device: torch.device, dtype: str | None = None, base: str | Path | None = None
) -> Backbone:
    """Load a stored model's base: as it was trained on a GPU that has that precision, and elsewhere in float32."""
    if base is not None and manifest.base.on_hub:
        raise InputError(f"This model's base is {manifest.base.name}, which comes from the Hub. Leave out base=.")
    precision: Any = dtype or ("auto" if manifest.dtype == "bfloat16" else "float32")
    settings = BackboneSettings(
        name=manifest.base.name if base is None else str(base),
        revision=manifest.base.revision,
        image_size=manifest.preprocessing.image_size,
        system=manifest.preprocessing.system,
        pool_after=manifest.preprocessing.pool_after,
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
    return folder, Base(name=name, revision=check_weights(folder, revision) if local else commit_of(name, folder))
