"""Training an adapter or the whole language model with Lightning, from its checkpoint if there is one."""

import logging
from pathlib import Path
from typing import Any

from pytorch_lightning import Callback, Trainer
from pytorch_lightning.callbacks import RichProgressBar
from pytorch_lightning.loggers import CSVLogger, Logger, TensorBoardLogger, WandbLogger
from pytorch_lightning.strategies import DDPStrategy, Strategy

from sa_iqa.callbacks.best_epoch import BestEpoch
from sa_iqa.callbacks.checkpoint import LastCheckpoint
from sa_iqa.callbacks.export import Exportable
from sa_iqa.callbacks.publish import PublishBest
from sa_iqa.console import draws_bars
from sa_iqa.errors import InputError
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.integrations.hub import Repository
from sa_iqa.models.language_model import LanguageModel
from sa_iqa.runs.folder import CHECKPOINTS, LOGS
from sa_iqa.runs.processes import Ranks
from sa_iqa.settings.schema import Settings
from sa_iqa.training.module import RewardModule
from sa_iqa.training.sharding import WholeCheckpoints

log = logging.getLogger(__name__)


def train_adapter(
    evaluator: Evaluator, dimension: str, folder: Path, publish_to: Repository | None = None
) -> BestEpoch:
    """Leave the best adapter in the scorer, and return the record of its training."""
    scorer, settings, spec = evaluator.scorer, evaluator.settings, evaluator.scorer.dimensions[dimension]
    scorer.adapters.add(dimension, settings.lora, settings.seed)
    spec.adapter, spec.shared_prefix = dimension, settings.lora.shared_prefix
    evaluator.data.served = [dimension]
    return _fit(evaluator, dimension, folder, publish_to)


def train_whole_model(evaluator: Evaluator, folder: Path) -> BestEpoch:
    """Likewise for the language model, on batches that mix the dimensions."""
    evaluator.score_untrained()
    evaluator.scorer.tuned = LanguageModel(evaluator.scorer.backbone)
    evaluator.data.served = list(evaluator.scorer.dimensions)
    return _fit(evaluator, "overall", folder, None)


def _fit(evaluator: Evaluator, label: str, folder: Path, publish_to: Repository | None) -> BestEpoch:
    scorer, data, settings, ranks = evaluator.scorer, evaluator.data, evaluator.settings, evaluator.ranks
    backbone, val = scorer.backbone, data.served_split("val")
    if settings.training.activation_checkpointing:
        backbone.model.get_decoder().activation_checkpointing_enable({"use_reentrant": False})

    best = BestEpoch(label, "pair accuracy" if val.pairs else "SRCC", settings.training.patience)
    last = LastCheckpoint(folder / CHECKPOINTS / f"{label}.ckpt", f"{data.fingerprint()} {backbone.base.revision}")
    if len(set(resuming := ranks.gather(last.resumable()))) > 1:
        raise InputError(f"Only some nodes see {last.path}. Put output_dir on a disk that they share.")
    if resuming[0]:
        log.info("%s: resuming from %s.", label, last.path)
    arguments: dict[str, Any] = {
        "num_sanity_val_steps": 0,
        "enable_model_summary": False,
        "enable_progress_bar": draws_bars(),
        "use_distributed_sampler": False,
        "strategy": _strategy(ranks),
        **ranks.arguments,
        **({} if val else {"limit_val_batches": 0}),
    }
    if not scorer.tuned and (most := settings.dimensions[label].max_epochs):
        overall = arguments["max_epochs"]  # To Lightning, None and -1 set no limit.
        arguments["max_epochs"] = most if overall in (None, -1) else min(most, overall)
    callbacks: list[Callback] = [best, *([] if scorer.tuned else [Exportable(scorer, label, settings.lora)]), last]
    if publish_to:
        callbacks.append(PublishBest(publish_to, scorer, best))
    if arguments["enable_progress_bar"]:
        callbacks.append(RichProgressBar(console_kwargs={"stderr": True}))
    loggers = _loggers(settings, folder / LOGS, label)
    trainer = Trainer(**arguments, callbacks=callbacks, logger=loggers, default_root_dir=folder)
    module = RewardModule(evaluator, label, val).train()
    module.make_trainable()  # DDP looks for the trainable weights before there is an optimizer.
    trainer.fit(module, datamodule=data, ckpt_path=last.path if resuming[0] else None, weights_only=True)

    if isinstance(loggers[-1], WandbLogger):
        loggers[-1].experiment.finish()
    module.zero_grad()
    if module.sharded:
        module.sharded.undo()
    if best.weights is not None:
        module.load_state_dict(best.weights)
    elif best.history["validations"] or not val:
        log.warning(
            "%s: validation %s was undefined, or the model had collapsed, at every epoch. The last epoch is kept.",
            label,
            best.history["figure"],
        )
    module.make_trainable(False)
    backbone.to(ranks.device).eval()  # Lightning hands a model back on the CPU.
    return best


def _strategy(ranks: Ranks) -> Strategy | str:
    if ranks.sharded:
        return WholeCheckpoints(ranks.world)
    # Every process has loaded the same weights, and seeded the adapter alike.
    return DDPStrategy(init_sync=False, broadcast_buffers=False) if ranks.world > 1 else "auto"


def _loggers(settings: Settings, folder: Path, dimension: str) -> list[Logger]:
    loggers: list[Logger] = [CSVLogger(folder, dimension, flush_logs_every_n_steps=10)]
    if settings.logger == "tensorboard":
        loggers.append(TensorBoardLogger(folder / "tensorboard", dimension, default_hp_metric=False))
    if settings.logger == "wandb":
        folder.mkdir(parents=True, exist_ok=True)
        loggers.append(WandbLogger(f"{settings.name}-{dimension}", folder, project="sa-iqa"))
    return loggers
