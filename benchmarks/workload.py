"""Models and images to time. Speed does not depend on what a model has learned, so these are untrained."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from benchmarks.offline import qwen3_vl, save_random
from sa_iqa.data_modules.demo import demo_query, demo_stem
from sa_iqa.models.backbones import Backbone, load_backbone
from sa_iqa.models.folder import save_scorer
from sa_iqa.models.manifest import DimensionSpec, Question
from sa_iqa.models.readout import Readout
from sa_iqa.models.scorer import Scorer
from sa_iqa.settings import schema
from sa_iqa.settings.load import load_settings
from sa_iqa.tasks.rating.rooms import Faults, draw_room

BACKBONE = "HuggingFaceTB/SmolVLM-256M-Instruct"
QUESTIONS = {
    name: Question(text=demo_query(name, 4).removeprefix("<image>"), stem=demo_stem(name), words=schema.RATING_WORDS)
    for name in schema.SA_BENCH_DIMENSIONS
}


def write_images(folder: Path, count: int) -> list[Path]:
    paths = [folder / f"{index}.jpg" for index in range(count)]
    for index, path in enumerate(paths):
        draw_room((index,), Faults(lighting=0.3)).resize((512, 512)).save(path)
    return paths


def write_model(folder: Path, overrides: list[str]) -> Path:
    """Save the model that ``recipe=all_prompt4`` would, with every part that the settings turn on in use."""
    settings = load_settings(["recipe=all_prompt4", *overrides])
    save_scorer(full_scorer(load_backbone(settings.backbone, torch.device("cpu")), settings), folder)
    return folder


def full_scorer(backbone: Backbone, settings: schema.Settings) -> Scorer:
    backbone.check_training(settings.lora, settings.training, sharded=False)
    scorer, layers = Scorer(backbone), settings.readout.layers
    statistics = backbone.encode([backbone.prepare(draw_room((0,), Faults()))])[0].statistics.cpu()
    centre = statistics if layers is None else statistics[: layers + 1]
    for name in settings.dimensions:
        spec = scorer.dimensions[name] = DimensionSpec(question=QUESTIONS[name], readout=name, blend=0)
        scorer.readouts[name] = Readout(centre, torch.full_like(centre, 1e-3), torch.tensor(3.0), torch.tensor(0.5))
        if settings.lora.enabled:
            scorer.adapters.add(name, settings.lora)
            spec.adapter, spec.blend, spec.shared_prefix = name, 0.5, settings.lora.shared_prefix
    return scorer


def write_tiny_model(folder: Path) -> Path:
    """A model so small that what is measured is everything around it."""
    base = save_random(*qwen3_vl(), folder / "base")
    others = [f"dimensions.{name}=null" for name in schema.SA_BENCH_DIMENSIONS[:-1]]
    return write_model(folder / "model", [f"backbone.name={base}", "backbone.image_size=64", *others])


def small_image(index: int) -> Image.Image:
    return Image.fromarray(np.random.default_rng(index).integers(0, 256, (4, 4, 3), np.uint8)).resize((32, 32))


def seconds(work: Callable[[], object]) -> float:
    """Time work that ends with its results on the CPU."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
