"""The edit reward with boxes: what more edits of a source cost, and the memory that the largest source needs."""

import resource
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import typer
from PIL import Image

from benchmarks.workload import seconds
from sa_iqa import EditReward
from sa_iqa.images.boxes import Box
from sa_iqa.settings.schema import SAM2
from sa_iqa.synthetic.cutouts import set_in_rows
from sa_iqa.synthetic.drawn import drawn_assets
from sa_iqa.tasks.edit.painting import as_an_editor_returns, recolour

EDITS = 8


def main(
    model: str = "starter-edit", segmenter: str = SAM2, device: str = "cpu", repeats: int = 3, largest: int = 8256
) -> None:
    with TemporaryDirectory() as folder, get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        call = pool.apply(_write_call, (Path(folder), 0, (largest, largest), 1))
        verdict, took, memory = pool.apply(_measure, (call, model, segmenter, device))
        print(f"A source and {EDITS} edits of {largest} x {largest}: {verdict}, {took:.1f} s, {memory:.2f} GB")

        reward, times = EditReward.from_pretrained(model, segmenter=segmenter, device=device), dict[int, list[float]]()
        # Each call has a source of its own, since a remembered one would skip SAM2. The first only warms up.
        for seed, count in enumerate([1, *[1, EDITS] * repeats]):
            call = _write_call(Path(folder), seed, (1024, 704), count)
            times.setdefault(count, []).append(seconds(partial(reward.score, **call)))
    one, many = median(times[1][1:]), median(times[EDITS])
    print(f"At 1024 pixels, 1 edit takes {one:.2f} s and {EDITS} take {many:.2f} s: {many / one:.2f} times")


def _write_call(folder: Path, seed: int, size: tuple[int, int], count: int) -> dict[str, Any]:
    assets, rng = drawn_assets(1, seed), np.random.default_rng(seed)
    source, masks, _ = set_in_rows(assets.cutouts[:1], assets.backdrops[0], rng)
    source.resize(size).save(folder / "source.jpg")
    edits = [folder / f"{index}.jpg" for index in range(count)]
    for edit in edits:
        painted = recolour(np.asarray(source), masks[0], "pink", rng)
        as_an_editor_returns(painted, rng).resize(size, Image.Resampling.BILINEAR).save(edit)
    boxes = [Box.around(mask).resized(source.size, size) for mask in masks]
    return {"edits": edits, "source": folder / "source.jpg", "boxes": boxes, "target": 0}


def _measure(call: dict[str, Any], model: str, segmenter: str, device: str) -> tuple[str, float, float]:
    reward, results = EditReward.from_pretrained(model, segmenter=segmenter, device=device), []
    took = seconds(lambda: results.extend(reward.score(**call | {"edits": call["edits"] * EDITS})))
    return results[0].verdict, took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


if __name__ == "__main__":
    typer.run(main)
