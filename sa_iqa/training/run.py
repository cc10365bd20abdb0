"""``sa-iqa train``: check everything, train each dimension in turn, score the test split once, and export."""

import logging
import shlex

import torch

from sa_iqa.data_modules import load_data
from sa_iqa.callbacks.publish import publish_or_warn
from sa_iqa.integrations.hub import Repository
from sa_iqa.training.origin import origin_of
from sa_iqa.errors import InputError
from sa_iqa.evaluation.devices import resolve_device
from sa_iqa.evaluation.run import untrained_scorer
from sa_iqa.evaluation.run_folder import MODEL, Result, choose_folder, finish_run, start_run
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.modeling.folder import save_scorer
from sa_iqa.settings.schema import Settings
from sa_iqa.training.adapter import check_logger, train_adapter
from sa_iqa.training.baseline import fit_baseline
from sa_iqa.training.namer import fit_namer
from sa_iqa.training.readout import fit_readout

log = logging.getLogger(__name__)


def train(settings: Settings) -> Result:
    if settings.model or settings.predictions or settings.outputs or settings.evaluation.split == "all":
        raise InputError(
            "model=, predictions=, outputs and evaluation.split=all are for eval.py. Remove them to train."
        )
    check_logger(settings.logger)
    device = resolve_device(settings)
    folder = choose_folder(settings, training=True)
    publish = settings.publish
    repository = Repository(publish.repo, publish.public, publish.replace) if publish.repo else None
    if repository:
        repository.check()
    data = load_data(settings, device)
    for name, splits in data.splits.items():
        for needed in ("train", settings.evaluation.split):
            data.split(name, needed)
        sizes = ", ".join(f"{len(split)} {split_name}" for split_name, split in splits.items())
        log.info(
            "%s: %s%s %s.",
            name,
            sizes,
            " synthetic" if data.synthetic else "",
            "images" if settings.task == "rating" else "questions",
        )

    log.info(
        "Training %s at %d pixels on %s, into %s.", settings.backbone.name, settings.backbone.image_size, device, folder
    )
    scorer = untrained_scorer(data, device)
    for name, spec in scorer.dimensions.items():
        spec.origin = origin_of(data, name)
    if repository:
        repository.check_fit(scorer.backbone.manifest(scorer.dimensions))
    start_run(folder, settings, data.problems)
    evaluator, histories = Evaluator(scorer, data), {}
    for name, splits in data.splits.items():
        evaluator.cache.fill(example.file for example in (splits["train"] + splits["val"]).examples)
        fit_namer(evaluator, name)
        val_scores = None
        if settings.lora.enabled:
            best = train_adapter(evaluator, name, folder, repository if publish.during else None)
            histories[name], val_scores = best.history, best.scores
            val = splits["val"].examples
            if settings.task == "rating" and val and (val_scores is None or len(val_scores) != len(val)):
                val_scores = torch.from_numpy(evaluator.score(scorer.dimensions[name], val))
        if settings.readout.enabled:
            fit_readout(evaluator, name, val_scores)
        fit_baseline(evaluator, name, val_scores)

    log.info("Scoring the %s split.", settings.evaluation.split)
    predictions, summary = evaluator.evaluate()
    for name, spec in scorer.dimensions.items():
        spec.metrics = summary[name]
    save_scorer(scorer, folder / MODEL)
    result = finish_run(folder, str(settings.name), predictions, summary, histories)
    if repository:
        flags = ["--public"] * publish.public + ["--replace"] * publish.replace
        command = shlex.join(["sa-iqa", "publish", str(folder / MODEL), repository.name, *flags])
        publish_or_warn(repository, folder / MODEL, f"The run is whole. To publish it: {command}")
    return result
