"""A source with its instances, prepared once for any number of edits."""

import hashlib
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import Box, Point, read_mask, shrink
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.tasks.edit.change import Comparer

WORKING_SIDE = 640
"""Change is measured at no more than this many pixels a side."""
SMALLEST_SIDE = 32
REMEMBERED = 16


@dataclass(frozen=True)
class Scene:
    """Everything is at the working size."""

    boxes: list[Box]
    masks: np.ndarray
    """``(instances, height, width)`` booleans. They may overlap."""
    comparer: Comparer


def working_copy(source: Image.Image) -> Image.Image:
    small = shrink(source, WORKING_SIDE)
    if min(small.size) < SMALLEST_SIDE:
        raise InputError(f"A source of {source.width} x {source.height} is too small or thin to compare edits with.")
    return small


class Scenes:
    """Remembers the latest scenes, since an RL trainer may send a source's edits one call at a time."""

    def __init__(self, segmenter: Segmenter) -> None:
        self.segmenter = segmenter
        self._latest: OrderedDict[str, Scene] = OrderedDict()

    def prepare(
        self, source: Image.Image, boxes: Sequence[Box], points: Sequence[Sequence[Point]], masks: Sequence[Any]
    ) -> Scene:
        """Boxes and points are in the source's pixels. SAM2 runs only for the instances whose mask is None."""
        small = working_copy(source)
        known = {i: read_mask(mask, source.size, small.size) for i, mask in enumerate(masks) if mask is not None}
        parts = [repr((source.size, boxes, points, list(known))).encode(), small.tobytes()]
        key = hashlib.sha256(b"".join([*parts, *(mask.tobytes() for mask in known.values())])).hexdigest()
        if key not in self._latest:
            if missing := [index for index in range(len(boxes)) if index not in known]:
                prompts = [boxes[index] for index in missing], [points[index] for index in missing]
                for index, (mask, _) in zip(missing, self.segmenter.segment(source, *prompts, small.size), strict=True):
                    if not mask.any():
                        raise InputError(f"SAM2's mask for box {index} is empty. Check the box, or give its mask.")
                    known[index] = mask
            stack = np.stack([known[index] for index in range(len(boxes))])
            working = [box.resized(source.size, small.size) for box in boxes]
            for index, box in enumerate(working):
                if not (stack[index] & box.grown(0, 1).filled(small.size)).any():
                    raise InputError(f"Mask {index} lies outside box {index}. Give both in one order, for this image.")
            self._latest[key] = Scene(working, stack, Comparer(small, stack.max(0)))
        self._latest.move_to_end(key)
        if len(self._latest) > REMEMBERED:
            self._latest.popitem(last=False)
        return self._latest[key]
