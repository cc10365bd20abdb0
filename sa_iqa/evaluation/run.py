"""``sa-iqa eval``: measure a model folder, the untrained backbone, or a predictions file."""

import json
import logging
from pathlib import Path

import torch

from sa_iqa.data_modules import load_data
from sa_iqa.data_modules.base import Benchmark
from sa_iqa.edits.views import WHOLE
from sa_iqa.errors import InputError
from sa_iqa.evaluation.devices import resolve_device
from sa_iqa.evaluation.editors import evaluate_editors
from sa_iqa.evaluation.generators import evaluate_generators
from sa_iqa.evaluation.predictions import PREDICTIONS, read_predictions
from sa_iqa.evaluation.run_folder import METRICS, Result, choose_folder, finish_run, start_run
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.evaluation.summary import summarise
from sa_iqa.modeling.backbone import Backbone
from sa_iqa.modeling.folder import load_scorer, select
from sa_iqa.modeling.manifest import DimensionSpec, Manifest
from sa_iqa.modeling.scorer import Scorer
from sa_iqa.settings.schema import Settings
from sa_iqa.sources import locate

log = logging.getLogger(__name__)


def evaluate(settings: Settings) -> Result:
    folder = choose_folder(settings, training=False)
    if settings.predictions:
        return _measure_file(Path(settings.predictions).expanduser(), folder, settings)
    device = resolve_device(settings)
    if settings.outputs:
        return (evaluate_editors if settings.task == "edit" else evaluate_generators)(settings, folder, device)
    model = locate(settings.model) if settings.model else None
    specs = select(Manifest.read(model), list(settings.dimensions), settings.task) if model else {}
    if model and settings.task != "rating":  # The model says which crops to cut, and how large.
        settings.backbone.image_size = Manifest.read(model).preprocessing.image_size
        settings.data.crops = any(slot not in WHOLE for spec in specs.values() for slot in spec.image_slots)
    data = load_data(settings, device)
    for name in settings.dimensions:
        data.split(name, settings.evaluation.split)
    for name, spec in specs.items():
        if spec.question.reads_prompt and settings.task == "rating" and not settings.data.prompt_column:
            raise InputError(f"This model's question for {name} holds the image's prompt. Set data.prompt_column.")
        if spec.question != data.questions[name]:
            log.info("%s is asked in the model's own wording, which differs from this recipe's.", name)
    subject = settings.model or "the untrained backbone"
    log.info("Evaluating %s on %s.", subject, ", ".join(settings.dimensions))
    scorer = load_scorer(model, list(specs), device, kind=settings.task) if model else untrained_scorer(data, device)
    start_run(folder, settings, data.problems)
    return finish_run(folder, f"{settings.name}: {subject}", *Evaluator(scorer, data).evaluate(), {})


def untrained_scorer(data: Benchmark, device: torch.device) -> Scorer:
    """Load the backbone, and check that it can read each dimension's answer."""
    chosen = data.settings.backbone
    scorer = Scorer(Backbone.load(chosen.name, chosen.revision, chosen.image_size, chosen.dtype, device))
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
    predictions = read_predictions(path)
    summary = summarise(predictions)
    for figures in summary.values():
        figures["synthetic"] = settings.data.synthetic or run_is_synthetic(path)
    start_run(folder, settings)
    return finish_run(folder, path.name, predictions, summary, {})
