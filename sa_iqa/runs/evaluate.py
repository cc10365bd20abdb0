"""``sa-iqa eval``: measure a model folder, the untrained backbone, or a predictions file."""

import json
import logging
from functools import partial
from pathlib import Path

import torch

from sa_iqa.data_modules import load_data
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.sa_bench import SABench
from sa_iqa.errors import InputError
from sa_iqa.evaluation.predictions import PREDICTIONS, read_predictions
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.evaluation.summary import summarise
from sa_iqa.models.backbones.vision_language import Backbone
from sa_iqa.models.finetuned import finetuned_scorer, is_finetuned
from sa_iqa.models.folder import load_scorer, select
from sa_iqa.models.manifest import DimensionSpec, Manifest
from sa_iqa.models.scorer import Scorer
from sa_iqa.runs.folder import METRICS, REFERENCE, Result, choose_folder, finish_run, start_run
from sa_iqa.runs.processes import Ranks
from sa_iqa.settings.schema import Settings
from sa_iqa.sources import locate
from sa_iqa.tasks.edit.benchmark import evaluate_editors
from sa_iqa.tasks.edit.views import WHOLE
from sa_iqa.tasks.rating.reference_files import read_reference_files, reference_files, write_reference_files
from sa_iqa.tasks.scale.benchmark import evaluate_generators

log = logging.getLogger(__name__)


def evaluate(settings: Settings) -> Result:
    if settings.predictions:
        return _measure_file(Path(settings.predictions).expanduser(), choose_folder(settings, training=False), settings)
    ranks = Ranks(settings)
    folder = choose_folder(settings, training=False) if ranks.main else Path()
    if settings.outputs:
        run = evaluate_editors if settings.task == "edit" else evaluate_generators
        return run(settings, folder, ranks.alone("Judging outputs"))
    model, data = ranks.connect(partial(_prepare, settings, ranks.device))
    subject = settings.model or "the untrained backbone"
    log.info("Evaluating %s on %s.", subject, ", ".join(settings.dimensions))
    if model is None:
        scorer = untrained_scorer(data, ranks.device)
    elif is_finetuned(model):
        scorer = finetuned_scorer(model, data.questions, ranks.device)
    else:
        scorer = load_scorer(model, list(settings.dimensions), ranks.device, kind=settings.task)
    ranks.on_main(partial(start_run, folder, settings, data.problems))
    predictions, summary = Evaluator(scorer, data, ranks).evaluate()
    ranks.close()
    if not ranks.main:
        return Result(folder, summary, main=False)
    if isinstance(data, SABench) and settings.evaluation.split == "test":
        write_reference_files(folder / REFERENCE, Path(settings.model or "untrained").resolve().name, predictions, data)
    return finish_run(folder, f"{settings.name}: {subject}", predictions, summary, {})


def _prepare(settings: Settings, device: torch.device) -> tuple[Path | None, RewardDataModule]:
    """Find the model, and read the data that it is to be asked about."""
    model = locate(settings.model) if settings.model else None
    manifest = Manifest.read(model) if model and not is_finetuned(model) else None
    specs = select(manifest, list(settings.dimensions), settings.task) if manifest else {}
    if manifest and settings.task != "rating":  # The model says which crops to cut, and how large.
        settings.backbone.image_size = manifest.preprocessing.image_size
        settings.data.crops = any(slot not in WHOLE for spec in specs.values() for slot in spec.image_slots)
    data = load_data(settings, device)
    for name in settings.dimensions:
        data.split(name, settings.evaluation.split)
    for name, spec in specs.items():
        if spec.question.reads_prompt and settings.task == "rating" and not settings.data.prompt_column:
            raise InputError(f"This model's question for {name} holds the image's prompt. Set data.prompt_column.")
        if spec.question != data.questions[name]:
            log.info("%s is asked in the model's own wording, which differs from this recipe's.", name)
    return model, data


def untrained_scorer(data: RewardDataModule, device: torch.device) -> Scorer:
    """Load the backbone, and check that it can read each dimension's answer."""
    scorer = Scorer(Backbone.load(data.settings.backbone, device))
    for name, question in data.questions.items():
        scorer.backbone.chat.word_ids(question)
        scorer.dimensions[name] = DimensionSpec(
            kind=data.settings.task, image_slots=list(data.slots), question=question
        )
        if question.reads_prompt:
            for prompt in {example.prompt for example in data.split(name, "all").examples}:
                scorer.backbone.chat.text_ids(question, prompt)
    return scorer


def run_is_synthetic(path: Path) -> bool:
    """Whether a run's folder, or the run that a predictions file belongs to, was on synthetic data."""
    file = (path.parent if path.name == PREDICTIONS else path) / METRICS
    return file.is_file() and any(figures.get("synthetic") for figures in json.loads(file.read_bytes()).values())


def _measure_file(path: Path, folder: Path, settings: Settings) -> Result:
    if files := reference_files(path):
        if not (settings.dimensions and isinstance(data := load_data(settings), SABench)):
            raise InputError(
                f"{path} holds no labels. Add its SA-BENCH recipe, as in recipe=all_prompt4 data.root=DIR."
            )
        predictions, settings.data.synthetic = read_reference_files(files, data), data.synthetic
    else:
        predictions = read_predictions(path)
    summary = summarise(predictions)
    for figures in summary.values():
        figures["synthetic"] = settings.data.synthetic or run_is_synthetic(path)
    start_run(folder, settings)
    return finish_run(folder, path.name, predictions, summary, {})
