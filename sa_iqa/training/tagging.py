"""Training a tagger by gradients, on the CPU."""

import random
from collections.abc import Iterable
from typing import Any, NamedTuple

import torch
from tokenizers import Encoding
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from sa_iqa.console import progress
from sa_iqa.images.kernels import has_bfloat16
from sa_iqa.models.tagger import Tagger

UNLABELLED = -100
_BATCH, _WARM_UP = 24, 100
_HEAD_RATE = 4e-3
"""The head learns first. Otherwise the LoRA makes all tokens alike, as the quickest way to each label's prior."""


class Tagged(NamedTuple):
    encoding: Encoding
    targets: Tensor
    """``(tokens, outputs)``: each token's class, or ``UNLABELLED``."""


def train_tagger(
    tagger: Tagger, texts: Iterable[Tagged], rng: random.Random, rate: float = 1e-3, noise: float = 0
) -> None:
    """It sees each text once, in batches of about one length. ``rate`` is the LoRA's.

    ``noise`` on the tokens' embeddings, as a share of their deviation, makes a word teach something of those near it.
    """
    rows = sorted(texts, key=lambda row: len(row.encoding) + rng.uniform(0, 4))
    rng.shuffle(batches := [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)])
    groups: list[Any] = [{"params": tagger.head.parameters(), "lr": _HEAD_RATE}, {"params": tagger.lora.parameters()}]
    optimizer = torch.optim.AdamW(groups, rate, weight_decay=0.05)
    rates = [lambda step: 1 - step / len(batches), lambda step: min((step / _WARM_UP) ** 2, 1 - step / len(batches))]
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, rates)
    tagger.requires_grad_()
    halved = has_bfloat16(torch.device("cpu"))
    for batch in progress(batches, "Training"):
        with torch.autocast("cpu", enabled=halved):
            logits = tagger([row.encoding for row in batch], noise)
        targets = pad_sequence([row.targets for row in batch], True, UNLABELLED).unbind(-1)
        losses = [
            functional.cross_entropy(each.transpose(1, 2), target, ignore_index=UNLABELLED, label_smoothing=0.03)
            for each, target in zip(logits.values(), targets, strict=True)
        ]
        torch.stack(losses).sum().backward()
        torch.nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
