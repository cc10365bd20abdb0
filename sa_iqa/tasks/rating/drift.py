"""Summarising a dimension's training images, for the hacking alarm."""

from torch import Tensor

from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.training.readout import fit_readout


def fit_baseline(evaluator: Evaluator, dimension: str, adapter_scores: Tensor | None) -> None:
    if not evaluator.settings.readout.enabled:
        fit_readout(evaluator, dimension, adapter_scores)
