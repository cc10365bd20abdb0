"""From the pairs in one image to their results, and what the learned judge sees and reads on the way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from sa_iqa.images.boxes import Box, shrink
from sa_iqa.models.scorer import Scorer
from sa_iqa.tasks.scale.measure import Invalid, MeasuredPair, ObjectPair, PairMeasurer
from sa_iqa.tasks.scale.ratio import LEVEL_WORDS, PLAUSIBLE, level_of
from sa_iqa.tasks.scale.sizes import short_names

_RESIZED = 0.1
"""From this change in its log length, a reference object was resized on purpose."""
SLOTS = ("anchor", "target", "image")
GREY = (128, 128, 128)
_MARGIN, _FADE, _STEPS = 1.1, 0.6, 20


@dataclass(frozen=True)
class Correction:
    object: str
    direction: str
    """``enlarge`` or ``shrink``."""
    factor: float
    """What its length must be multiplied by."""


@dataclass(frozen=True)
class ScaleResult:
    """An invalid pair has a reason, a reward of 0, and None for all that needs both objects."""

    judge: str
    """``measured`` or ``learned``: which one gave the level and the reward. The other figures are always measured."""
    true_ratio: float
    """The target's physical length over the anchor's."""
    level: int | None = None
    """From 1, far too small, to 5, far too large. 3 is right."""
    reward: float = 0.0
    reason: str | None = None
    measured_ratio: float | None = None
    size_error: float | None = None
    """0.3 is a target that is 30% too large."""
    correction: Correction | None = None
    lengths_px: tuple[float, float] | None = None
    reference_change: float | None = None
    """Given a source: the reference object's length over its length there."""


class Judged(NamedTuple):
    result: ScaleResult
    measured: MeasuredPair | Invalid


class ScaleJudge:
    def __init__(self, measurer: PairMeasurer, scorer: Scorer | None) -> None:
        self.measurer, self.scorer = measurer, scorer

    @property
    def name(self) -> str:
        return "learned" if self.scorer else "measured"

    def judge(self, image: Image.Image, pairs: Sequence[ObjectPair]) -> list[Judged]:
        measurements = self.measurer.measure(image, pairs)
        return [Judged(self._result(image, pair, own), own) for pair, own in zip(pairs, measurements, strict=True)]

    def _result(self, image: Image.Image, pair: ObjectPair, measured: MeasuredPair | Invalid) -> ScaleResult:
        result = ScaleResult(self.name, pair.ratio.value)
        if isinstance(measured, Invalid):
            return replace(result, reason=str(measured))
        factor = measured.ratio / pair.ratio.value
        level, reward = level_of(factor), math.exp(-abs(math.log(factor)))
        if self.scorer:
            backbone = self.scorer.backbone
            features = backbone.encode_sets([cut_views(image, measured, backbone.preprocessing.image_size)], {})
            (answer,) = self.scorer.answer(
                self.scorer.dimensions.values(), features, [phrase_measurement(pair, measured)]
            )
            level, reward = int(answer.probabilities.argmax()) + 1, float(answer.probabilities[0, PLAUSIBLE - 1])
        change, anchor_px = factor if pair.fixed else 1 / factor, measured.span(0) * math.hypot(*image.size)
        return replace(
            result,
            level=level,
            reward=reward,
            measured_ratio=measured.ratio,
            size_error=factor - 1,
            correction=Correction(pair.names[1 - pair.fixed], "enlarge" if change > 1 else "shrink", change),
            lengths_px=(anchor_px, anchor_px * measured.ratio),
        )


def length_change(index: int, after: Judged, before: Judged) -> float | None:
    """How many times as long a correction made the anchor (0) or the target (1). None if either pair is invalid."""
    if isinstance(after.measured, Invalid) or isinstance(before.measured, Invalid):
        return None
    return after.measured.span(index) / before.measured.span(index)


def as_correction(pair: ObjectPair, after: Judged, before: Judged) -> ScaleResult:
    """Take from a correction's reward all that it gained by resizing the object that had to stay."""
    if (change := length_change(pair.fixed, after, before)) is None:
        return after.result
    drift, reward = abs(math.log(change)), after.result.reward
    if drift > _RESIZED:
        reward = min(reward, before.result.reward)
    return replace(after.result, reward=reward * math.exp(-drift), reference_change=change)


def cut_views(image: Image.Image, measured: MeasuredPair, image_size: int) -> list[Image.Image]:
    """Both crops are squares of one size in the image, so the objects keep their ratio."""
    boxes = [Box.around(mask) for mask in measured.masks]
    half, side = _MARGIN * max(max(box.width, box.height) for box in boxes) / 2, image_size
    views = []
    for box, mask in zip(boxes, measured.masks, strict=True):
        x, y = box.centre
        square = Box(x - half, y - half, x + half, y + half)
        pixels = np.asarray(image.crop(square.resized(measured.size, image.size)).resize((side, side)), np.float32)
        inside, shown = (
            cv2.resize(np.asarray(Image.fromarray(each).crop(square), np.float32), (side, side))[..., None]
            for each in (mask, np.ones_like(mask))
        )
        kept = shown * (1 - _FADE * (1 - inside))
        views.append(Image.fromarray((GREY + kept * (pixels - GREY)).round().astype(np.uint8)))
    return [*views, shrink(image, 2 * image_size)]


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
