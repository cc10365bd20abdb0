"""A model folder from a run that has not finished: its best adapter so far, with no readout yet."""

import pickle
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback

from sa_iqa.callbacks.best_epoch import BestEpoch
from sa_iqa.errors import InputError, reason
from sa_iqa.models.backbones.vision_language import Backbone
from sa_iqa.models.folder import save_scorer
from sa_iqa.models.manifest import DimensionSpec, Manifest
from sa_iqa.models.merge import merge_models
from sa_iqa.models.namer import Namer
from sa_iqa.models.scorer import Scorer
from sa_iqa.runs.folder import METRICS, MODEL
from sa_iqa.settings.schema import LoraSettings


def unfinished(spec: DimensionSpec, best: BestEpoch) -> DimensionSpec:
    """Give a dimension the one figure that is known of it."""
    history = best.history
    if history["best"] is None or best.scores is None:
        raise InputError(f"{best.label} has collapsed, or has no validation figure yet. Let its run finish.")
    figure = history["figure"].lower().replace(" ", "_")
    metrics = {figure: history["validations"][history["best"]]["value"], "n": len(best.scores), "split": "val"}
    warning = "its run had not finished, so this is the adapter alone, and its figure chose it."
    return spec.model_copy(update={"metrics": metrics | {"warnings": [warning]}})


class Exportable(Callback):
    """Puts in each checkpoint what a model folder needs beside the weights."""

    def __init__(self, scorer: Scorer, dimension: str, lora: LoraSettings) -> None:
        spec = scorer.dimensions[dimension]
        self._state = {
            "manifest": scorer.backbone.manifest({dimension: spec}).model_dump_json(),
            "lora": vars(lora),
            "namer": vars(scorer.namers[spec.namer]) if spec.namer else None,
        }

    def state_dict(self) -> dict[str, Any]:
        return self._state


def export_checkpoint(path: Path, output: Path) -> None:
    """A finished run's checkpoint gives that dimension of the run's model, readout and all."""
    run = path.absolute().parent.parent
    if (run / METRICS).is_file() and path.stem in Manifest.read(run / MODEL).dimensions:
        merge_models([run / MODEL], output, only=path.stem)
        return
    try:
        callbacks = torch.load(path, map_location="cpu", weights_only=True)["callbacks"]
        stored, progress = callbacks[Exportable.__name__], callbacks[BestEpoch.__name__]
    except (pickle.UnpicklingError, RuntimeError, EOFError, LookupError, TypeError) as error:
        raise InputError(
            f"{path} is not a checkpoint of an sa-iqa run ({reason(error)}). Name a run's model/."
        ) from None
    manifest = Manifest.model_validate_json(stored["manifest"])
    ((name, spec),) = manifest.dimensions.items()
    best = BestEpoch(name, "", 0)
    best.load_state_dict(progress)
    spec = unfinished(spec, best)
    scorer = Scorer(Backbone.of(manifest, torch.device("cpu"), manifest.dtype))
    scorer.adapters.add(name, LoraSettings(**stored["lora"]))
    scorer.adapters.set_state(name, progress["weights"])
    if spec.namer:
        scorer.namers[spec.namer] = Namer(**stored["namer"])
    save_scorer(scorer, output, {name: spec})
