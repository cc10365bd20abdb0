"""The LightningModule, which trains one dimension's adapter."""

import math
from collections.abc import Mapping
from typing import Any

import torch
from pytorch_lightning import LightningModule
from torch import Tensor
from torch.nn import functional

from sa_iqa.data_modules.examples import Split
from sa_iqa.errors import InputError
from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.modeling.levels import expected_level
from sa_iqa.training.losses import fidelity_loss, level_loss, rating_pairs, rounded

WARM_UP = 0.05
_FEWEST_WARM_UP, _MOST_WARM_UP = 12, 500
"""Steps. With fewer, the loss jumps early in a short run."""


class AdapterModule(LightningModule):
    def __init__(self, evaluator: Evaluator, dimension: str) -> None:
        super().__init__()
        self.scorer, self.cache, self.settings = evaluator.scorer, evaluator.cache, evaluator.settings
        self.backbone = self.scorer.backbone
        self.dimension, self.spec = dimension, self.scorer.dimensions[dimension]
        self.val_split = evaluator.data.splits[dimension]["val"]
        self.validation: tuple[float | None, Tensor] = (None, torch.empty(0))
        self._val_scores: list[Tensor] = []

    def _states(self, batch: Split, last: int = 1) -> Tensor:
        features = self.cache.get([example.file for example in batch.examples])
        return self.scorer.states(self.spec, features, [example.prompt for example in batch.examples], last)

    def on_train_epoch_start(self) -> None:
        # A Hugging Face model loads in eval mode. Seeding by the epoch gives a resumed run the same dropout.
        self.train()
        torch.manual_seed(self.settings.seed * 100_003 + self.current_epoch)

    def training_step(self, batch: Split, batch_index: int) -> Tensor:
        training = self.settings.training
        stem = self.backbone.chat.stem_ids(self.spec.question) if training.loss == "tokens" else []
        states = self._states(batch, len(stem) + 1)
        logits = self.scorer.logits(self.spec, states)
        scores = expected_level(logits.softmax(-1))
        if batch.pairs:
            loss = fidelity_loss(scores, *(torch.tensor(part, device=self.device) for part in batch.pair_indices()))
        else:
            labels = [(example.mos, math.nan if example.sd is None else example.sd) for example in batch.examples]
            mos, sd = torch.tensor(labels, device=self.device).unbind(1)
            if training.loss == "tokens":
                loss = self._token_loss(states, stem, mos)
            else:
                loss = level_loss(logits, mos, sd, training.labels)
            loss = loss + training.fidelity * fidelity_loss(scores, *rating_pairs(mos, sd))
        if not loss.isfinite():
            raise InputError(f"Training {self.dimension} has diverged. Lower training.learning_rate.")
        self.log("train_loss", loss, prog_bar=True, batch_size=len(batch))
        return loss

    def _token_loss(self, states: Tensor, stem: list[int], mos: Tensor) -> Tensor:
        """Cross-entropy over the whole vocabulary, on the stem and the word for the rounded rating."""
        words = self.backbone.chat.word_ids(self.spec.question)
        answers = torch.tensor([[*stem, words[int(level) - 1]] for level in rounded(mos)], device=self.device)
        logits = self.backbone.model.get_output_embeddings()(states)
        return functional.cross_entropy(logits.flatten(0, 1).float(), answers.flatten())

    def validation_step(self, batch: Split, batch_index: int) -> None:
        self._val_scores.append(expected_level(self.scorer.logits(self.spec, self._states(batch)).softmax(-1)).cpu())

    def on_validation_epoch_end(self) -> None:
        scores, self._val_scores = torch.cat(self._val_scores), []
        split = self.val_split.only(self.val_split.examples[: len(scores)])  # trainer.limit_val_batches may cut it.
        if self.val_split.pairs:
            first, second, preference = split.pair_indices()
            name, value = (
                "val_pair_accuracy",
                metrics.pair_accuracy((scores[first] - scores[second]).numpy(), preference),
            )
        else:
            name, value = "val_srcc", metrics.srcc(scores.numpy(), [example.mos or 0 for example in split.examples])
        self.validation = (None if metrics.collapsed(scores.numpy()) else value, scores)
        self.log(name, math.nan if value is None else value, prog_bar=True)

    def configure_optimizers(self) -> Any:
        parameters = self.scorer.adapters.train_only(self.dimension)
        optimizer = torch.optim.AdamW(parameters, self.settings.training.learning_rate, weight_decay=0.01)
        steps = max(1, self.trainer.estimated_stepping_batches)
        warm_up = max(1, min(max(WARM_UP * steps, _FEWEST_WARM_UP), _MOST_WARM_UP, steps / 3))
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / warm_up, 1 - step / steps)
        )
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """The adapter alone, so that a checkpoint holds no frozen weights."""
        return self.scorer.adapters.state(self.dimension)

    def load_state_dict(self, state_dict: Mapping[str, Any], *args: Any, **kwargs: Any) -> None:
        self.scorer.adapters.set_state(self.dimension, dict(state_dict))
