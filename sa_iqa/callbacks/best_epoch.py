"""Keeping the adapter that validated best, and stopping when no better one comes."""

import logging
import math
from typing import Any

from pytorch_lightning import Callback, LightningModule, Trainer
from torch import Tensor

from sa_iqa.evaluation.report import number

log = logging.getLogger(__name__)


class BestEpoch(Callback):
    """Its state travels in the checkpoint, so one file resumes a run, even one that has already stopped early.

    A ``RewardModule`` adds one if the ``Trainer`` has none.
    The module sets ``validation`` to its figure and its scores. A figure of None never counts as best, and never
    stops the run: if there is no other, the last epoch stands.
    An epoch in which the module has not ``improved`` on its start counts as a worse one.
    """

    def __init__(self, patience: int | None = 2) -> None:
        """``patience`` is how many validations may pass without a better figure. None never stops early."""
        self.patience = patience or math.inf
        self.history: dict[str, Any] = {"figure": None, "losses": [], "validations": [], "best": None}
        self.record: dict[str, Any] | None = None
        """The rest of the model at the best epoch."""
        self.weights: dict[str, Tensor] | None = None
        self.scores: Tensor | None = None
        """The best adapter's scores on the validation split."""
        self.stale = 0

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        trainer.should_stop = self.stale >= self.patience

    def on_train_batch_end(
        self, trainer: Trainer, pl_module: LightningModule, outputs: Any, *_: Any, **__: Any
    ) -> None:
        self.history["losses"].append(float(outputs["loss"]) * trainer.accumulate_grad_batches)

    def on_validation_end(self, trainer: Trainer, pl_module: Any) -> None:
        if trainer.sanity_checking or trainer.state.fn != "fit":
            return
        (value, scores), self.history["figure"] = pl_module.validation, pl_module.figure
        validations, best = self.history["validations"], self.history["best"]
        epoch = len(self.history["losses"]) / trainer.num_training_batches
        validations.append({"epoch": epoch, "value": value})
        log.info("%s, epoch %.3g: validation %s is %s.", pl_module.label, epoch, pl_module.figure, number(value))
        if value is None:
            return
        gain = 1 if best is None else value - validations[best]["value"]
        gain = gain if pl_module.improved else -1
        self.stale = 0 if gain > 0 else self.stale + 1
        if gain >= 0:  # On a small split ranks often tie, and the later adapter has learned more.
            self.history["best"], self.weights, self.scores = len(validations) - 1, pl_module.state_dict(), scores
            self.record = pl_module.record()
        trainer.should_stop |= self.stale >= self.patience

    def state_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("history", "weights", "scores", "record", "stale")}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)
