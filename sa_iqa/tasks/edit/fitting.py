"""Fitting the learned judge's head: its parts on counterfactuals, or a regression on people's ratings."""

import random
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor
from torch.nn import functional

from sa_iqa.console import progress
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.evaluation.predictor import Predictor
from sa_iqa.models.backbones.dual_parts import Embedded
from sa_iqa.settings import require
from sa_iqa.settings.schema import PROMPT_SLOT
from sa_iqa.tasks.edit.head import EditHead, Evidence
from sa_iqa.training.further import FEWEST_FOR_EPOCHS
from sa_iqa.training.readout import refit_linear
from sa_iqa.training.ridge import Linear
from sa_iqa.training.shrinkage import Prior

if TYPE_CHECKING:
    from sa_iqa.training.dimension import DimensionFit

_BATCH, _MOST_ROWS, _USUAL_ROWS = 16, 6000, 256
PENALTIES = {"done": 10.0, "gains": 5000.0, "kept": 0.3, "flaws": 2.0, "flaw_bias": 0.1}
"""On each weight's squared change, against the summed loss. So few rows leave a trained judge much as it was."""
_LABELS = ("done", "kept", "lettered", "defaced")
_FLAW_WEIGHT = 3
"""Missing a flaw is this many times as bad as suspecting one."""
_USUAL_REALISM = 1.0
"""The logit of a usual real edit. Those of real edits have a deviation of 1."""


