"""An evaluation run: of a reward, the untrained backbone, a predictions file, or a benchmark's outputs."""

import logging
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import torch

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.evaluation.any_reward import evaluate_reward
from sa_iqa.evaluation.asking import time_for_an_image
from sa_iqa.evaluation.predictions import PREDICTIONS, read_predictions
from sa_iqa.evaluation.predictor import Predictor, untrained_model
from sa_iqa.evaluation.summary import summarise
from sa_iqa.files import write_json
from sa_iqa.models.finetuned import finetuned_model, is_finetuned
from sa_iqa.models.manifest import Manifest
from sa_iqa.models.model import Model
from sa_iqa.models.stored import StoredModel
from sa_iqa.rewards.description import Options, is_description
from sa_iqa.rewards.fusion import normalise
from sa_iqa.rewards.loading import load_described, load_reward
from sa_iqa.runs.folder import METRICS, SPEED, RunFolder
from sa_iqa.runs.processes import Processes
from sa_iqa.runs.results import Run, finish, inputs_of, load_data, run_and_print
from sa_iqa.settings import require
from sa_iqa.settings.load import settings_of
from sa_iqa.settings.schema import Settings
from sa_iqa.sources import locate
from sa_iqa.tasks import get_task

log = logging.getLogger(__name__)


def evaluate(**settings: Any) -> Run:
    """Evaluate as ``eval.py`` does. The keywords mirror a recipe's YAML, and a table may be a DataFrame."""
    return run_and_print(lambda: run_evaluation(settings_of(settings)))


def run_evaluation(settings: Settings) -> Run:
    processes, task = Processes(settings), get_task(settings.task)
    with RunFolder(settings, training=False) if processes.main else nullcontext() as folder:
        if not (task.is_benchmark(settings) or settings.predictions):
            measure = _measure_reward if is_description(settings.model) else _measure_model
            return measure(settings, processes, folder)
        device = processes.alone("Measuring files")
        assert folder
        folder.start(inputs_of(settings))
        if (summary := task.judge_outputs(settings, folder.results, device)) is None:
            return _measure_file(Path(str(settings.predictions)).expanduser(), settings, folder)
        write_json(folder.results / METRICS, summary)
        folder.finish()
        return Run(folder.path, summary, settings.task)


def _measure_model(settings: Settings, processes: Processes, folder: Any) -> Run:
    """Only the first process has a ``folder``."""
    device, names = processes.device, list(settings.dimensions)
    model, data = processes.connect(partial(_prepare, settings, device))
    evaluated, subject = StoredModel(model) if model else None, settings.model or "the untrained backbone"
    log.info("Evaluating %s on %s.", subject, ", ".join(names))
    if model is None:
        loaded = untrained_model(data, names, settings.backbone, device)
    elif is_finetuned(model):
        loaded = finetuned_model(model, data.questions, device)
    else:
        loaded = _stored_model(model, settings, device)
    processes.on_main(lambda: folder.start(inputs_of(settings, data)))
    predictions, summary = Predictor(loaded, settings, processes).evaluate(data, {}, {})
    path = processes.on_main(lambda: folder.path)
    if processes.main:
        if model and len(data.slots) == 1:
            _write_speed(folder.results, loaded, data, settings)
        get_task(settings.task).write_results(folder.results, predictions, data, settings)
        finish(folder, f"{settings.name}: {subject}", predictions, summary, {}, data)
    processes.close()
    return Run(path, summary, settings.task, evaluated, processes.main, settings.base)


def _write_speed(folder: Path, model: Model, data: RewardDataModule, settings: Settings) -> None:
    """The evaluation read cached features, so a few images are scored again from their files."""
    examples = data.split(data.dimension, settings.evaluation.split).examples
    samples = ({"image": each.image, "prompt": each.prompt} for each in examples)
    if seconds := time_for_an_image(get_task(settings.task).reward_class(model), samples):
        write_json(folder / SPEED, {"seconds_per_image": seconds})


def _measure_reward(settings: Settings, processes: Processes, folder: Any) -> Run:
    """Of a YAML file."""
    device, name = processes.alone("A reward from a YAML file"), str(settings.model)
    require(not (settings.weights or settings.base), f"weights and base are for a model folder. Change {name} instead.")
    data, sam2, detector = load_data(settings, device), settings.segmenter, settings.detector
    tools: dict[str, Any] = {"segmenter": sam2.name, "segmenter_config": sam2.config}
    tools |= {"detector": detector.name, "open_detector": detector.open_name}
    reward = load_described(name, Options(device=device, tools=tools))
    require(reward.task == settings.task, f"{name} is for the {reward.task} task. Use a recipe of that task.")
    log.info("Evaluating %s on %s.", name, ", ".join(settings.dimensions))
    folder.start(inputs_of(settings, data))
    predictions, summary, seconds = evaluate_reward(reward, data, settings)
    if seconds:
        write_json(folder.results / SPEED, {"seconds_per_image": seconds})
    finish(folder, f"{settings.name}: {name}", predictions, summary, {}, data)
    return Run(folder.path, summary, settings.task)


def _stored_model(folder: Path, settings: Settings, device: torch.device) -> Model:
    """Load the dimensions that are evaluated, and the others that count in the reward."""
    stored = {name: spec.weight for name, spec in Manifest.read(folder).select(None, settings.task).items()}
    weights = normalise(settings.weights, stored) if settings.weights else stored
    names = dict.fromkeys([*settings.dimensions, *(name for name, weight in weights.items() if weight)])
    model = load_reward(folder, dimensions=list(names), base=settings.base, device=device).model
    for name, dimension in model.dimensions.items():
        dimension.spec.weight = weights[name]
    return model


def _prepare(settings: Settings, device: torch.device) -> tuple[Path | None, RewardDataModule]:
    """Find the model, and read the data that it is to be asked about."""
    model, split = locate(settings.model) if settings.model else None, settings.evaluation.split
    manifest = Manifest.read(model) if model and not is_finetuned(model) else None
    specs = manifest.select(list(settings.dimensions), settings.task) if manifest else {}
    data = load_data(settings, device, manifest)
    for name in settings.dimensions:
        data.split(name, split)
    for name, spec in specs.items():
        require(
            spec.knows_images or split not in data.drawn[name],
            f"{settings.model} keeps no record of its training images, so a {split} split that is drawn now could "
            "hold some. Name the rows that it never saw, with data.test_table or a column of splits; its run's "
            f"{PREDICTIONS} lists them. If it saw none of this table, set evaluation.split=all.",
        )
        if spec.question != data.questions[name]:
            log.info("%s is asked in the model's own wording, which differs from this recipe's.", name)
    return model, data


def run_is_synthetic(path: Path) -> bool:
    """Whether a run's folder, or the run that a predictions file belongs to, was on synthetic data."""
    file = (path.parent if path.name == PREDICTIONS else path) / METRICS
    # It is not parsed, since another program's results may have these very names.
    return file.is_file() and b'"synthetic": true' in file.read_bytes()


def _measure_file(path: Path, settings: Settings, folder: RunFolder) -> Run:
    predictions = get_task(settings.task).read_results(path, settings) or read_predictions(path)
    summary = summarise(predictions)
    for figures in summary.values():
        figures["synthetic"] = settings.data.synthetic or run_is_synthetic(path)
    finish(folder, path.name, predictions, summary, {})
    return Run(folder.path, summary, settings.task)
