"""One checkpoint per dimension, replaced at the end of each epoch."""

import os
import shlex
import zipfile
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from pytorch_lightning import LightningModule, Trainer
from pytorch_lightning.callbacks import Checkpoint

from sa_iqa.errors import InputError
from sa_iqa.files import atomic


class LastCheckpoint(Checkpoint):
    """``fingerprint`` identifies the data and the base weights, and resuming with another is refused."""

    def __init__(self, path: str | os.PathLike[str], fingerprint: str = "") -> None:
        self.path, self.fingerprint = Path(path), fingerprint

    def resumable(self) -> bool:
        if self.path.exists() and not zipfile.is_zipfile(self.path):
            raise InputError(f"{self.path} is damaged. Delete it to train that dimension again.")
        return self.path.exists()

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        # Lightning stages its writes in the system's temporary folder, and moving from another disk is not atomic.
        with atomic(self.path) if trainer.is_global_zero else nullcontext(self.path) as temporary:
            trainer.save_checkpoint(temporary, weights_only=False)

    def state_dict(self) -> dict[str, Any]:
        return {"fingerprint": self.fingerprint}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if state_dict["fingerprint"] != self.fingerprint:
            raise InputError(
                f"The data, its splits or the base model has changed since {self.path} was written, so it cannot "
                "resume. It is kept, and this makes a model of its best epoch: "
                f"sa-iqa merge {shlex.quote(str(self.path))} --output DIR\n"
                "To train again, choose another output_dir, or set overwrite=true."
            )
