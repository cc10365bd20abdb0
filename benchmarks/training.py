"""How much of a training step is spent waiting for its batch, on a warm cache."""

import time
from tempfile import TemporaryDirectory
from typing import Any

import torch
import typer
from pytorch_lightning import Callback, Trainer

from sa_iqa import RewardModule
from sa_iqa.data_modules import DemoDataModule


class Stopwatch(Callback):
    """A step's wait runs from the end of the step before it, and includes moving the batch to the device."""

    def __init__(self) -> None:
        self.waits: list[float] = []
        self.steps: list[float] = []
        self._mark = time.perf_counter()

    def _lap(self) -> float:
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()
        before, self._mark = self._mark, time.perf_counter()
        return self._mark - before

    def on_train_epoch_start(self, *_: Any) -> None:
        self._mark = time.perf_counter()

    def on_train_batch_start(self, *_: Any, **__: Any) -> None:
        self.waits.append(self._lap())

    def on_train_batch_end(self, *_: Any, **__: Any) -> None:
        self.steps.append(self._lap())


def main(backbone: str = "siglip2_base", rooms: int = 160, device: str = "cpu", workers: int | None = None) -> None:
    """BACKBONE is a preset's name or file. The module fills the cache before the first step."""
    with TemporaryDirectory() as cache:
        data = DemoDataModule(dimensions="lighting", demo_rooms=rooms, cache_dir=cache, num_workers=workers)
        module, watch = RewardModule("lighting", backbone, cache={"dir": cache}), Stopwatch()
        quiet: dict[str, Any] = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
        Trainer(accelerator=device, devices=1, max_epochs=1, callbacks=[watch], **quiet).fit(module, data)
    waiting, working = sum(watch.waits), sum(watch.steps)
    print(f"{len(watch.steps)} steps took {working:.2f} s, and waited {waiting:.3f} s for data.")
    print(f"The wait is {waiting / (waiting + working):.1%} of a step.")


if __name__ == "__main__":
    typer.run(main)
