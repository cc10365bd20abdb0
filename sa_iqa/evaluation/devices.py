"""Checking the ``trainer.*`` settings, and finding the device that they name."""

from inspect import signature
from typing import Any

import torch
from lightning_fabric.utilities.exceptions import MisconfigurationException
from pytorch_lightning import Trainer

from sa_iqa.errors import InputError, reason, unknown
from sa_iqa.settings.schema import Settings
from sa_iqa.vision.kernels import has_bfloat16

_OWNED = {
    "logger": "Set logger=csv, tensorboard or wandb.",
    "callbacks": "The run supplies its own.",
    "plugins": "No setting names a Python object.",
    "default_root_dir": "Set output_dir.",
    "enable_checkpointing": "Checkpoints hold only an adapter, and are always written.",
}


def trainer_arguments(settings: Settings, device: torch.device | None) -> dict[str, Any]:
    """Lightning knows no ``precision=auto``, which depends on the device."""
    if settings.trainer.get("precision") != "auto":
        return settings.trainer
    return settings.trainer | {"precision": "bf16-mixed" if device and has_bfloat16(device) else "32-true"}


def resolve_device(settings: Settings) -> torch.device:
    """Build a Trainer only to let Lightning check its arguments, before any model loads."""
    for key in settings.trainer:
        if key in _OWNED:
            raise InputError(f"trainer.{key} cannot be set. {_OWNED[key]}")
        if key not in (known := signature(Trainer).parameters):
            raise unknown("setting", f"trainer.{key}", [f"trainer.{name}" for name in known])
    try:
        trainer = Trainer(**trainer_arguments(settings, None), logger=False, enable_checkpointing=False)
    except (MisconfigurationException, ValueError, TypeError) as error:
        raise InputError(f"Lightning refuses the trainer settings {settings.trainer}: {reason(error)}.") from None
    if trainer.num_devices * trainer.num_nodes > 1:
        raise InputError("A run uses one device. Set trainer.devices=1, or name one, as in trainer.devices=[2].")
    if trainer.precision not in ("32-true", "bf16-mixed", "16-mixed"):
        raise InputError("Adapters train in float32. Use trainer.precision=bf16-mixed, or backbone.dtype=bfloat16.")
    return trainer.strategy.root_device
