"""A run's Lightning ``Trainer``, with its checkpoint, its loggers and its progress."""

import logging
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import RichProgressBar
from pytorch_lightning.loggers import CSVLogger, Logger, TensorBoardLogger, WandbLogger
from pytorch_lightning.strategies import DDPStrategy, Strategy

from sa_iqa.callbacks import BestEpoch, LastCheckpoint
from sa_iqa.console import draws_bars
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.runs.processes import Processes
from sa_iqa.settings import require
from sa_iqa.settings.schema import Settings
from sa_iqa.training.module import RewardModule
from sa_iqa.training.sharding import WholeCheckpoints

log = logging.getLogger(__name__)

_QUIET_SECONDS = 60


def fit(
    module: RewardModule,
    data: RewardDataModule,
    settings: Settings,
    processes: Processes,
    last: LastCheckpoint,
    logs: Path,
    callbacks: Sequence[Callback],
) -> dict[str, Any]:
    """Train from the checkpoint if there is one, and return the history of the losses and validations."""
    resuming = set(processes.gather(last.resumable()))
    require(len(resuming) == 1, f"Only some nodes see {last.path}. Put output_dir on a disk that they share.")
    if checkpoint := (last.path if resuming.pop() else None):
        log.info("%s: resuming from %s.", module.label, checkpoint)
    arguments: dict[str, Any] = {
        "num_sanity_val_steps": 0,
        "enable_model_summary": False,
        "enable_progress_bar": draws_bars(),
        "strategy": _strategy(processes),
        **processes.arguments,
        **({} if any(data.splits[name]["val"] for name in module.dimensions) else {"limit_val_batches": 0}),
    }
    arguments["gradient_clip_val"] = arguments["gradient_clip_val"] or 0
    if most := settings.dimensions[module.dimensions[0]].max_epochs:
        overall = arguments["max_epochs"]  # To Lightning, None and -1 set no limit.
        arguments["max_epochs"] = most if overall in (None, -1) else min(most, overall)
    progress = RichProgressBar(console_kwargs={"stderr": True}) if arguments["enable_progress_bar"] else _Lines()
    best, loggers = BestEpoch(settings.training.patience), _loggers(settings, logs, module.label)
    trainer = Trainer(**arguments, callbacks=[best, *callbacks, progress, last], logger=loggers, default_root_dir=logs)
    trainer.fit(module, datamodule=data, ckpt_path=checkpoint, weights_only=True)
    if isinstance(loggers[-1], WandbLogger):
        loggers[-1].experiment.finish()
    return best.history


class _Lines(Callback):
    """Stands in for the progress bar where there is no terminal."""

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self._shown = time.monotonic()

    def on_train_batch_end(self, trainer: Trainer, pl_module: Any, outputs: Any, batch: Any, index: int) -> None:
        if time.monotonic() - self._shown > _QUIET_SECONDS:
            self._shown, place = time.monotonic(), (trainer.current_epoch + 1, index + 1, trainer.num_training_batches)
            log.info("%s, epoch %d: step %d of %d.", pl_module.label, *place)


def _strategy(processes: Processes) -> Strategy | str:
    if processes.sharded:
        return WholeCheckpoints(processes.world)
    # Every process has loaded the same weights, and seeded the adapter alike.
    return DDPStrategy(init_sync=False, broadcast_buffers=False) if processes.world > 1 else "auto"


def _loggers(settings: Settings, folder: Path, dimension: str) -> list[Logger]:
    loggers: list[Logger] = [CSVLogger(folder, dimension, flush_logs_every_n_steps=10)]
    if settings.logger == "tensorboard":
        loggers.append(TensorBoardLogger(folder / "tensorboard", dimension, default_hp_metric=False))
    if settings.logger == "wandb":
        folder.mkdir(parents=True, exist_ok=True)
        loggers.append(WandbLogger(f"{settings.name}-{dimension}", folder, project="sa-iqa"))
    return loggers
