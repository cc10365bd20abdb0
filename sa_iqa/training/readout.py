"""Giving one dimension its readout, and the blend of readout and adapter."""

import logging
from dataclasses import replace

import torch
from torch import Tensor

from sa_iqa.data_modules.splits import sample
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.training.ridge import UNTUNED_BLEND, Ridge, Targets, fit_blend

log = logging.getLogger(__name__)

MIN_PROMPT_BLEND = 0.25
"""The readout never sees the prompt, so a question that holds one keeps at least this much of its adapter."""


def fit_readout(evaluator: Evaluator, dimension: str, adapter_scores: Tensor | None) -> None:
    """``adapter_scores`` are those on the validation split."""
    data, settings, spec = evaluator.data, evaluator.settings, evaluator.scorer.dimensions[dimension]
    train, val = data.split(dimension, "train"), data.splits[dimension]["val"]
    most = settings.readout.max_rows
    if len(train) > most:
        log.info("%s: the readout is fitted on %d of the %d images (readout.max_rows).", dimension, most, len(train))
    rows = sample(train, most, f"{settings.seed} readout")
    rows += data.negatives(rows)
    statistics, val_statistics, targets = evaluator.statistics(rows), evaluator.statistics(val), Targets.of(val)
    penalty, readout = Ridge(statistics, Targets.of(rows)).tune(val_statistics, targets)

    blend = UNTUNED_BLEND if spec.adapter else 0.0
    if adapter_scores is not None and len(targets):
        blend = fit_blend(adapter_scores, readout(val_statistics), targets)
    if val and settings.evaluation.split == "test" and len(rows) + len(val) <= most:
        # Validation has made its choices, and its rows are worth more as data.
        refitted = Ridge(torch.cat([statistics, val_statistics]), Targets.of(rows + val)).solve(penalty)
        readout = replace(refitted, error=readout.error)
    evaluator.scorer.readouts[dimension] = readout
    spec.readout, spec.blend = dimension, max(blend, MIN_PROMPT_BLEND if spec.question.reads_prompt else 0.0)