class Reader:
    """Turns examples into what a dimension's head reads of them."""

    def __init__(self, predictor: Predictor, name: str) -> None:
        self.predictor, self._spec = predictor, predictor.scorer.dimensions[name]
        predictor.scorer.adapters.activate(self._spec.adapter)
        self.head: EditHead = predictor.scorer.backbone.head

    def _embedded(self, examples: Sequence[Example]) -> Iterator[Embedded]:
        batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
        for batch in progress(batches, "Reading the edits") if len(examples) > _USUAL_ROWS else batches:
            images = self.predictor.cache.get([each.file for each in batch])
            yield self.predictor.scorer.head_inputs(self._spec, images, [each.prompt for each in batch])[1]

    def evidence(self, examples: Sequence[Example]) -> Evidence:
        return Evidence(*map(torch.cat, zip(*map(self.head.read, self._embedded(examples)), strict=True)))

    def centre(self, examples: Sequence[Example]) -> None:
        """Tell a new head what the usual image and text are like."""
        images, texts = [], []
        for rows in self._embedded(examples[:: 1 + len(examples) // _USUAL_ROWS]):
            images.append(rows.images.mean((1, 2)))
            for prompt, own in zip(rows.prompts, rows.texts, strict=True):
                texts += [] if own is None else [own[[bool(text) for text in self.head.texts(prompt or "")]]]
        self.head.origin.data = torch.stack([torch.cat(images).mean(0), torch.cat(texts).mean(0)])


def fit_judge(dimension: "DimensionFit") -> None:
    """A vision-language model has no head, and learns by gradients alone."""
    scorer, settings, train = dimension.scorer, dimension.settings, dimension.train
    if not scorer.backbone.heads:
        return
    require(dimension.spec.question.reads_prompt, f"dimensions.{dimension.name}.question must hold {PROMPT_SLOT}.")

    @torch.no_grad()
    def fit() -> dict[str, Tensor]:
        reader = Reader(dimension.predictor, dimension.name)
        if not reader.head.origin.any():
            reader.centre(train.examples)
        if ruled := [each for each in train.examples if any(name in each.notes for name in _LABELS)]:
            chosen = set(random.Random(settings.seed).sample(ruled, min(len(ruled), _MOST_ROWS)))
            ruled = [each for each in ruled if each in chosen]
            fit_parts(reader.head, reader.evidence(ruled), ruled)
        else:
            # The regression is chosen by holding out each group, so validation is kept apart only to choose an epoch.
            joins = settings.evaluation.split == "test" and len(dimension.val) < FEWEST_FOR_EPOCHS
            fit_ratings(
                reader.head, reader.evidence, train + dimension.val if joins else train, settings.cache.folder()
            )
        return scorer.adapters.state(dimension.name)

    scorer.adapters.set_state(dimension.name, dimension.predictor.ranks.on_main(fit))


def fit_parts(head: EditHead, evidence: Evidence, examples: Sequence[Example]) -> None:
    """Fit each part by logistic regression, on the rows whose rule gives it a label."""
    own, evidence = deepcopy(head).cpu(), Evidence(*(part.cpu() for part in evidence))
    labels = torch.tensor([[float(each.notes.get(name, "nan")) for each in examples] for name in _LABELS])
    known, labels = labels.isfinite(), labels.nan_to_num()
    # A right edit comes with several wrong ones, and must not seem rare for that.
    right = (labels[0] * known[0]).sum()
    weights = torch.ones_like(labels)
    weights[0] = torch.lerp(right / (known[0].sum() - right).clamp(min=1), weights[0], labels[0])
    weights[2:] += (_FLAW_WEIGHT - 1) * (labels[2:] == 1)
    # Scaled steps make one penalty of all, which conditions the problem.
    first = {name: getattr(own, name).detach().clone() for name in PENALTIES}
    steps = {name: torch.zeros_like(start, requires_grad=True) for name, start in first.items()}
    for name in PENALTIES:
        delattr(own, name)
    optimizer = torch.optim.LBFGS(steps.values(), max_iter=300, history_size=20, line_search_fn="strong_wolfe")
    brief = evidence._replace(looks=evidence.looks[:, :1])
    own.realism.data = own.realism[:1]

    def closure() -> Tensor:
        optimizer.zero_grad()
        for name, step in steps.items():
            setattr(own, name, first[name] + step / PENALTIES[name] ** 0.5)
        logits = torch.stack(own.parts(brief)[: len(_LABELS)])
        loss = functional.binary_cross_entropy_with_logits(logits, labels, weights * known, reduction="sum")
        (loss := loss + sum(step.square().sum() for step in steps.values()) / 2).backward()
        return loss

    with torch.enable_grad():
        optimizer.step(closure)
    for name, step in steps.items():
        getattr(head, name).data.copy_(first[name] + step.detach() / PENALTIES[name] ** 0.5)
    _fit_realism(head, evidence.looks, examples)


def _fit_realism(head: EditHead, looks: Tensor, examples: Sequence[Example]) -> None:
    """Take the direction from what editors made to what they started from. The further, the more real."""
    rows = {
        (each.notes.get("real"), each.notes.get("outcome")): index
        for index, each in reversed(list(enumerate(examples)))
    }
    pairs = [
        (index, rows[real, "reversed"])
        for (real, own), index in rows.items()
        if own == "real" and (real, "reversed") in rows
    ]
    if len(pairs) < _BATCH:
        return
    made, found = (looks[list(own)] for own in zip(*pairs, strict=True))
    direction = (found - made).mean(0) / (found.var(0) + 1e-4)
    scores = made @ direction
    head.realism.data.copy_(direction / (spread := scores.std() + 1e-6))
    head.realism_bias.data.fill_(_USUAL_REALISM - scores.mean() / spread)


def fit_ratings(head: EditHead, read: Callable[[Any], Evidence], rows: Split, scratch: Path) -> None:
    """Go on from the head's present score, as far as held-out ratings bear it out. ``read`` takes a few examples."""
    earlier = Linear(head.centre.cpu(), head.weight.cpu(), head.bias[0].cpu())
    prior = Prior(earlier, set(rows.examples), int(head.ratings))
    linear, _ = refit_linear(lambda own: head.columns(read(own)), scratch, rows, head.importance, prior)
    for own, fitted in zip((head.centre, head.weight, head.bias), linear, strict=True):
        own.data.copy_(fitted)
    head.ratings.data += len(rows)
