"""Fitting the learned judge's head: its parts on counterfactuals, or a regression on people's ratings."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from sa_iqa.console import progress
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.evaluation.predictor import Predictor
from sa_iqa.models.dimension import Dimension
from sa_iqa.models.heads.embedding import Embedded
from sa_iqa.settings import require
from sa_iqa.settings.schema import PROMPT_SLOT
from sa_iqa.tasks.edit.head import EditEvidence, EditHead
from sa_iqa.training.dimension import FEWEST_FOR_EPOCHS, DimensionFit
from sa_iqa.training.feature_file import FeatureFile
from sa_iqa.training.fitting import Prior, fit_head

_BATCH, _MOST_ROWS, _USUAL_ROWS = 16, 6000, 256
PENALTIES = {"done": 10.0, "gains": 5000.0, "kept": 0.3, "flaws": 2.0, "flaw_bias": 0.1}
"""On each weight's squared change, against the summed loss. So few rows leave a trained judge much as it was."""
FITTED = {"done": ("done", "gains"), "kept": ("kept",), "flaws": ("flaws", "flaw_bias"), "realism": ()}
"""The parts that can be fitted, with their weights in the logistic regression."""
_LABELS = ("done", "kept", "lettered", "defaced")
_FLAW_WEIGHT = 3
"""Missing a flaw is this many times as bad as suspecting one."""
_USUAL_REALISM = 1.0
"""The logit of a usual real edit. Those of real edits have a deviation of 1."""


class Reader:
    """Turns examples into what a dimension's head reads of them."""

    def __init__(self, predictor: Predictor, dimension: Dimension) -> None:
        assert isinstance(dimension.head, EditHead)
        self._predictor, self._dimension, self.head = predictor, dimension, dimension.head

    def _embedded(self, examples: Sequence[Example]) -> Iterator[Embedded]:
        batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
        for batch in progress(batches, "Reading the edits") if len(examples) > _USUAL_ROWS else batches:
            yield self._predictor.read(self._dimension, batch)

    def evidence(self, examples: Sequence[Example]) -> EditEvidence:
        return EditEvidence(*map(torch.cat, zip(*map(self.head.evidence, self._embedded(examples)), strict=True)))

    def centre(self, examples: Sequence[Example]) -> None:
        """Tell a new head what the usual image and text are like."""
        images, texts = [], []
        for rows in self._embedded(examples[:: 1 + len(examples) // _USUAL_ROWS]):
            images.append(rows.images.vectors.mean((1, 2)))
            texts.append(rows.texts[self.head.given(rows.prompts)])
        self.head.origin.copy_(torch.stack([torch.cat(images).mean(0), torch.cat(texts).mean(0)]))


def fit_judge(fitting: DimensionFit) -> None:
    """A vision-language model has no head with weights of its own, and learns by gradients alone."""
    dimension, settings, train = fitting.dimension, fitting.settings, fitting.train
    if not isinstance(head := dimension.head, EditHead):
        return
    require(dimension.spec.question.reads_prompt, f"dimensions.{fitting.name}.question must hold {PROMPT_SLOT}.")

    @torch.no_grad()
    def fit() -> dict[str, Tensor]:
        reader = Reader(fitting.predictor, dimension)
        if not head.origin.any():
            reader.centre(train.examples)
        if ruled := [each for each in train.examples if any(name in each.notes for name in _LABELS)]:
            chosen = set(random.Random(settings.seed).sample(ruled, min(len(ruled), _MOST_ROWS)))
            ruled = [each for each in ruled if each in chosen]
            parts = getattr(fitting.data.dimensions[fitting.name], "parts", FITTED)
            fit_parts(head, reader.evidence(ruled), ruled, parts)
        else:
            # The regression is chosen by holding out each group, so validation is kept apart only to choose an epoch.
            joins = fitting.joins_val and len(fitting.val) < FEWEST_FOR_EPOCHS
            fit_ratings(head, reader.evidence, train + fitting.val if joins else train, settings.cache.folder())
        return head.state()

    head.set_state(fitting.predictor.ranks.on_main(fit))


def fit_parts(head: EditHead, evidence: EditEvidence, examples: Sequence[Example], parts: Collection[str]) -> None:
    """Fit these parts by logistic regression, on the rows whose rule gives it a label."""
    trained, evidence = deepcopy(head).cpu(), EditEvidence(*(part.cpu() for part in evidence))
    labels = torch.tensor([[float(each.notes.get(name, "nan")) for each in examples] for name in _LABELS])
    known, labels = labels.isfinite(), labels.nan_to_num()
    # A right edit comes with several wrong ones, and must not seem rare for that.
    right = (labels[0] * known[0]).sum()
    weights = torch.ones_like(labels)
    weights[0] = torch.lerp(right / (known[0].sum() - right).clamp(min=1), weights[0], labels[0])
    weights[2:] += (_FLAW_WEIGHT - 1) * (labels[2:] == 1)
    # Scaled steps make one penalty of all, which conditions the problem.
    first = {name: getattr(trained, name).detach().clone() for name in PENALTIES}
    steps = {name: torch.zeros_like(start, requires_grad=True) for name, start in first.items()}
    for name in PENALTIES:
        delattr(trained, name)
    optimizer = torch.optim.LBFGS(steps.values(), max_iter=300, history_size=20, line_search_fn="strong_wolfe")
    brief = evidence._replace(looks=evidence.looks[:, :1])
    trained.realism = trained.realism[:1]

    def closure() -> Tensor:
        optimizer.zero_grad()
        for name, step in steps.items():
            setattr(trained, name, first[name] + step / PENALTIES[name] ** 0.5)
        logits = torch.stack(trained.parts(brief)[: len(_LABELS)])
        loss = functional.binary_cross_entropy_with_logits(logits, labels, weights * known, reduction="sum")
        (loss := loss + sum(step.square().sum() for step in steps.values()) / 2).backward()
        return loss

    with torch.enable_grad():
        optimizer.step(closure)
    for name in (name for part in parts for name in FITTED[part]):
        getattr(head, name).data.copy_(first[name] + steps[name].detach() / PENALTIES[name] ** 0.5)
    if "realism" in parts:
        _fit_realism(head, evidence.looks, examples)


def _fit_realism(head: EditHead, looks: Tensor, examples: Sequence[Example]) -> None:
    """Take the direction from what editors made to what they started from. The further, the more real."""
    rows = {
        (each.notes.get("real"), each.notes.get("outcome")): index
        for index, each in reversed(list(enumerate(examples)))
    }
    pairs = [
        (index, rows[real, "reversed"])
        for (real, outcome), index in rows.items()
        if outcome == "real" and (real, "reversed") in rows
    ]
    if len(pairs) < _BATCH:
        return
    made, found = (looks[list(indices)] for indices in zip(*pairs, strict=True))
    direction = (found - made).mean(0) / (found.var(0) + 1e-4)
    scores = made @ direction
    head.realism.data.copy_(direction / (spread := scores.std() + 1e-6))
    head.realism_bias.data.fill_(_USUAL_REALISM - scores.mean() / spread)


def fit_ratings(head: EditHead, read: Callable[[Any], EditEvidence], rows: Split, scratch: Path) -> None:
    """Go on from the head's present score, as far as held-out ratings bear it out. ``read`` takes a few examples."""
    prior = Prior(head.linear(), set(rows.examples), int(head.ratings))
    with FeatureFile(lambda examples: head.columns(read(examples)), scratch) as features:
        head.set_linear(fit_head(features.rows(rows), rows, prior, head.importance).linear)
    head.ratings += len(rows)
