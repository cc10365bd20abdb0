"""Summarising a dimension's training images, for the hacking alarm."""

from dataclasses import replace

import torch
from torch import Tensor

from sa_iqa.data_modules.splits import sample
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.models.drift import DriftReference
from sa_iqa.models.readout import Readout

_AXES, _MOST_ROWS = 32, 2000
_DEVIATIONS = 3
"""The limit lies this many of validation's standard deviations above its median."""


def fit_baseline(evaluator: Evaluator, dimension: str, adapter_scores: Tensor | None) -> None:
    """``adapter_scores`` are those on the validation split, which needs two images to show what is usual."""
    scorer, splits, seed = evaluator.scorer, evaluator.data.splits[dimension], evaluator.settings.seed
    spec, val = scorer.dimensions[dimension], splits["val"]
    if len(val) < 2:
        return
    train = evaluator.statistics(sample(splits["train"], _MOST_ROWS, f"{seed} baseline"))
    statistics, readout = evaluator.statistics(val), scorer.readouts.get(dimension)
    scores = readout(statistics) * (1 - spec.blend) if readout else torch.zeros(len(val))
    if spec.blend and adapter_scores is not None:
        scores += spec.blend * adapter_scores
    spec.baseline = f"{dimension}-baseline"
    scorer.baselines[spec.baseline] = _summarise(train, statistics, scores, readout)


def _summarise(train: Tensor, val: Tensor, val_scores: Tensor, readout: Readout | None) -> DriftReference:
    """Take the axes from the training statistics, and the limits from validation's, which are as new as a batch is."""
    centre, scale = train.mean(0), train.std(0, correction=0) + 1e-3
    rows = ((train - centre) / scale).flatten(1)
    mixes = torch.linalg.eigh((rows @ rows.T).double()).eigenvectors[:, -min(_AXES, max(1, len(rows) // 4)) :]
    axes = torch.nn.functional.normalize(mixes.T.float() @ rows)
    lever = (readout.weight * scale).flatten() if readout else torch.zeros(rows.shape[1])
    unset = torch.zeros(2)
    baseline = DriftReference(
        centre, scale, axes, lever - lever @ axes.T @ axes, unset, unset, val_scores.max().float()
    )
    signals = baseline.signals(val)
    usual = signals.median(0).values
    return replace(baseline, usual=usual, limit=usual + _DEVIATIONS * signals.std(0))
