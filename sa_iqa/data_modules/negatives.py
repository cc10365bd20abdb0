"""Training examples that cost no labelling. Their labels follow from a rule, not from raters."""

import logging
import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from sa_iqa.data_modules.examples import Comparison, Example, Limit, Split
from sa_iqa.errors import unknown
from sa_iqa.images.alterations import ALTERATIONS, EMPTY, RESIZED, alter
from sa_iqa.images.boxes import shrink
from sa_iqa.images.damage import damage, junk
from sa_iqa.images.intake import read_ahead, read_image
from sa_iqa.images.tiles import on_screen
from sa_iqa.models.cache import ImageFile
from sa_iqa.settings.schema import TrainingSettings

log = logging.getLogger(__name__)

Change = Callable[[Image.Image, np.random.Generator], Image.Image]
_SIDE = 768
_PROBE_COST, _DAMAGE_COST = 0.5, 0.25
"""How many levels a probe's alteration is taken to cost, and the least that random damage must."""
_JUNK_MARGIN = 2
"""Where only comparisons are known, real images lie around 3."""
_DAMAGED, _JUNK, _FEWEST, _MOST = 0.06, 0.04, 48, 1000
"""The shares of the training rows, and the bounds on each count."""


def working_copy(example: Example, tiles: bool = True) -> Image.Image:
    """Return a copy that is small enough to damage or attack quickly. For ``tiles`` it keeps all that they see."""
    image = read_image(example.image)
    return on_screen(image) if tiles else shrink(image, _SIDE)


def with_image(example: Example, image: Image.Image, how: str, folder: Path) -> Example:
    """Return the example with another image, which is kept under ``folder`` so that its features can be cached."""
    file = ImageFile.store(image, folder / "altered")
    return replace(example, id=f"{example.id} ({how})", image=file.path, digest=file.digest)


def altered(example: Example, name: str, seed: int, folder: Path) -> Example:
    """Apply one of the probes' alterations."""
    return with_image(example, alter(read_image(example.image), name, seed_of(example, seed)), name, folder)


def limited(worse: Example, source: Example, margin: float, weight: float = 1) -> Example:
    """Label ``worse`` only by how far it must stay below its source."""
    return replace(worse, mos=None, sd=None, limit=Limit(source, margin, weight))


def room_for(source: Example, cost: float) -> float:
    """Return as much of a cost in levels as there is room for below an example."""
    return min(cost, _JUNK_MARGIN if source.mos is None else source.mos - 1)


def spoiled(
    change: Change, cost: float, seed: int, folder: Path, source: Example, tiles: bool = True, weight: float = 1
) -> Example:
    """Make a copy at random, which belongs at least ``cost`` levels below its source."""
    image = change(working_copy(source, tiles), np.random.default_rng(seed_of(source, seed)))
    return limited(with_image(source, image, change.__name__, folder), source, room_for(source, cost), weight)


def damaged_and_junk(train: Split, seed: int, folder: Path, tiles: bool = False) -> Split:
    """Randomly damaged images belong below their sources, and images of nothing at the bottom of the scale.

    A small table gets more than its share of them, for variety. They weigh only that share, or they would outvote it.
    """
    made, rng = Split(), random.Random(f"{seed} robust")
    for change, cost, share in ((damage, _DAMAGE_COST, _DAMAGED), (junk, math.inf, _JUNK)):
        due = max(1, round(share * len(train)))
        count = min(len(train), _MOST, max(_FEWEST, due))
        make = partial(spoiled, change, cost, seed, folder, tiles=tiles, weight=due / max(due, count))
        made.examples += read_ahead(make, rng.sample(train.examples, count))
    return made


def negatives(train: Split, training: TrainingSettings, seed: int, folder: Path) -> Split:
    """Of the probes that the settings name, blank and noise are rated 1, and any other a little below its source."""
    made = Split()
    for name in training.negatives:
        if name not in (known := ALTERATIONS.keys() - RESIZED):
            raise unknown("probe in training.negatives", name, known)
        for source in random.Random(f"{seed} {name}").sample(train.examples, min(training.negatives_each, len(train))):
            _add_worse(made, source, altered(source, name, seed, folder), 4 if name in EMPTY else _PROBE_COST)
    return made


def seed_of(example: Example, seed: int) -> tuple[int, int]:
    return seed, int(example.digest[:8], 16)


def mismatches(train: Split, share: float, seed: int) -> Split:
    """Pair prompts with the images of other prompts, rated 1."""
    made, rng = Split(), random.Random(f"{seed} mismatches")
    if share and len({example.prompt for example in train.examples}) < 2:
        log.warning("The training split has only one prompt, so it gets no mismatched examples.")
        return made
    for source in rng.sample(train.examples, round(share * len(train))):
        while (other := rng.choice(train.examples)).prompt == source.prompt:
            pass
        _add_worse(
            made, source, replace(source, id=f"{source.id} (mismatch)", image=other.image, digest=other.digest), 4
        )
    return made


def _add_worse(made: Split, source: Example, worse: Example, levels: float) -> None:
    made.examples.append(worse)
    if source.mos is None:
        made.pairs.append(Comparison(source, worse, 1.0))
    else:
        worse.mos = max(1.0, source.mos - levels)
