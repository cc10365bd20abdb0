"""Time and peak memory of one call to ``score``, at 1, 10 and 100 times a batch."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import torch
import typer

from benchmarks.workload import seconds, write_images, write_model
from sa_iqa import RewardModel

BATCH = 8


def main(overrides: Annotated[list[str] | None, typer.Argument()] = None, device: str = "cpu") -> None:
    """OVERRIDES, such as lora.shared_prefix=true, change the model, which has four dimensions at 256 pixels."""
    # Each step has a process of its own, because peak memory never falls, and is passed on to child processes.
    with TemporaryDirectory() as temporary, ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        model = pool.submit(
            write_model, Path(temporary, "model"), ["backbone.image_size=256", *(overrides or [])]
        ).result()
        paths = write_images(Path(temporary), BATCH)
        print("| images | seconds | times the first | peak memory, GB | peak GPU memory, GB |")
        print("| --- | --- | --- | --- | --- |")
        first = None
        for batches in (1, 10, 100):
            took, memory, gpu_memory = pool.submit(_measure, model, paths * batches, device).result()
            first = first or took
            print(f"| {batches * BATCH} | {took:.2f} | {took / first:.1f} | {memory:.2f} | {gpu_memory:.2f} |")


def _measure(folder: Path, paths: list[Path], device: str) -> tuple[float, float, float]:
    model = RewardModel.from_pretrained(folder, device=device, batch_size=BATCH)
    model.score(paths[:BATCH])
    took = seconds(lambda: model.score(paths))
    gpu_memory = torch.cuda.max_memory_allocated() if device != "cpu" else 0
    return took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9, gpu_memory / 1e9


if __name__ == "__main__":
    typer.run(main)
