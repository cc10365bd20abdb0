"""Training one dimension's adapter with Lightning, from its checkpoint if there is one."""

import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pytorch_lightning import Callback, Trainer
from pytorch_lightning.callbacks import RichProgressBar
from pytorch_lightning.loggers import CSVLogger, Logger, TensorBoardLogger, WandbLogger
from rich.console import Console

from sa_iqa.callbacks.best_epoch import BestEpoch
from sa_iqa.callbacks.checkpoint import LastCheckpoint
from sa_iqa.callbacks.export import Exportable
from sa_iqa.callbacks.publish import PublishBest
from sa_iqa.integrations.hub import Repository
from sa_iqa.errors import InputError
from sa_iqa.evaluation.devices import trainer_arguments
from sa_iqa.evaluation.run_folder import CHECKPOINTS, LOGS
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.settings.schema import Settings
from sa_iqa.training.module import AdapterModule

log = logging.getLogger(__name__)


def check_logger(name: str) -> None:
    if name != "csv" and not find_spec(name):
        raise InputError(f"logger={name} needs its package. Install it with: pip install {name}")


def train_adapter(evaluator: Evaluator, dimension: str, folder: Path, publish_to: Repository | None = None) -> BestEpoch:
    """Leave the best adapter in the scorer, and return the record of its training."""
    scorer, data, settings = evaluator.scorer, evaluator.data, evaluator.settings
    backbone, device, val = scorer.backbone, scorer.backbone.device, data.splits[dimension]["val"]
    scorer.adapters.add(dimension, settings.lora, settings.seed)
    spec = scorer.dimensions[dimension]
    spec.adapter, spec.shared_prefix = dimension, settings.lora.shared_prefix
    if settings.training.activation_checkpointing:
        backbone.model.get_decoder().activation_checkpointing_enable({"use_reentrant": False})

    best = BestEpoch(dimension, "pair accuracy" if val.pairs else "SRCC", settings.training.patience)
    last = LastCheckpoint(folder / CHECKPOINTS / f"{dimension}.ckpt", f"{data.fingerprint()} {backbone.base.revision}")
    if last.path.exists():
        log.info("%s: resuming from %s.", dimension, last.path)
    arguments: dict[str, Any] = {
        "num_sanity_val_steps": 0,
        "enable_model_summary": False,
        "enable_progress_bar": Console(stderr=True).is_terminal,
        **trainer_arguments(settings, device),
        **({} if val else {"limit_val_batches": 0}),
    }
    callbacks: list[Callback] = [best, Exportable(scorer, dimension, settings.lora), last]
    if publish_to:
        callbacks.append(PublishBest(publish_to, scorer, best))
    if arguments["enable_progress_bar"]:
        callbacks.append(RichProgressBar(console_kwargs={"stderr": True}))
    loggers = _loggers(settings, folder / LOGS, dimension)
    trainer = Trainer(**arguments, callbacks=callbacks, logger=loggers, default_root_dir=folder)
    module, data.dimension = AdapterModule(evaluator, dimension).train(), dimension
    trainer.fit(module, datamodule=data, ckpt_path=last.path if last.path.exists() else None, weights_only=True)

    if isinstance(loggers[-1], WandbLogger):
        loggers[-1].experiment.finish()
    if best.weights is not None:
        module.load_state_dict(best.weights)
    elif best.history["validations"] or not val:
        log.warning(
            "%s: validation %s was undefined, or the adapter had collapsed, at every epoch. The last epoch is kept.",
            dimension,
            best.history["figure"],
        )
    module.zero_grad()
    scorer.adapters.train_only(None)
    backbone.to(device).eval()  # Lightning hands a model back on the CPU.
    return best


def _loggers(settings: Settings, folder: Path, dimension: str) -> list[Logger]:
    loggers: list[Logger] = [CSVLogger(folder, dimension, flush_logs_every_n_steps=10)]
    if settings.logger == "tensorboard":
        loggers.append(TensorBoardLogger(folder / "tensorboard", dimension, default_hp_metric=False))
    if settings.logger == "wandb":
        folder.mkdir(exist_ok=True)
        loggers.append(WandbLogger(f"{settings.name}-{dimension}", folder, project="sa-iqa"))
    return loggers
