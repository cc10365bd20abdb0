"""A training run: check everything, train each dimension in turn, score the test split once, and export."""

import logging
import shlex
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from copy import deepcopy
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback

from sa_iqa.callbacks import LastCheckpoint, PublishBest
from sa_iqa.callbacks.publish import publish_or_warn
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.distill.student import add_teacher_figures, settings_and_teacher, student_seconds, write_labels
from sa_iqa.distill.tables import DistilledTables
from sa_iqa.distill.teacher import Teacher
from sa_iqa.errors import require_extra
from sa_iqa.evaluation.predictions import PARTS
from sa_iqa.evaluation.predictor import Predictor, untrained_model
from sa_iqa.files import write_json
from sa_iqa.integrations.hub import Repository
from sa_iqa.models.stored import StoredModel
from sa_iqa.rewards.fusion import weights_after_training
from sa_iqa.runs.folder import MODEL, SPEED, RunFolder
from sa_iqa.runs.processes import Processes
from sa_iqa.runs.results import Run, finish, inputs_of, load_data, run_and_print
from sa_iqa.runs.small_tables import PROBE_IMAGES
from sa_iqa.runs.trainer import fit
from sa_iqa.settings import require
from sa_iqa.settings.schema import ModuleSettings, Settings
from sa_iqa.training.checks import check_training
from sa_iqa.training.module import RewardModule
from sa_iqa.training.origin import without_folders
from sa_iqa.training.starting_model import StartingModel
from sa_iqa.training.whole_table import fit_whole_table, rows_to_test

log = logging.getLogger(__name__)


def train(*, callbacks: Sequence[Callback] = (), **settings: Any) -> Run:
    """Train as ``train.py`` does. The keywords mirror a recipe's YAML, and a table may be a DataFrame.

    ``callbacks`` join each dimension's ``Trainer``. Calling it again resumes an unfinished run.
    """
    return run_and_print(lambda: train_as_given(settings, callbacks))


def train_as_given(given: Mapping[str, Any], callbacks: Sequence[Callback] = ()) -> Run:
    settings, teacher = settings_and_teacher(given)
    if callbacks and settings.cross_validate == "auto":  # They need a Trainer.
        settings.cross_validate = False
    return run_training(settings, callbacks, teacher)


def run_training(settings: Settings, callbacks: Sequence[Callback] = (), teacher: Teacher | None = None) -> Run:
    require(
        not (settings.predictions or settings.outputs) and settings.evaluation.split != "all",
        "predictions=, outputs and evaluation.split=all are for eval.py. Remove them to train.",
    )
    require(settings.model or not settings.base, "base= belongs to model=. For a new model, set backbone.name.")
    if earlier := StartingModel(settings.model, settings.base) if settings.model else None:
        earlier.add_copies(list(settings.dimensions), settings.task)
        # The evaluation's group stays, since it knows which of its keys were given.
        evaluation, settings = settings.evaluation, earlier.settings(settings, list(settings.dimensions))
        settings.evaluation = evaluation
    if settings.logger != "csv":
        require_extra(settings.logger, f"logger={settings.logger}", settings.logger)
    processes, publish = Processes(settings), settings.publish
    repository = Repository(publish.repo, publish.public, publish.replace) if publish.repo else None
    with RunFolder(settings, training=True) if processes.main else nullcontext() as folder:
        if repository and processes.main:
            repository.check()
        run = _train(settings, earlier, teacher, processes, folder, repository, callbacks)
        if repository and processes.main:  # The folder is still held, so no other run can replace the model.
            flags = ["--public"] * publish.public + ["--replace"] * publish.replace
            command = shlex.join(["sa-iqa", "publish", str(run.folder / MODEL), repository.name, *flags])
            publish_or_warn(repository, run.folder / MODEL, f"The run is whole. To publish it: {command}")
    return run


