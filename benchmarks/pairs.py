"""The share of synthetic test scenes in which the detectors alone find a valid pair."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer

from sa_iqa.data_modules.composites import TEST_FACTORS, CompositesDataModule
from sa_iqa.settings.load import load_settings
from sa_iqa.tasks.scale.finding import Invalid, find_pairs
from sa_iqa.tasks.scale.measure import ObjectPair
from sa_iqa.tasks.scale.ratio import Ratio


def main(root: Path, overrides: Annotated[list[str] | None, typer.Argument()] = None, scenes: int = 50) -> None:
    """ROOT is a COCO folder. OVERRIDES are settings of recipe=genscale."""
    settings = load_settings(["recipe=genscale", "data=coco", f"data.root={root}", *(overrides or [])])
    data = CompositesDataModule.from_settings(settings, torch.device("cpu"))
    rng, outcomes = np.random.default_rng(0), Counter[str]()
    for index in range(scenes):
        composite, anchor, target, _ = data.sampler("test").sample(TEST_FACTORS[index % 5], index % 10 >= 5, rng)
        (found,) = find_pairs(data.detector, composite.image, [ObjectPair(Ratio(anchor.name, target.name, 1), 1)])
        outcomes[f"an object is {found.fault}" if isinstance(found, Invalid) else "valid"] += 1
    for outcome, count in sorted(outcomes.items()):
        print(f"{outcome}: {count} of {scenes} ({count / scenes:.0%})")


if __name__ == "__main__":
    typer.run(main)
