"""Saving a scorer as a model folder, and loading one back with proof that it still scores the same."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from sa_iqa.errors import InputError, unknown
from sa_iqa.files import atomic
from sa_iqa.modeling.backbone import Backbone
from sa_iqa.modeling.baseline import Baseline
from sa_iqa.modeling.card import describe
from sa_iqa.modeling.features import Features
from sa_iqa.modeling.manifest import CLASSES, DimensionSpec, Manifest, Probe
from sa_iqa.modeling.namer import Namer
from sa_iqa.modeling.readout import Readout
from sa_iqa.modeling.scorer import Scorer

_PROBE_TOLERANCE = {"float32": 0.005, "bfloat16": 0.3}


def weights_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


def save_scorer(scorer: Scorer, folder: Path) -> None:
    backbone = scorer.backbone
    probes = _probe(scorer)
    manifest = Manifest.model_validate(
        {
            "base": backbone.base,
            "preprocessing": backbone.preprocessing,
            "dtype": backbone.dtype_name,
            "dimensions": {
                name: spec.model_copy(update={"probe": probes[name]}) for name, spec in scorer.dimensions.items()
            },
        }
    )
    with atomic(folder) as temporary:
        describe(manifest, temporary)
        for spec in scorer.dimensions.values():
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
    dtype = dtype or ("float32" if device.type == "cpu" else manifest.dtype)
    base = manifest.base
    scorer = Scorer(Backbone.load(base.name, base.revision, manifest.preprocessing.image_size, dtype, device))
    scorer.dimensions, scorer.readouts = specs, readouts
    for spec in specs.values():
        if spec.namer:
            scorer.namers[spec.namer] = Namer.load(weights_file(folder, spec.namer))
        if spec.baseline:
            scorer.baselines[spec.baseline] = Baseline.load(weights_file(folder, spec.baseline))
        if spec.adapter and spec.adapter not in scorer.adapters:
            scorer.adapters.load(spec.adapter, folder / spec.adapter)
    if all(spec.readout and not spec.adapter and spec.blend == 0 for spec in specs.values()):
        del scorer.backbone.family.tower_layers[max(readout.layers for readout in readouts.values()) :]
    _verify(scorer, folder, max(_PROBE_TOLERANCE[dtype], _PROBE_TOLERANCE[manifest.dtype]))
    return scorer


def _probe(scorer: Scorer) -> dict[str, Probe]:
    y, x = np.mgrid[:192, :256]
    image = Image.fromarray(np.dstack([x, y + (x // 32 + y // 32) % 2 * 60, x * y // 200]).astype(np.uint8))
    features = scorer.backbone.encode([scorer.backbone.prepare(image)])
    answers = [
        scorer.answer(
            [spec], [Features.together(features * len(spec.image_slots))], ["a coloured chequerboard"], every_part=True
        )[0]
        for spec in scorer.dimensions.values()
    ]
    return {
        name: Probe(
            adapter=None if answer.adapter is None else float(answer.adapter),
            readout=None if answer.readout is None else float(answer.readout),
        )
        for name, answer in zip(scorer.dimensions, answers, strict=True)
    }


def _verify(scorer: Scorer, folder: Path, tolerance: float) -> None:
    for name, probe in _probe(scorer).items():
        stored = dict(scorer.dimensions[name].probe or {})
        for part, score in probe:
            if score is not None and stored.get(part) is not None and abs(score - stored[part]) > tolerance:
                raise InputError(
                    f"{folder}: the {part} of {name} scores its probe image {score:.3f}, but scored it "
                    f"{stored[part]:.3f} when it was saved. Its files, its base model or a library has changed. "
                    "Restore the folder, or use the transformers and peft releases that trained it."
                )
