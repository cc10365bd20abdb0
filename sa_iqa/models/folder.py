"""Saving a scorer as a model folder, and loading one back with proof that it still scores the same."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from sa_iqa.errors import InputError, unknown
from sa_iqa.files import atomic
from sa_iqa.models.backbones.vision_language import Backbone
from sa_iqa.models.card import write_manifest_and_card
from sa_iqa.models.drift import DriftReference
from sa_iqa.models.features import Features
from sa_iqa.models.language_model import LanguageModel
from sa_iqa.models.manifest import CLASSES, LANGUAGE_MODEL, DimensionSpec, Manifest, Probe
from sa_iqa.models.namer import Namer
from sa_iqa.models.readout import Readout
from sa_iqa.models.scorer import Scorer

_EXACT_TOLERANCE, _ROUGH_TOLERANCE = 0.005, 0.3


def weights_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


def save_scorer(scorer: Scorer, folder: Path, dimensions: dict[str, DimensionSpec] | None = None) -> None:
    """Save the given dimensions, or else all of the scorer's."""
    specs = dimensions or scorer.dimensions
    probed = {name: spec.model_copy(update={"probe": probe}) for name, spec, probe in _probe(scorer, specs)}
    with atomic(folder) as temporary:
        write_manifest_and_card(
            scorer.backbone.manifest(probed).model_copy(update={"language_model": bool(scorer.tuned)}), temporary
        )
        if scorer.tuned:
            scorer.tuned.save(temporary / LANGUAGE_MODEL)
        for spec in specs.values():
            if spec.adapter:
                scorer.adapters.save(spec.adapter, temporary / spec.adapter, spec.shared_prefix)
            if spec.readout:
                scorer.readouts[spec.readout].save(weights_file(temporary, spec.readout))
            if spec.namer:
                scorer.namers[spec.namer].save(weights_file(temporary, spec.namer))
            if spec.baseline:
                scorer.baselines[spec.baseline].save(weights_file(temporary, spec.baseline))


def select(manifest: Manifest, names: Sequence[str] | None, kind: str = "rating") -> dict[str, DimensionSpec]:
    """Pick dimensions of one kind by name, or all of that kind."""
    chosen, of_kind = {}, [name for name, spec in manifest.dimensions.items() if spec.kind == kind]
    for name in (of_kind or manifest.dimensions) if names is None else names:
        if name not in manifest.dimensions:
            raise unknown("dimension in this model", name, manifest.dimensions)
        chosen[name] = spec = manifest.dimensions[name]
        if spec.kind != kind:
            fix = f"Load it with {CLASSES[spec.kind]}." if spec.kind in CLASSES else "Upgrade sa-iqa."
            raise InputError(f"The dimension {name} is of kind {spec.kind!r}, not {kind!r}. {fix}")
    return chosen


def load_scorer(
    folder: Path, names: Sequence[str] | None, device: torch.device, dtype: str | None = None, kind: str = "rating"
) -> Scorer:
    """Load the named dimensions, or all, and check each of their parts."""
    manifest = Manifest.read(folder)
    specs = select(manifest, names, kind)
    readouts = {
        spec.readout: Readout.load(weights_file(folder, spec.readout)) for spec in specs.values() if spec.readout
    }
    scorer = Scorer(Backbone.of(manifest, device, dtype))
    scorer.dimensions, scorer.readouts = specs, readouts
    if manifest.language_model:
        scorer.tuned = LanguageModel(scorer.backbone)
        scorer.tuned.load(folder / LANGUAGE_MODEL)
    for spec in specs.values():
        if spec.namer:
            scorer.namers[spec.namer] = Namer.load(weights_file(folder, spec.namer))
        if spec.baseline:
            scorer.baselines[spec.baseline] = DriftReference.load(weights_file(folder, spec.baseline))
        if spec.adapter and spec.adapter not in scorer.adapters:
            scorer.adapters.load(spec.adapter, folder / spec.adapter)
    if all(spec.readout and not spec.adapter and spec.blend == 0 for spec in specs.values()):
        del scorer.backbone.family.tower_layers[max(readout.layers for readout in readouts.values()) :]
    exact = scorer.backbone.dtype_name == manifest.dtype == "float32" and not manifest.four_bit
    _verify(scorer, folder, _EXACT_TOLERANCE if exact else _ROUGH_TOLERANCE)
    return scorer


def _probe(scorer: Scorer, specs: dict[str, DimensionSpec]) -> Iterator[tuple[str, DimensionSpec, Probe]]:
    y, x = np.mgrid[:192, :256]
    image = Image.fromarray(np.dstack([x, y + (x // 32 + y // 32) % 2 * 60, x * y // 200]).astype(np.uint8))
    features = scorer.backbone.encode([scorer.backbone.prepare(image)])
    for name, spec in specs.items():
        images = [Features.together(features * len(spec.image_slots))]
        (answer,) = scorer.answer([spec], images, ["a coloured chequerboard"], every_part=True)
        adapter, readout = (None if part is None else float(part) for part in (answer.adapter, answer.readout))
        yield name, spec, Probe(adapter=adapter, readout=readout)


def _verify(scorer: Scorer, folder: Path, tolerance: float) -> None:
    for name, spec, probe in _probe(scorer, scorer.dimensions):
        stored = dict(spec.probe or {})
        for part, score in probe:
            if score is not None and stored.get(part) is not None and abs(score - stored[part]) > tolerance:
                raise InputError(
                    f"{folder}: the {part} of {name} scores its probe image {score:.3f}, but scored it "
                    f"{stored[part]:.3f} when it was saved. Its files, its base model or a library has changed. "
                    "Restore the folder, or use the transformers and peft releases that trained it."
                )
