"""How often the instruction and the detectors alone find a case's target."""

from collections import Counter
from pathlib import Path

import torch
import typer

from sa_iqa.errors import InputError
from sa_iqa.images.detection import Detector
from sa_iqa.images.intake import read_image
from sa_iqa.settings.schema import DETR, OWL_VIT
from sa_iqa.tasks.edit.cases.validation import load_cases
from sa_iqa.tasks.edit.scene import Locator

_SAME = 0.7
"""A found box that shares this much with the target's is the target."""


def main(root: Path, detector: str = DETR, open_detector: str = OWL_VIT, device: str = "cpu") -> None:
    """ROOT is a case folder."""
    locator, outcomes = Locator(Detector(detector, open_detector, torch.device(device))), Counter[str]()
    for case in load_cases(root, {}):
        source = read_image(case.source)
        for job in case.jobs:
            try:
                found = locator.detect(source, case.prompt(job))
            except InputError:
                outcomes["refused with an error"] += 1
            else:
                right = found.target is not None and found.boxes[found.target].overlap(case.boxes[job.target]) >= _SAME
                outcomes["found" if right else "another instance taken"] += 1
    for outcome, count in sorted(outcomes.items()):
        print(f"{outcome}: {count} of {outcomes.total()} ({count / outcomes.total():.0%})")


if __name__ == "__main__":
    typer.run(main)
