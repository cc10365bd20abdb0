"""The images that the learned judge sees. Training and scoring both cut them here."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from sa_iqa.images.boxes import Box, fit, shrink
from sa_iqa.tasks.edit.change import Placement
from sa_iqa.tasks.edit.measure import Measurement
from sa_iqa.tasks.edit.scene import Scene

WHOLE = ("source", "edit")
SLOTS = (*WHOLE, "other_before", "other_after", "target_before", "target_after")
"""The edited target comes last, next to the question."""
_MARGIN, _FADE = 0.08, 0.6


def cut_views(
    slots: Sequence[str],
    source: Image.Image,
    edit: Image.Image,
    scene: Scene,
    placement: Placement,
    measurement: Measurement,
    target: int,
    image_size: int,
) -> list[Image.Image]:
    """Return an image for each slot, for a backbone that sees ``image_size``. Crops come from the full-size images."""
    side = 2 * image_size
    others = [index for index in range(len(scene.masks)) if index != target]
    masks = {"target": scene.masks[target]}
    # With one instance, the rest of the image is the only other thing that could have changed.
    masks["other"] = scene.masks[max(others, key=measurement.instances.__getitem__)] if others else ~masks["target"]
    views = []
    for slot in slots:
        image, place = (edit, placement) if slot == "edit" or slot.endswith("after") else (source, Placement())
        views.append(shrink(image, side) if slot in WHOLE else _crop(image, place, masks[slot.split("_")[0]], side))
    return views


def _crop(image: Image.Image, placement: Placement, mask: np.ndarray, side: int) -> Image.Image:
    """Cut around a mask, and fade what is outside it: enough stays to show a removal or a replacement."""
    size = mask.shape[1], mask.shape[0]
    box = Box(*map(round, Box.around(mask if mask.any() else ~mask).grown(_MARGIN, 2).within(size)))
    corners = (np.reshape(box, (2, 2)) / size * placement.scale + placement.shift) * image.size
    left, top = corners[0].clip(0, np.subtract(image.size, 1))
    right, bottom = corners[1].clip((left + 1, top + 1), image.size)
    shape = fit((round(box.width * side), round(box.height * side)), side)
    pixels = np.asarray(image.resize(shape, Image.Resampling.BICUBIC, (left, top, right, bottom)), np.float32)
    inside = cv2.resize(mask[int(box.top) : int(box.bottom), int(box.left) : int(box.right)].astype(np.float32), shape)
    return Image.fromarray((pixels + _FADE * (1 - inside[..., None]) * (128 - pixels)).round().astype(np.uint8))
