"""The LightningModule, which trains one dimension's adapter, or the whole language model on all dimensions."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from pytorch_lightning import LightningModule
from torch import Tensor, nn
from torch.nn import functional

from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.errors import InputError
from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.models.levels import expected_level
from sa_iqa.training.losses import fidelity_loss, level_loss, rating_pairs, rounded
from sa_iqa.training.sharding import ShardedLayers, average_whole_gradients, clip_gradients

_FEWEST_WARM_UP, _MOST_WARM_UP = 12, 500
"""Steps. With fewer, the loss jumps early in a short run."""
_UNSCORED = -100


class RewardModule(LightningModule):
    """Every process gets the whole batch and reads its own part, so a pairwise loss keeps all of its pairs."""

    def __init__(self, evaluator: Evaluator, label: str, val_split: Split) -> None:
        super().__init__()
        self.scorer, self.cache, self.settings = evaluator.scorer, evaluator.cache, evaluator.settings
        self.backbone, self.ranks = self.scorer.backbone, evaluator.ranks
        self.label, self.val_split = label, val_split
        self.validation: tuple[float | None, Tensor] = (None, torch.empty(0))
        self.sharded: ShardedLayers | None = None
        self._val_scores: list[Tensor] = []

    def make_trainable(self, mode: bool = True) -> list[nn.Parameter]:
        if self.scorer.tuned:
            return self.scorer.tuned.train(mode)
        return self.scorer.adapters.train_only(self.label if mode else None)

    def _read(self, batch: Split, answered: bool = False) -> tuple[Tensor, Tensor]:
        """Return the batch's ``(n, 5)`` logits and, if ``answered``, the cross-entropy over its answers' tokens."""
        scorer, chat = self.scorer, self.backbone.chat
        examples = batch.examples[self.ranks.rank :: self.ranks.world] or batch.examples[:1]
        images = self.cache.get([example.file for example in examples])
        specs = [scorer.dimensions[example.dimension] for example in examples]
        texts = [scorer.texts(s, [i], [e.prompt])[0] for s, i, e in zip(specs, images, examples, strict=True)]
        answers = [self._answer(example) if answered else [_UNSCORED] for example in examples]
        after_stem, last = len(chat.ending) if answered else 0, max(map(len, answers))
        texts = [text + answer[-after_stem - 1 : -1] for text, answer in zip(texts, answers, strict=True)]
        states = scorer.states(specs[0], images, texts, last)
        at_stem = states[:, : last - after_stem].split(1)
        logits = torch.cat([scorer.logits(spec, own) for spec, own in zip(specs, at_stem, strict=True)])
        entropy = logits.new_zeros(len(examples), 2)
        if answered:
            targets = torch.tensor([[_UNSCORED] * (last - len(own)) + own for own in answers], device=self.device)
            guesses = self.backbone.model.get_output_embeddings()(states).float().transpose(1, 2)
            losses = functional.cross_entropy(guesses, targets, reduction="none", ignore_index=_UNSCORED)
            entropy = torch.stack([losses.sum(1), (targets != _UNSCORED).sum(1)], 1)
        rows = self.ranks.joined_rows(torch.cat([logits, entropy], 1), len(batch))
        return rows[:, :5], rows[:, 5].sum() / rows[:, 6].sum().clamp(min=1)

    def _answer(self, example: Example) -> list[int]:
        """The whole response: the stem, the word for the rounded rating, and the ending."""
        chat, question = self.backbone.chat, self.scorer.dimensions[example.dimension].question
        word = chat.word_ids(question)[int(rounded(torch.tensor(example.mos))) - 1]
        return [*chat.stem_ids(question), word, *chat.ending]

    def on_train_epoch_start(self) -> None:
        # A Hugging Face model loads in eval mode. Seeding by the epoch gives a resumed run the same dropout.
        self.train()
        torch.manual_seed(self.settings.seed * 100_003 + self.current_epoch * self.ranks.world + self.ranks.rank)

    def training_step(self, batch: Split, batch_index: int) -> Tensor:
        training = self.settings.training
        logits, token_loss = self._read(batch, answered=training.loss == "tokens")
        scores = expected_level(logits.softmax(-1))
        if batch.pairs:
            loss = fidelity_loss(scores, *(torch.tensor(part, device=self.device) for part in batch.pair_indices()))
        else:
            labels = [(example.mos, math.nan if example.sd is None else example.sd) for example in batch.examples]
            mos, sd = torch.tensor(labels, device=self.device).unbind(1)
            loss = token_loss if training.loss == "tokens" else level_loss(logits, mos, sd, training.labels)
            loss = loss + training.fidelity * fidelity_loss(scores, *rating_pairs(mos, sd))
        if not loss.isfinite():
            raise InputError(f"Training {self.label} has diverged. Lower training.learning_rate.")
        self.log("train_loss", loss, prog_bar=True, batch_size=len(batch))
        return loss

    def validation_step(self, batch: Split, batch_index: int) -> None:
        self._val_scores.append(expected_level(self._read(batch)[0].softmax(-1)).cpu())

    def on_validation_epoch_end(self) -> None:
        scores, self._val_scores = torch.cat(self._val_scores), []
        split = self.val_split.only(self.val_split.examples[: len(scores)])  # trainer.limit_val_batches may cut it.
        if self.val_split.pairs:
            first, second, preference = split.pair_indices()
            differences = (scores[first] - scores[second]).numpy()
            name, value = "val_pair_accuracy", metrics.pair_accuracy(differences, preference)
        else:
            name, value = "val_srcc", metrics.srcc(scores.numpy(), [example.mos or 0 for example in split.examples])
        self.validation = (None if metrics.collapsed(scores.numpy()) else value, scores)
        self.log(name, math.nan if value is None else value, prog_bar=True)

    def configure_model(self) -> None:
        if self.ranks.sharded and self.device_mesh is not None:
            self.sharded = ShardedLayers(self.scorer, self.device_mesh["data_parallel"])

    def configure_optimizers(self) -> Any:
        training, steps = self.settings.training, max(1, self.trainer.estimated_stepping_batches)
        foreach = False if self.sharded else None  # It cannot mix split and whole weights.
        optimizer = torch.optim.AdamW(self.make_trainable(), training.learning_rate, weight_decay=0.01, foreach=foreach)
        warm_up = max(1, min(max(training.warm_up * steps, _FEWEST_WARM_UP), _MOST_WARM_UP, steps / 3))
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / warm_up, 1 - step / steps)
        )
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def configure_gradient_clipping(
        self, optimizer: Any, gradient_clip_val: float | None = None, gradient_clip_algorithm: str | None = None
    ) -> None:
        if not self.sharded:
            return super().configure_gradient_clipping(optimizer, gradient_clip_val, gradient_clip_algorithm)
        parameters: Sequence[nn.Parameter] = optimizer.param_groups[0]["params"]
        average_whole_gradients(parameters)
        if gradient_clip_val:
            clip_gradients(parameters, gradient_clip_val)

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """What is trained alone, so that a checkpoint holds no frozen weights."""
        return self.scorer.tuned.state() if self.scorer.tuned else self.scorer.adapters.state(self.label)

    def load_state_dict(self, state_dict: Mapping[str, Any], *args: Any, **kwargs: Any) -> None:
        if self.scorer.tuned:
            self.scorer.tuned.set_state(state_dict)
        else:
            self.scorer.adapters.set_state(self.label, state_dict)
