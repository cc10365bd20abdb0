"""A model as a checkpoint holds it, and a model folder from a checkpoint."""

import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from sa_iqa.errors import InputError, reason
from sa_iqa.models.backbones import stored_backbone
from sa_iqa.models.drift import DriftReference
from sa_iqa.models.folder import save_scorer
from sa_iqa.models.language_model import LanguageModel
from sa_iqa.models.manifest import DimensionSpec, Manifest
from sa_iqa.models.merge import merge_models
from sa_iqa.models.namer import Namer
from sa_iqa.models.readout import Readout
from sa_iqa.models.scorer import Scorer
from sa_iqa.settings import require
from sa_iqa.settings.schema import LoraSettings, TrainingSettings

MODEL_KEY = "sa_iqa"
_PARTS = {"readout": ("readouts", Readout), "namer": ("namers", Namer), "baseline": ("baselines", DriftReference)}


def pack(scorer: Scorer, names: Sequence[str], lora: LoraSettings) -> dict[str, Any]:
    """Return text and tensors alone, so that loading runs no code."""
    specs, parts = {name: scorer.dimensions[name] for name in names}, dict[Any, Any]()
    for spec in specs.values():
        for key, (shelf, _) in _PARTS.items():
            parts |= {file: vars(getattr(scorer, shelf)[file])} if (file := getattr(spec, key)) else {}
        parts[spec.fitted_on] = scorer.fitted_on[str(spec.fitted_on)]
    return {"manifest": scorer.manifest(specs).model_dump_json(), "lora": lora.model_dump(), "parts": parts}


def unpack(stored: dict[str, Any], scorer: Scorer | None = None) -> Scorer:
    """Undo :func:`pack`, into ``scorer`` or else onto the stored base. The trained weights are still to be set."""
    manifest, lora = Manifest.model_validate_json(stored["manifest"]), LoraSettings(**stored["lora"])
    if scorer is None:
        scorer = Scorer(stored_backbone(manifest, torch.device("cpu"), manifest.dtype))
        scorer.backbone.check_training(lora, TrainingSettings(whole_model=manifest.language_model), False)
        scorer.tuned = LanguageModel(scorer.backbone) if manifest.language_model else None
    for name, spec in manifest.dimensions.items():
        scorer.dimensions[name], parts = spec, stored.get("parts") or {spec.namer: stored["namer"]}  # As in format 1.
        for key, (shelf, kind) in _PARTS.items():
            if file := getattr(spec, key):
                getattr(scorer, shelf)[file] = kind(**{part: own.cpu() for part, own in parts[file].items()})
        if spec.fitted_on:
            scorer.fitted_on[spec.fitted_on] = parts[spec.fitted_on].cpu()
        if spec.adapter and name not in scorer.adapters:
            scorer.adapters.add(name, lora, kind=spec.kind)
    return scorer


def unfinished(spec: DimensionSpec, figure: str, value: float, count: int) -> DimensionSpec:
    """Give a dimension the one figure that is known of it."""
    warning = "its run had not finished. The figure is its adapter's alone, on the rows that chose its epoch."
    figures = {figure.lower().replace(" ", "_"): value, "n": count, "split": "val", "warnings": [warning]}
    return spec.model_copy(update={"metrics": figures})


def export_checkpoint(path: Path, output: Path) -> None:
    """Write the best epoch so far. A finished run's checkpoint gives that dimension of the run's model."""
    run = path.absolute().parent.parent
    if (run / "metrics.json").is_file() and path.stem in Manifest.read(run / "model").dimensions:
        merge_models([run / "model"], output, only=path.stem)
        return
    try:
        callbacks = torch.load(path, map_location="cpu", weights_only=True)["callbacks"]
        best, history = callbacks["BestEpoch"], callbacks["BestEpoch"]["history"]
        require(
            history["best"] is not None,
            f"{path} has collapsed, or has no validation figure yet that beats its start. Let it finish.",
        )
        stored = best.get("record") or callbacks["Exportable"]  # The second is format 1's.
    except (pickle.UnpicklingError, RuntimeError, EOFError, LookupError, TypeError) as error:
        raise InputError(
            f"{path} is not a checkpoint of an sa-iqa run ({reason(error)}). Name a run's model/."
        ) from None
    scorer, value = unpack(stored), history["validations"][history["best"]]["value"]
    if scorer.tuned:
        scorer.tuned.set_state(best["weights"])
    else:
        scorer.adapters.set_state(next(iter(scorer.dimensions)), best["weights"])
    figure = history["figure"], value, len(best["scores"])
    save_scorer(scorer, output, {name: unfinished(spec, *figure) for name, spec in scorer.dimensions.items()})
