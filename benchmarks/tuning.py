"""Other ways to train AGIQA-3K's quality, each against the defaults. Validation prompts only."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import pandas as pd
import torch
import typer
from PIL import ImageOps
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.training.fit import train_adapter
from torch import Tensor
from torch.optim.optimizer import register_optimizer_step_post_hook

from benchmarks.ablation import CHEAP
from sa_iqa.data_modules import load_data
from sa_iqa.data_modules.derived import store_image, stored_image
from sa_iqa.data_modules.examples import Split
from sa_iqa.evaluation.compare import compare
from sa_iqa.evaluation.predictions import Predictions
from sa_iqa.images.intake import read_image
from sa_iqa.runs.evaluate import untrained_scorer
from sa_iqa.runs.processes import Ranks
from sa_iqa.settings.load import load_settings
from sa_iqa.training.readout import fit_readout
from sa_iqa.training.ridge import UNTUNED_PENALTY, Ridge, Targets

DIMENSION, FOLDS, MIDDLE = "quality", 5, 3


def plain(evaluator: Evaluator) -> Predictions:
    """Train, and return the validation split's predictions."""
    _train_adapter(evaluator)
    return _finish(evaluator)


def mirrored(evaluator: Evaluator) -> Predictions:
    """Both the adapter and the readout see each image, and its mirror image."""
    folder, examples = evaluator.settings.cache.folder(), evaluator.data.split(DIMENSION, "train").examples
    for example in list(examples):
        mirror = stored_image(store_image(ImageOps.mirror(read_image(example.image)), folder), folder)
        examples.append(replace(example, id=f"{example.id} (mirrored)", image=mirror.path, digest=mirror.digest))
    return plain(evaluator)


def averaged(evaluator: Evaluator) -> Predictions:
    """The adapter's weights are the mean over the second half of its steps."""
    adapters, states = evaluator.scorer.adapters, list[dict[str, Tensor]]()
    with register_optimizer_step_post_hook(lambda *_: states.append(adapters.state(DIMENSION))):
        _train_adapter(evaluator)
    late = states[len(states) // 2 :]
    adapters.set_state(DIMENSION, {name: torch.stack([state[name] for state in late]).mean(0) for name in late[0]})
    return _finish(evaluator)


def residual(evaluator: Evaluator) -> Predictions:
    """The adapter learns the errors of readouts that never saw an image's prompt, and corrects the readout."""
    splits = evaluator.data.splits[DIMENSION]
    train = splits["train"]
    statistics, ratings = evaluator.statistics(train), Targets.of(train).values
    folds, errors = torch.tensor(pd.Series([e.group for e in train.examples]).factorize()[0] % FOLDS), ratings.clone()
    for fold in folds.unique():
        out = folds == fold
        errors[out] -= Ridge(statistics[~out], Targets(ratings[~out])).solve(UNTUNED_PENALTY)(statistics[out])
    labels = (MIDDLE + errors).clamp(1, 5).tolist()
    splits["train"] = Split([replace(e, mos=label) for e, label in zip(train.examples, labels, strict=True)])
    _train_adapter(evaluator)
    splits["train"] = train
    run = _finish(evaluator)
    return _scored_by(run, run.rows["score_readout"] + run.rows["score_adapter"] - MIDDLE)


TRIALS: dict[str, tuple[Callable[[Evaluator], Predictions], str]] = {
    "defaults": (plain, ""),
    "learning rate 2e-4": (plain, "training.learning_rate=2e-4"),
    "learning rate 1e-3": (plain, "training.learning_rate=1e-3"),
    "rank 4": (plain, "lora.rank=4 lora.alpha=8"),
    "rank 64": (plain, "lora.rank=64 lora.alpha=128"),
    "weight averaging": (averaged, ""),
    "the readout's errors": (residual, ""),
    "two epochs": (plain, "trainer.max_epochs=2"),
    "flips": (mirrored, ""),
}


def main(root: Path, overrides: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """ROOT is AGIQA-3K's folder. OVERRIDES, such as seed=1, apply to every trial."""
    runs = {}
    for name, (trial, own) in TRIALS.items():
        settings = load_settings([*CHEAP.split(), f"data.root={root}", *(overrides or []), *own.split()])
        data, ranks = load_data(settings), Ranks(settings)
        runs[name] = trial(Evaluator(untrained_scorer(data, ranks.device), data, ranks))
    for title, column in (("The adapter alone", "score_adapter"), ("The model", "score_pred")):
        scored = {name: _scored_by(run, run.rows[column]) for name, run in runs.items()}
        print(title, compare(scored), sep="\n\n", end="\n\n")


def _train_adapter(evaluator: Evaluator) -> None:
    evaluator.fill_cache(evaluator.data.split(DIMENSION, "train"))
    with TemporaryDirectory() as folder:
        train_adapter(evaluator, DIMENSION, Path(folder))


def _finish(evaluator: Evaluator) -> Predictions:
    val = evaluator.data.split(DIMENSION, "val").examples
    fit_readout(evaluator, DIMENSION, torch.from_numpy(evaluator.score(evaluator.scorer.dimensions[DIMENSION], val)))
    return evaluator.evaluate()[0]


def _scored_by(run: Predictions, scores: pd.Series) -> Predictions:
    return replace(run, rows=run.rows.assign(score_pred=scores))


if __name__ == "__main__":
    typer.run(main)
