"""Giving a dimension its namer, before its adapter learns to read it."""

import logging

import torch
from torch import Tensor

from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.splits import sample
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.models.namer import LAYERS, Namer, mixed
from sa_iqa.training.ridge import PENALTIES, UNTUNED_PENALTY, Ridge, Targets

log = logging.getLogger(__name__)


def fit_namer(evaluator: Evaluator, dimension: str) -> None:
    """A dimension gets none if its question has no place for the words, or its examples have none."""
    data, settings, spec = evaluator.data, evaluator.settings, evaluator.scorer.dimensions[dimension]
    train, val = (_named(data.splits[dimension][name]) for name in ("train", "val"))
    if not (train and spec.question.reads_names):
        return
    train = sample(Split(train), settings.readout.max_rows, f"{settings.seed} namer").examples
    words = sorted({word for example in train for word in example.seen})
    mix = torch.tensor(data.mix, dtype=torch.float32)

    def observe(examples: list[Example]) -> tuple[Tensor, Tensor]:
        views = [mixed(mix, evaluator.cache.get([example.file]), LAYERS) for example in examples]
        return torch.cat(views), torch.tensor([[word in each.seen for word in words] for each in examples]).double()

    views, truth = observe(train)
    ridge = Ridge(views, Targets(truth))
    namer = Namer(mix, *ridge.linear(UNTUNED_PENALTY))
    if val:
        views, truth = observe(val)
        namers = (Namer(mix, *ridge.linear(penalty)) for penalty in PENALTIES)
        namer = min(namers, key=lambda each: float((each.scores(views) - truth).square().sum()))
        right = truth.gather(1, namer.scores(views).argmax(1, keepdim=True)).mean()
        log.info("%s: the namer's first word is right for %.0f%% of the validation images.", dimension, 100 * right)
    spec.namer, spec.names = f"{dimension}-namer", words
    evaluator.scorer.namers[spec.namer] = namer


def _named(split: Split) -> list[Example]:
    """Images that are asked about more than once count once."""
    return list({example.file: example for example in split.examples if example.seen}.values())
