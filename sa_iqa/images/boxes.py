"""Boxes, points and masks as callers give them, checked against the picture that they belong to."""

import io
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.images.intake import FileBytes, decode, name_of

Size = tuple[int, int]
"""Width and height."""
Point = tuple[float, float]

MAX_INSTANCES = 64
_OVERHANG = 1.5
"""Pixels by which rounding may take a box past the edge."""


class EmptyMask(InputError):
    pass


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @staticmethod
    def around(mask: np.ndarray) -> "Box":
        columns, rows = np.flatnonzero(mask.any(0)), np.flatnonzero(mask.any(1))
        return Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)

    def resized(self, old: Size, new: Size) -> "Box":
        x, y = new[0] / old[0], new[1] / old[1]
        return Box(self.left * x, self.top * y, self.right * x, self.bottom * y)

    def grown(self, share: float, pixels: float = 0) -> "Box":
        x, y = share * self.width + pixels, share * self.height + pixels
        return Box(self.left - x, self.top - y, self.right + x, self.bottom + y)

    def within(self, size: Size) -> "Box":
        return Box(max(0, self.left), max(0, self.top), min(size[0], self.right), min(size[1], self.bottom))

    def filled(self, size: Size) -> np.ndarray:
        """Return the box as a ``(height, width)`` mask."""
        mask, (left, top, right, bottom) = np.zeros(size[::-1], bool), map(round, self.within(size))
        mask[top:bottom, left:right] = True
        return mask

    def overlap(self, other: "Box") -> float:
        """The share of the smaller box that the two have in common."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(0, width) * max(0, height) / min(self.width * self.height, other.width * other.height)


def _numbers(values: Any, columns: int, form: str) -> list[list[float]]:
    try:
        array = np.array([[float(number) for number in row] for row in values])
    except (TypeError, ValueError):
        array = np.empty(0)
    if array.ndim != 2 or array.shape[1] != columns or not np.isfinite(array).all():
        raise InputError(f"Give {form}, not {str(values)[:80]}.")
    return list(array.tolist())


def read_boxes(values: Any, size: Size) -> list[Box]:
    boxes = [Box(*row) for row in _numbers(values, 4, "boxes as a list of [left, top, right, bottom] in pixels")]
    if len(boxes) > MAX_INSTANCES:
        raise InputError(f"There are {len(boxes)} boxes, over the limit of {MAX_INSTANCES}. Give one per instance.")
    if max(map(max, boxes)) <= 1:
        raise InputError(f"The boxes all lie within 0 to 1. Multiply them by the image's size, {size[0]} x {size[1]}.")
    for index, box in enumerate(boxes):
        shown = f"Box {index}, [{', '.join(f'{side:g}' for side in box)}],"
        if box.width <= 0 or box.height <= 0:
            raise InputError(f"{shown} is empty. Give [left, top, right, bottom], not [x, y, width, height].")
        inside = box.within(size)
        if (
            max(abs(a - b) for a, b in zip(box, inside, strict=True)) > _OVERHANG
            or min(inside.width, inside.height) <= 0
        ):
            raise InputError(
                f"{shown} reaches outside the {size[0]} x {size[1]} image. "
                "If the boxes were made for another size, scale them to this one."
            )
    return [box.within(size) for box in boxes]


def read_points(values: Any, size: Size) -> list[Point]:
    """Read the points that lie on one instance."""
    if values is None or not len(values):
        return []
    points = [(x, y) for x, y in _numbers(values, 2, "each instance's points as a list of [x, y] in pixels")]
    for x, y in points:
        if not (0 <= x <= size[0] and 0 <= y <= size[1]):
            raise InputError(f"The point [{x:g}, {y:g}] is outside the {size[0]} x {size[1]} image. Correct it.")
    return points


def read_mask(source: Any, size: Size, resized: Size) -> np.ndarray:
    """Read a file, image or array that marks one instance, and return it as booleans at ``resized``."""
    name = name_of(source, "A mask")
    if isinstance(source, str | os.PathLike):
        source = FileBytes.read(source)
    if isinstance(source, Image.Image) or (isinstance(source, bytes) and not source.startswith(b"\x93NUMPY")):
        marked = _from_picture(decode(source), name)
    else:
        marked = _from_array(source, size, name)
    if marked.shape != size[::-1]:
        raise InputError(
            f"{name} has shape {marked.shape}, but its image is {size[1]} high and {size[0]} wide. "
            "Give one mask, of the image's own size."
        )
    mask = np.asarray(Image.fromarray(marked).convert("L").resize(resized, Image.Resampling.BOX)) > 127
    if not mask.any():
        raise EmptyMask(f"{name} is empty, or too thin to see at {max(resized)} pixels. Mark the whole instance.")
    return mask


def _from_array(source: Any, size: Size, name: str) -> np.ndarray:
    """Read booleans, probabilities or logits, with any number of axes of length 1."""
    try:
        values = np.load(io.BytesIO(source), allow_pickle=False) if isinstance(source, bytes) else source
        values = np.asarray(values.detach().cpu().float() if isinstance(values, torch.Tensor) else values, np.float32)
    except (TypeError, ValueError, EOFError, OverflowError, MemoryError):  # A saved array may claim any shape.
        values = np.empty(0)
    if not values.size or np.isnan(values).any():
        raise InputError(f"{name} is not an image file or an array of numbers, or holds NaN. Save it as a PNG file.")
    if values.shape in ((*size[::-1], 3), (*size[::-1], 4)):
        return _from_picture(Image.fromarray((values * (255 if values.max() <= 1 else 1)).astype(np.uint8)), name)
    if values.squeeze().shape == tuple(side for side in size[::-1] if side > 1):
        values = values.reshape(size[::-1])
    return values > (0 if values.min() < 0 else values.max() / 2)


def _from_picture(image: Image.Image, name: str) -> np.ndarray:
    """Find the instance in a picture of it: what is opaque, or else what is brighter."""
    if image.mode.startswith(("I", "F")):
        light, opaque = np.asarray(image, np.float32), np.ones(image.size[::-1], bool)
    else:
        colours = image.convert("RGBA")
        light, alpha = np.asarray(colours.convert("F")), np.asarray(colours.getchannel("A"))
        opaque = alpha > alpha.max() / 2
    black, white = opaque & (light < 32), opaque & (light > 223)
    marked, unclear = opaque, False
    if opaque.all():
        # The middle value serves 0 and 1, 0 and 255, two colours, and soft or compressed edges. Logits part at 0.
        low, high = light.min(), light.max()
        marked = light > ((low + high) / 2 if 0 <= low < high else 0)
    elif (black == opaque).all():  # Black is used for an instance on transparency, and for the ground around a hole.
        if _corners(opaque) > 2:
            return ~opaque
        unclear = _corners(opaque) == 2
    elif black.any() and white.any() and (black | white).sum() > 0.98 * opaque.sum() and opaque.mean() > 0.5:
        marked = white
    if unclear or (_corners(marked) == 4 and not marked.all()):
        raise InputError(
            f"{name} does not show which of its two parts is the background. Save the instance as white on black. "
            "If it does reach all four corners, pass an array or a .npy file."
        )
    return marked


def _corners(mask: np.ndarray) -> int:
    return int(mask[[0, 0, -1, -1], [0, -1, 0, -1]].sum())


def fit(size: Size, longest: int) -> Size:
    """Shrink a size to at most ``longest`` a side."""
    scale = min(1, longest / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def shrink(image: Image.Image, longest: int) -> Image.Image:
    return image.resize(fit(image.size, longest), Image.Resampling.BICUBIC, reducing_gap=3)


def depth(value: Any) -> int:
    """Count how deeply lists and arrays nest, along their first items."""
    if isinstance(value, np.ndarray | torch.Tensor):
        return int(value.ndim)
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return 1 + max(map(depth, value), default=0)
    return 0
