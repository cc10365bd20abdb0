"""Which pixels an edit really changed, once the editor's resizing, cropping and drift in tone are undone."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

MAX_SHIFT = 0.06
"""No edge may move by more than this share of its side. Editors crop up to 2%."""
MAX_DRIFT = 0.17
"""No tone is corrected by more than this share of the range. A 10% gain with a 10% gamma stays inside it."""
_FEWEST_CORNERS, _AGREEMENT = 6, 1.0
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
class Placement:
    """A source point at ``p``, in shares of the sides, lies at ``scale * p + shift`` in the edit."""

    scale: tuple[float, float] = (1.0, 1.0)
    shift: tuple[float, float] = (0.0, 0.0)

    def undo(self, edit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the edit in the source's frame, and the mask of the pixels that it covers."""
        size, scale = np.array(edit.shape[1::-1]), np.array(self.scale)
        shift = self.shift * size + (scale - 1) / 2  # OpenCV counts from the centre of the first pixel.
        matrix = np.column_stack([np.diag(scale), shift])
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        moved = cv2.warpAffine(edit, matrix, size.tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        x, y = (scale[axis] * np.arange(size[axis]) + shift[axis] for axis in (0, 1))
        return moved, ((y >= 1) & (y <= size[1] - 2))[:, None] & ((x >= 1) & (x <= size[0] - 2))


class Aligner:
    """Follows the source's corners into each edit. Those on edited things disagree with the rest, and are outvoted."""

    def __init__(self, source: np.ndarray) -> None:
        self._size, self._detail = np.array(source.shape[1::-1]), _detail(source)
        corners = cv2.goodFeaturesToTrack(self._detail, 300, 0.02, max(self._size) / 48)
        self._corners = np.empty((0, 1, 2), np.float32)
        if corners is not None:  # A smooth image's best corners are too faint to follow, even into itself.
            self._corners = corners[_track(self._detail, self._detail, corners)[1]]
        self.has_corners = len(self._corners) >= 4 * _FEWEST_CORNERS

    def place(self, edit: np.ndarray) -> Placement | None:
        """``edit`` has the source's size. Returns None if too little of the source is found near its place."""
        if len(self._corners) < _FEWEST_CORNERS:
            return None
        detail = _detail(edit)
        moved, found = _track(self._detail, detail, self._corners)
        back, returned = _track(detail, self._detail, moved)
        kept = found & returned & (np.abs(back - self._corners).max((1, 2)) < _AGREEMENT)
        if kept.sum() < _FEWEST_CORNERS:
            return None
        before, after = ((points[kept, 0] + 0.5) / self._size for points in (self._corners, moved))
        scale, shift, agreeing = _consensus(before, after, _AGREEMENT / self._size)
        if agreeing < max(_FEWEST_CORNERS, 0.1 * len(self._corners)):
            return None
        if max(np.abs(shift).max(), np.abs(scale + shift - 1).max()) > MAX_SHIFT:
            return None
        return Placement(tuple(scale.tolist()), tuple(shift.tolist()))


def _track(first: np.ndarray, second: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return where each point of the first image lies in the second, and whether it was found."""
    moved, found, _ = cv2.calcOpticalFlowPyrLK(first, second, points, None, winSize=(17, 17), maxLevel=3)
    return moved, found.ravel() > 0


def _detail(image: np.ndarray) -> np.ndarray:
    """Take out the slow changes in brightness, which tracking would mistake for motion."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype(np.float32)
    return (128 + 2 * (cv2.GaussianBlur(grey, (0, 0), 1) - cv2.blur(grey, (25, 25)))).clip(0, 255).astype(np.uint8)


def _consensus(before: np.ndarray, after: np.ndarray, tolerance: np.ndarray) -> tuple[np.ndarray, np.ndarray, int]:
    """Fit a scale and a shift per axis to the largest set of points that agree. A full affine fit drifts on a row."""
    first, second = np.random.default_rng(0).integers(len(before), size=(2, 100))
    span = before[first] - before[second]
    scales = 1 + (after[first] - after[second] - span) * span / (span**2 + 1e-4)
    predicted = scales[:, None] * (before - before[first, None]) + after[first, None]
    votes = (np.abs(predicted - after) < tolerance).all(-1)
    agree = votes[votes.sum(1).argmax()]
    for _ in range(3):
        centre, motion = before[agree].mean(0), (after - before)[agree]
        offsets = before[agree] - centre
        scale = 1 + (offsets * motion).sum(0) / ((offsets**2).sum(0) + 1e-4)
        shift = centre + motion.mean(0) - scale * centre
        if not (agree := (np.abs(scale * before + shift - after) < tolerance).all(-1)).any():
            break
    return scale, shift, int(agree.sum())


def match_tone(source: np.ndarray, edit: np.ndarray, trust: np.ndarray, clipped: np.ndarray) -> np.ndarray:
    """Give the source the edit's overall tone. Both are float RGB in [0, 1]; ``trust`` weighs each pixel.

    ``clipped`` marks the edit's values that would have been brighter.

    The curve has few terms and a limit, so that it can absorb neither an edited object nor a restyled image.
    """
    step = max(1, max(trust.shape) // 96)
    x, y = (image[::step, ::step].reshape(-1, 3).astype(np.float64) for image in (source, edit))
    prior, roots = trust[::step, ::step].ravel(), np.sqrt(x)
    terms = [np.column_stack([x, roots[:, channel], np.ones(len(x))]) for channel in range(3)]
    # Mixing channels is held back harder, or one red object's change could pass for a drift of all reds.
    penalties = [np.diag([*np.where(np.arange(3) == channel, 0.01, 8), 0.01, 0.01]) for channel in range(3)]
    bright, dark = clipped[::step, ::step].reshape(-1, 3), y <= 0.01
    counted, residual, fitted = ~(bright | dark), y - x, np.zeros((3, 5))
    for reach in (0.25, 0.12, 0.06, 0.04, 0.04):
        weights = prior * (1 - (np.abs(residual).max(1) / reach) ** 2).clip(0) ** 2
        for channel, columns in enumerate(terms):
            weighted = columns.T * (weights * counted[:, channel])
            fitted[channel] = np.linalg.solve(weighted @ columns + penalties[channel], weighted @ (y - x)[:, channel])
            residual[:, channel] = y[:, channel] - (x[:, channel] + columns @ fitted[channel]).clip(0, 1)
        # A clipped value is still a bound, and counts once the curve has crossed it.
        counted |= (bright & (residual > 0.01)) | (dark & (residual < -0.01))
    drift = cv2.transform(source, fitted[:, [0, 1, 2, 4]]) + cv2.transform(cv2.sqrt(source), np.diag(fitted[:, 3]))
    return np.clip(source + drift.clip(-MAX_DRIFT, MAX_DRIFT), 0, 1)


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
