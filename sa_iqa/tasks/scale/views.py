"""What a learned judge is shown of a pair."""

import cv2
import numpy as np
from PIL import Image

from sa_iqa.images.boxes import Box, shrink
from sa_iqa.tasks.scale.cues import square_around
from sa_iqa.tasks.scale.measure import MeasuredPair, ObjectPair
from sa_iqa.tasks.scale.ratio import LEVEL_WORDS, level_of
from sa_iqa.tasks.scale.sizes import short_names

SLOTS = ("anchor", "target", "image")
GREY = (128, 128, 128)
_MARGIN, _FADE, _STEPS = 1.1, 0.6, 20
_CROP_SIDE = 64
"""Coarse, so that a crop hides seams, and all but the smallest objects have the same detail."""


def object_view(image: Image.Image, mask: np.ndarray) -> Image.Image:
    return _faded(image, mask, square_around(mask), _CROP_SIDE, cv2.INTER_AREA)


def scene_view(image: Image.Image, image_size: int) -> Image.Image:
    return shrink(image, 2 * image_size)


def _faded(image: Image.Image, mask: np.ndarray, square: Box, side: int, method: int = cv2.INTER_LINEAR) -> Image.Image:
    """Crop a square, in which all but the object fades towards grey."""
    pixels = np.asarray(image.crop(square.resized(mask.shape[::-1], image.size)).resize((side, side)), np.float32)
    inside, shown = (
        cv2.resize(np.asarray(Image.fromarray(each).crop(square), np.float32), (side, side), interpolation=method)
        for each in (mask, np.ones_like(mask))
    )
    kept = (shown * (1 - _FADE * (1 - inside)))[..., None]
    return Image.fromarray((GREY + kept * (pixels - GREY)).round().astype(np.uint8))


def views_at_one_scale(image: Image.Image, measured: MeasuredPair, image_size: int) -> list[Image.Image]:
    """For a vision-language model. Both crops are squares of one size in the image, so the objects keep their ratio."""
    boxes = [Box.around(mask) for mask in measured.masks]
    half, views = _MARGIN * max(max(box.width, box.height) for box in boxes) / 2, []
    for box, mask in zip(boxes, measured.masks, strict=True):
        x, y = box.centre
        views.append(_faded(image, mask, Box(x - half, y - half, x + half, y + half), image_size))
    return [*views, scene_view(image, image_size)]


def phrase_measurement(pair: ObjectPair, measured: MeasuredPair) -> str:
    """A small model does arithmetic badly, so it is told what was measured. What depth does to that is its to judge."""
    anchor, target = (
        f"{short_names(name)[0]}, {length:.3g} cm" for name, length in zip(pair.names, pair.lengths_cm, strict=True)
    )
    bases = [Box.around(mask).bottom / measured.size[1] for mask in measured.masks]
    steps, factor = round(_STEPS * (bases[1] - bases[0])), measured.ratio / pair.ratio.value
    return (
        f"Anchor: {anchor}. Target: {target}. It stands {'higher' if steps < 0 else 'lower'} by {abs(steps)} "
        f"and looks {LEVEL_WORDS[level_of(factor) - 1]}, {factor:.2g} times."
    )
