"""From what a caller says about a source to its instances and its target."""

import hashlib
import operator
import os
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any, NamedTuple

from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import Box, Point, read_boxes, read_mask, read_points
from sa_iqa.images.detection import Detector, Found
from sa_iqa.tasks.edit.order import pick, pick_found
from sa_iqa.tasks.edit.references import read_reference
from sa_iqa.tasks.edit.scene import REMEMBERED, working_copy


@dataclass(frozen=True)
class Request:
    """The arguments of ``EditReward.score`` for one edit, not yet checked."""

    instruction: Any = None
    boxes: Any = None
    target: Any = None
    masks: Any = None
    points: Any = None
    subject: Any = None
    source_size: Any = None

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for requests that share their very arguments."""
        return tuple(value if isinstance(value, str | int) else id(value) for value in vars(self).values())


class Located(NamedTuple):
    boxes: list[Box]
    points: list[list[Point]]
    masks: list[Any]
    target: int


class Locator:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._latest: OrderedDict[tuple[object, ...], list[Found]] = OrderedDict()

    def locate(self, source: Image.Image, request: Request) -> Located:
        for name in ("instruction", "subject"):
            if not isinstance(text := getattr(request, name), str | None):
                raise InputError(f"{name} is {type(text).__name__}, but must be text.")
        if request.source_size is not None and tuple(request.source_size) != source.size:
            raise InputError(
                f"The boxes were made for an image of {' x '.join(map(str, request.source_size))}, but the source is "
                f"{source.width} x {source.height}. Pass the source as it was, or move the boxes with it."
            )
        if request.target is None and request.instruction is None:
            raise InputError("Say which instance was to change: pass target=, or an instruction with an ordinal.")
        if request.boxes is None and request.masks is None:
            if request.target is not None or request.points is not None:
                raise InputError("target and points refer to boxes. Pass boxes= too, or leave them out.")
            reference = read_reference(request.instruction)
            boxes, target = pick_found(reference, self._find(source, request.subject or reference.subject))
            return Located(boxes, [[] for _ in boxes], [None] * len(boxes), target)

        if isinstance(request.masks, str | os.PathLike | Image.Image):
            raise InputError("Give masks as a list, with one for each instance.")
        masks = None if request.masks is None else list(request.masks)
        boxes = read_boxes(_around(masks or [], source) if request.boxes is None else request.boxes, source.size)
        points = [None] * len(boxes) if request.points is None else list(request.points)
        for name, values in (("masks", masks), ("lists of points", points)):
            if values is not None and len(values) != len(boxes):
                raise InputError(f"There are {len(boxes)} boxes and {len(values)} {name}. Give one for each box.")
        target = pick(read_reference(request.instruction), boxes) if request.target is None else request.target
        return Located(
            boxes,
            [read_points(own, source.size) for own in points],
            masks or [None] * len(boxes),
            _index(target, boxes),
        )

    def _find(self, source: Image.Image, subject: str) -> list[Found]:
        key = subject, source.size, hashlib.sha256(working_copy(source).tobytes()).digest()
        if key not in self._latest:
            self._latest[key] = self._detector.find(source, subject)
        if len(self._latest) > REMEMBERED:
            self._latest.popitem(last=False)
        return self._latest[key]


def _around(masks: list[Any], source: Image.Image) -> list[Box]:
    if any(mask is None for mask in masks):
        raise InputError("An instance with no mask needs a box. Pass boxes=.")
    return [Box.around(read_mask(mask, source.size, source.size)) for mask in masks]


def _index(target: Any, boxes: list[Box]) -> int:
    if not hasattr(target, "__index__") or isinstance(target, bool) or not 0 <= target < len(boxes):
        raise InputError(f"target is {target!r}, but must be an index from 0 to {len(boxes) - 1}, into the boxes.")
    return operator.index(target)
