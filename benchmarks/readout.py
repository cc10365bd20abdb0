"""Time and peak memory of fitting a readout and its drift reference, at two sizes, on synthetic statistics."""

import resource
import time
from collections.abc import Sequence
from multiprocessing import get_context
from pathlib import Path

import torch
import typer

from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.training.readout import fit_readout_and_drift

_CAUSES, _NOISE = 256, 0.3


def main(rows: int = 6000, times: int = 4, width: int = 768, scratch: Path = Path()) -> None:
    """Fit on ROWS rows of 13 x 2 x WIDTH statistics, and on TIMES as many. SCRATCH needs 104 x WIDTH bytes a row."""
    print("| rows | seconds | peak memory, GB | validation error, in levels |\n| --- | --- | --- | --- |")
    # Each size has a process of its own, because peak memory never falls.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for count in (rows, rows * times):
            took, memory, error = pool.apply(_measure, (count, width, scratch))
            print(f"| {count} | {took:.1f} | {memory:.2f} | {error:.3f} |")


def _measure(count: int, width: int, scratch: Path) -> tuple[float, float, float]:
    """The statistics mix a few strong causes with many weak ones. A ninth of the rows validate."""
    torch.manual_seed(0)
    mix = torch.randn(_CAUSES, 26 * width) / torch.arange(1, _CAUSES + 1)[:, None] ** 0.6
    unexplained = 12 / torch.arange(_CAUSES, _CAUSES + 26 * width) ** 0.6
    causes, signal = torch.randn(count, _CAUSES), torch.randn(_CAUSES) * 0.05
    ratings = 3 + causes @ signal + _NOISE * torch.randn(count)
    examples = [Example(str(index), "quality", Path(), "", mos=mos) for index, mos in enumerate(ratings.tolist())]

    def statistics(chunk: Sequence[Example]) -> torch.Tensor:
        own = causes[[int(example.id) for example in chunk]] @ mix
        return (own + unexplained * torch.randn_like(own)).view(-1, 13, 2, width)

    train, val, start = Split(examples[count // 9 :]), Split(examples[: count // 9]), time.perf_counter()
    readout = fit_readout_and_drift(statistics, scratch, train, val, refit=True).readout
    assert readout
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    return time.perf_counter() - start, peak, float(readout.error)


if __name__ == "__main__":
    typer.run(main)