def _train(
    settings: Settings,
    earlier: StartingModel | None,
    teacher: Teacher | None,
    processes: Processes,
    folder: Any,
    repository: Repository | None,
    callbacks: Sequence[Callback],
) -> Run:
    """Only the first process has a ``folder``."""
    read, names = partial(_read, settings, earlier, teacher, processes.device), list(settings.dimensions)
    first = processes.connect(lambda: read(folder.answers) if processes.main else None)
    path, answers = processes.on_main(lambda: (folder.path, folder.answers))
    data = first or read(answers)
    if data.is_whole and "probe_images" not in settings.evaluation.model_fields_set:
        settings.evaluation.probe_images = PROBE_IMAGES
    where = f"{processes.world} processes" if processes.world > 1 else processes.device
    log.info(
        "Training %s on %s, into %s.", f"{earlier.name} further" if earlier else settings.backbone.name, where, path
    )
    weights = weights_after_training(earlier.weights(settings.task) if earlier else {}, names, settings.weights)
    if earlier:
        also = [name for name, weight in weights.items() if weight and name not in names]
        model = earlier.load(data, names, settings.backbone, processes.device, also)
    else:
        model = untrained_model(data, names, settings.backbone, processes.device)
    for name, dimension in model.dimensions.items():
        dimension.spec.weight = weights[name]
    if idle := [name for name, weight in weights.items() if not (weight or settings.weights)]:
        log.info(
            "The reward will be what this run trains. To count %s too, set weights.NAME for each.", ", ".join(idle)
        )
    check_training(model.encoder, data, names, settings, processes.sharded)
    if repository:
        planned = model.manifest({name: dimension.spec for name, dimension in model.dimensions.items()})
        planned.language_model = settings.training.whole_model
        processes.on_main(partial(repository.check_fit, planned))
    fingerprint = f"{data.fingerprint()} {model.encoder.base.revision}" + (f" {earlier.digest}" if earlier else "")
    processes.on_main(
        lambda: folder.start(chain(inputs_of(settings, data), earlier.files if earlier else ()), fingerprint)
    )
    checkpoints, logs = processes.on_main(lambda: (folder.checkpoints, folder.logs))
    predictor, histories = Predictor(model, settings, processes), dict[str, Any]()
    known = {PARTS["earlier"]: earlier.scores} if earlier else {}
    if settings.training.whole_model and not earlier:  # Its own weights are about to change.
        for name, dimension in model.dimensions.items():
            examples = data.split(name, settings.evaluation.split).examples
            scores = predictor.score(dimension, examples)
            known.setdefault(PARTS["untrained"], {}).update(zip(examples, scores, strict=True))
    publish, fresh = settings.publish, [deepcopy(callback.state_dict()) for callback in callbacks]
    held_out = {name: fit_whole_table(predictor, data, name, earlier) for name in names if data.is_whole}
    for together in [names] if settings.training.whole_model else [[name] for name in names if name not in held_out]:
        groups = settings.model_dump(include=set(ModuleSettings.model_fields))
        module = RewardModule(together, model=earlier, loaded=model, **groups)
        if not module.learns:
            module.prepare(data, "fit", processes.device, processes)
            continue
        for callback, state in zip(callbacks, fresh, strict=True):
            callback.load_state_dict(deepcopy(state))  # One dimension's best figure must not stop the next.
        more = (
            [PublishBest(str(publish.repo), public=publish.public, replace=publish.replace)] if publish.during else []
        )
        last = LastCheckpoint(checkpoints / f"{module.label}.ckpt", fingerprint)
        histories |= dict.fromkeys(together, fit(module, data, settings, processes, last, logs, [*callbacks, *more]))
    log.info("Checking the model." if held_out else f"Scoring the {settings.evaluation.split} split.")
    predictions, summary = predictor.evaluate(data, known, held_out)
    if processes.main:
        if isinstance(data, DistilledTables):
            if (seconds := None if processes.sharded else student_seconds(data, model, settings)) is not None:
                write_json(folder.results / SPEED, {"seconds_per_image": seconds})
            add_teacher_figures(summary, data, seconds)
            write_labels(folder.results, data)
        changes = settings.model_dump(include={"trainer", "segmenter", "detector"}, exclude_defaults=True)
        trained = {name: model.dimensions[name] for name in names}
        for name, dimension in trained.items():
            dimension.spec.metrics = summary[name]
            dimension.spec.origin.recipe |= without_folders(changes)
        model.save(folder.results / MODEL, trained, earlier.stored if earlier else None, weights)
        finish(folder, str(settings.name), predictions, summary, histories, data)
    processes.close()
    return Run(path, summary, settings.task, StoredModel(path / MODEL), processes.main)


def _read(
    settings: Settings, earlier: StartingModel | None, teacher: Teacher | None, device: torch.device, answers: Path
) -> RewardDataModule:
    stored = earlier.manifest if earlier and earlier.holds(list(settings.dimensions), settings.task) else None
    labelling = {"teacher": teacher, "record": answers} if teacher else {}
    data = load_data(settings, device, stored, training=True, cross_validating=True, **labelling)
    if earlier:
        earlier.exclude_fitted_images(data)
    kind = "synthetic " * data.synthetic + ("images" if len(data.slots) == 1 else "questions")
    for name, splits in data.splits.items():
        if data.is_whole:
            log.info(
                "%s: cross-validating on %d %s, and then fitting on all %d rows, by regression and with no epochs. "
                "cross_validate=false draws a test split instead.",
                *(name, len(rows_to_test(data, name)), kind, len(splits["train"])),
            )
            continue
        for needed in ("train", settings.evaluation.split):
            data.split(name, needed)
        sizes = ", ".join(f"{len(split)} {split_name}" for split_name, split in splits.items())
        log.info("%s: %s %s.", name, sizes, kind)
    return data
