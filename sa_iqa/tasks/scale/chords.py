"""An object's length in an image: the longest chord of its mask, which no turning changes."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from sa_iqa.images.boxes import Point

_CRUMB = 0.03
"""A piece with less than this share of the largest one's area is a stray, which would stretch the chord."""


class Chord(NamedTuple):
    start: Point
    end: Point

    @property
    def length(self) -> float:
        """The ends are pixels' centres, and the object reaches half a pixel beyond each."""
        return math.dist(self.start, self.end) + 1


def without_crumbs(mask: np.ndarray) -> np.ndarray:
    labels = np.asarray(cv2.connectedComponents(mask.astype(np.uint8))[1])
    areas = np.bincount(labels[mask], minlength=1)
    return mask & (areas >= _CRUMB * areas.max())[labels]


def longest_chord(mask: np.ndarray) -> Chord:
    hull = cv2.convexHull(np.argwhere(mask)[:, ::-1].astype(np.int32)).reshape(-1, 2)
    first, second = divmod(int(np.square(hull[:, None] - hull).sum(-1).argmax()), len(hull))
    return Chord(tuple(hull[first].tolist()), tuple(hull[second].tolist()))
