"""Which pixels an edit really changed, apart from what any editor does to a whole image."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from sa_iqa.tasks.edit.alignment import Aligner, Placement, match_tone

VISIBLE = 6.0
"""The distance in Lab from which a pixel counts as changed."""
_BLUR = 1.3
_NEAR, _BLURRED = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)
_LEAST_PATCH = 200.0
"""A patch counts if its distances beyond ``VISIBLE`` sum to this. JPEG takes the colour out of smaller specks."""
_ALIKE = 0.5
"""A plain source has too few corners to follow. Its edit is in place if at most this share differs as it lies."""
_BLANK = 0.25
"""An edit with less than this share of its source's contrast holds nothing to align."""


@dataclass(frozen=True)
class Change:
    changed: np.ndarray
    """``(height, width)`` booleans, in the source's frame."""
    placement: Placement | None
    """None if the edit could not be aligned. It was then compared as it lay."""


class Comparer:
    """Holds what is needed of one source, at the size at which it is compared. It serves several threads."""

    def __init__(self, source: Image.Image, instances: np.ndarray) -> None:
        self.size, pixels = source.size, np.asarray(source)
        self._aligner, self._smooth = Aligner(pixels), _smooth(pixels)
        self._trust = np.where(instances, 0.2, 1.0).astype(np.float32)

    def compare(self, edit: Image.Image) -> Change:
        pixels = np.asarray(edit.resize(self.size, Image.Resampling.BICUBIC, reducing_gap=3))
        placement = self._aligner.place(pixels)
        moved, covered = (placement or Placement()).undo(pixels)
        after = _smooth(moved)
        before = match_tone(self._smooth, after, self._trust * covered, cv2.dilate(moved, _BLURRED) >= 252)
        distance = _distance(*(cv2.cvtColor(image, cv2.COLOR_RGB2Lab) for image in (before, after)))
        changed = _patches((distance - VISIBLE) * covered)
        if placement is None and changed.mean() < _ALIKE and not self._aligner.has_corners:
            blank = cv2.meanStdDev(after)[1].max() < _BLANK * cv2.meanStdDev(before)[1].max()
            placement = None if blank else Placement()
        return Change(changed, placement)


def _patches(excess: np.ndarray) -> np.ndarray:
    count, labels = cv2.connectedComponents(cv2.morphologyEx((excess > 0).astype(np.uint8), cv2.MORPH_OPEN, _NEAR))
    found = labels > 0
    return (np.bincount(labels[found], excess[found], count) >= _LEAST_PATCH)[np.asarray(labels)]


def _smooth(image: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(image.astype(np.float32) / 255, (0, 0), _BLUR)


def _distance(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """How far each image lies outside the other's values within a pixel, which forgives resampled edges."""
    gaps = [
        cv2.max(cv2.subtract(one, cv2.dilate(other, _NEAR)), cv2.subtract(cv2.erode(other, _NEAR), one))
        for one, other in ((first, second), (second, first))
    ]
    gap = np.maximum(cv2.max(*gaps), 0)
    return cv2.sqrt(cv2.transform(gap * gap, np.ones((1, 3))))
