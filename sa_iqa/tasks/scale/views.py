"""What the learned judge sees and reads. Training and scoring both make it here."""

import cv2
import numpy as np
from PIL import Image

from sa_iqa.images.boxes import Box, shrink
from sa_iqa.tasks.scale.measure import MeasuredPair, ObjectPair
from sa_iqa.tasks.scale.names import short_names
from sa_iqa.tasks.scale.ratio import LEVEL_WORDS, level_of

SLOTS = ("anchor", "target", "image")
GREY = (128, 128, 128)
_MARGIN, _FADE, _STEPS = 1.1, 0.6, 20


def cut_views(image: Image.Image, sighting: MeasuredPair, image_size: int) -> list[Image.Image]:
    """Both crops are squares of one size in the image, so the objects keep their ratio."""
    boxes = [Box.around(mask) for mask in sighting.masks]
    half, side = _MARGIN * max(max(box.width, box.height) for box in boxes) / 2, image_size
    views = []
    for box, mask in zip(boxes, sighting.masks, strict=True):
        x, y = box.centre
        square = Box(x - half, y - half, x + half, y + half)
        pixels = np.asarray(image.crop(square.resized(sighting.size, image.size)).resize((side, side)), np.float32)
        inside, shown = (
            cv2.resize(np.asarray(Image.fromarray(each).crop(square), np.float32), (side, side))[..., None]
            for each in (mask, np.ones_like(mask))
        )
        kept = shown * (1 - _FADE * (1 - inside))
        views.append(Image.fromarray((GREY + kept * (pixels - GREY)).round().astype(np.uint8)))
    return [*views, shrink(image, 2 * image_size)]


def word_measurement(pair: ObjectPair, sighting: MeasuredPair) -> str:
    """A small model does arithmetic badly, so it is told what was measured. What depth does to that is its to judge."""
    anchor, target = (
        f"{short_names(name)[0]}, {length:.3g} cm" for name, length in zip(pair.names, pair.lengths_cm, strict=True)
    )
    bases = [Box.around(mask).bottom / sighting.size[1] for mask in sighting.masks]
    steps, factor = round(_STEPS * (bases[1] - bases[0])), sighting.ratio / pair.ratio.value
    return (
        f"Anchor: {anchor}. Target: {target}. It stands {'higher' if steps < 0 else 'lower'} by {abs(steps)} "
        f"and looks {LEVEL_WORDS[level_of(factor) - 1]}, {factor:.2g} times."
    )
