"""Finding the boxes of each pair's two objects in one image, or saying why they cannot be had."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Protocol

from PIL import Image, ImageStat

from sa_iqa.images.boxes import Box
from sa_iqa.images.detection import Detector
from sa_iqa.tasks.scale.sizes import human_part, short_names

MISSING, DUPLICATED, UNCLEAR = "missing", "duplicated", "unclear"
_BARE = 12


class Sought(Protocol):
    """Two objects, with the boxes that are known and any other names to detect them by."""

    @property
    def names(self) -> tuple[str, str]: ...
    @property
    def boxes(self) -> tuple[Box | None, Box | None]: ...
    @property
    def detect(self) -> tuple[str, str] | None: ...


@dataclass(frozen=True)
class Invalid:
    fault: str
    name: str

    def __str__(self) -> str:
        return f"{self.name} is {self.fault}"


def find_pairs(detector: Detector, image: Image.Image, pairs: Sequence[Sought]) -> list[list[Box] | Invalid]:
    """Each object is looked for once, however many pairs it is in."""
    find, located = cache(partial(_candidates, detector, image)), list[list[Box] | Invalid]()
    for pair in pairs:
        names = pair.detect or pair.names
        own = [_given(image, box) if box else find(name) for box, name in zip(pair.boxes, names, strict=True)]
        located.append(_choose(pair, own))
    return located


def _candidates(detector: Detector, image: Image.Image, name: str) -> list[Box]:
    """The certain finds, or else the best doubtful one."""
    names = short_names(name)
    found = detector.find(image, next(filter(detector.knows, names), names[0]))
    return [each.box for each in found if each.certain] or [each.box for each in found[:1]]


def _given(image: Image.Image, box: Box) -> list[Box]:
    """SAM2 masks something in any box, even one on bare ground."""
    around = image.crop(box.grown(0.1, 2).within(image.size))
    return [box] if max(high - low for low, high in ImageStat.Stat(around).extrema) > _BARE else []


def _choose(pair: Sought, candidates: list[list[Box]]) -> list[Box] | Invalid:
    for name, boxes in zip(pair.names, candidates, strict=True):
        part = human_part(name)
        if len(boxes) > (2 if part and part[0] in ("hand", "foot") else 1):
            return Invalid(DUPLICATED, name)
    for name, boxes in zip(pair.names, candidates, strict=True):
        if not boxes:
            return Invalid(MISSING, name)
    # Of a person's two hands, the one beside the product is the measure.
    choices = ([first, second] for first in candidates[0] for second in candidates[1])
    return min(choices, key=lambda boxes: math.dist(boxes[0].centre, boxes[1].centre))
