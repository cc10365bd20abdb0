"""``sa-iqa train``: check everything, train each dimension in turn, score the test split once, and export."""

import logging
import shlex
from functools import partial
from pathlib import Path
from typing import Any

import torch

from sa_iqa.callbacks.publish import publish_or_warn
from sa_iqa.data_modules import load_data
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.errors import InputError, require_extra
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.integrations.hub import Repository
from sa_iqa.models.folder import save_scorer
from sa_iqa.models.scorer import Scorer
from sa_iqa.runs.evaluate import untrained_scorer
from sa_iqa.runs.folder import MODEL, Result, choose_folder, finish_run, start_run
from sa_iqa.runs.origin import origin_of
from sa_iqa.runs.processes import Ranks
from sa_iqa.settings.schema import Settings
from sa_iqa.tasks.rating.drift import fit_baseline
from sa_iqa.training.fit import train_adapter, train_whole_model
from sa_iqa.training.namer import fit_namer
from sa_iqa.training.readout import fit_readout

log = logging.getLogger(__name__)


def train(settings: Settings) -> Result:
    if settings.model or settings.predictions or settings.outputs or settings.evaluation.split == "all":
        raise InputError(
            "model=, predictions=, outputs and evaluation.split=all are for eval.py. Remove them to train."
        )
    if settings.logger != "csv":
        require_extra(settings.logger, f"logger={settings.logger}", settings.logger)
    ranks, publish = Ranks(settings), settings.publish
    folder = choose_folder(settings, training=True) if ranks.main else Path()
    repository = Repository(publish.repo, publish.public, publish.replace) if publish.repo else None
    if repository and ranks.main:
        repository.check()
    data = ranks.connect(partial(_read, settings, ranks.device))
    folder, where = ranks.gather(folder)[0], f"{ranks.world} processes" if ranks.world > 1 else ranks.device
    log.info(
        "Training %s at %d pixels on %s, into %s.", settings.backbone.name, settings.backbone.image_size, where, folder
    )
    scorer = untrained_scorer(data, ranks.device)
    _check_backbone(scorer, settings)
    for name, spec in scorer.dimensions.items():
        spec.origin = origin_of(data, name)
    if repository:
        planned = scorer.backbone.manifest(scorer.dimensions)
        planned.language_model = settings.training.whole_model
        ranks.on_main(partial(repository.check_fit, planned))
    ranks.on_main(partial(start_run, folder, settings, data.problems))
    evaluator = Evaluator(scorer, data, ranks)
    histories = _fit_dimensions(evaluator, folder, repository if publish.during else None)

    log.info("Scoring the %s split.", settings.evaluation.split)
    predictions, summary = evaluator.evaluate()
    ranks.close()
    if not ranks.main:
        return Result(folder, summary, main=False)
    for name, spec in scorer.dimensions.items():
        spec.metrics = summary[name]
    save_scorer(scorer, folder / MODEL)
    result = finish_run(folder, str(settings.name), predictions, summary, histories)
    if repository:
        flags = ["--public"] * publish.public + ["--replace"] * publish.replace
        command = shlex.join(["sa-iqa", "publish", str(folder / MODEL), repository.name, *flags])
        publish_or_warn(repository, folder / MODEL, f"The run is whole. To publish it: {command}")
    return result


def _read(settings: Settings, device: torch.device) -> RewardDataModule:
    data, unit = load_data(settings, device), "images" if settings.task == "rating" else "questions"
    for name, splits in data.splits.items():
        for needed in ("train", settings.evaluation.split):
            data.split(name, needed)
        sizes = ", ".join(f"{len(split)} {split_name}" for split_name, split in splits.items())
        log.info("%s: %s%s %s.", name, sizes, " synthetic" if data.synthetic else "", unit)
    return data


def _check_backbone(scorer: Scorer, settings: Settings) -> None:
    if not scorer.backbone.plain:
        return
    lora, about = settings.lora, f"{settings.backbone.name} runs by its plain forward pass"
    if lora.shared_prefix or lora.vision or settings.trainer.get("strategy") == "fsdp":
        raise InputError(f"{about}. Leave out lora.shared_prefix, lora.vision and trainer.strategy=fsdp.")
    if not (lora.enabled or settings.training.whole_model):
        raise InputError(f"{about}, which gives a readout nothing to read. Set lora.enabled=true.")
    log.warning("%s, so it gets no feature cache, readout, namer or drift alarm.", about)


def _fit_dimensions(evaluator: Evaluator, folder: Path, publish_to: Repository | None) -> dict[str, Any]:
    """Return each dimension's training history."""
    scorer, settings, histories = evaluator.scorer, evaluator.settings, {}
    for splits in evaluator.data.splits.values():
        evaluator.fill_cache(splits["train"] + splits["val"])
    if settings.training.whole_model:
        histories = dict.fromkeys(scorer.dimensions, train_whole_model(evaluator, folder).history)
    for name, spec in scorer.dimensions.items():
        val, val_scores = evaluator.data.splits[name]["val"].examples, None
        if not scorer.backbone.plain:
            fit_namer(evaluator, name)
        if settings.lora.enabled:
            best = train_adapter(evaluator, name, folder, publish_to)
            histories[name], val_scores = best.history, best.scores
        if scorer.backbone.plain or settings.task != "rating":
            continue
        if name in histories and val and (val_scores is None or len(val_scores) != len(val)):
            val_scores = torch.from_numpy(evaluator.score(spec, val))
        if settings.readout.enabled:
            fit_readout(evaluator, name, val_scores)
        fit_baseline(evaluator, name, val_scores)
    return histories
