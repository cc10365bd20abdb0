"""Scoring many files, where one that cannot be read must not end the run."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import Image

from sa_iqa.console import progress
from sa_iqa.errors import InputError
from sa_iqa.rewards.reward_model import RewardModel
from sa_iqa.vision.intake import read_ahead, read_image


def score_files(model: RewardModel, paths: Sequence[Path], prompt: str | None, batch_size: int) -> Iterator[list[Any]]:
    """Yield each path with its scores and an empty error, or with no scores and the error."""
    decoded = iter(progress(zip(paths, read_ahead(_read, paths, batch_size), strict=True), "Scoring", len(paths)))
    while batch := list(islice(decoded, batch_size)):
        scores = model.score([image for _, image in batch if not isinstance(image, str)], prompts=prompt)
        rows = zip(*(values.tolist() for values in scores.values()), strict=True)
        for path, image in batch:
            yield (
                [str(path), *([None] * len(scores)), image] if isinstance(image, str) else [str(path), *next(rows), ""]
            )


def _read(path: Path) -> Image.Image | str:
    try:
        return read_image(path)
    except InputError as error:
        return str(error)
