"""From the pairs in one image to their results. ``ScaleReward`` and the benchmark both judge through this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PIL import Image

from sa_iqa.models.scorer import Scorer
from sa_iqa.tasks.scale.measure import Invalid, MeasuredPair, ObjectPair, PairMeasurer
from sa_iqa.tasks.scale.ratio import PLAUSIBLE, level_of
from sa_iqa.tasks.scale.views import cut_views, word_measurement

_RESIZED = 0.1
"""From this change in its log length, a reference object was resized on purpose."""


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
    sighting: MeasuredPair | Invalid


class ScaleJudge:
    def __init__(self, measurer: PairMeasurer, scorer: Scorer | None) -> None:
        self.measurer, self.scorer = measurer, scorer

    @property
    def name(self) -> str:
        return "learned" if self.scorer else "measured"

    def judge(self, image: Image.Image, pairs: Sequence[ObjectPair]) -> list[Judged]:
        sightings = self.measurer.sight(image, pairs)
        return [Judged(self._result(image, pair, seen), seen) for pair, seen in zip(pairs, sightings, strict=True)]

    def _result(self, image: Image.Image, pair: ObjectPair, seen: MeasuredPair | Invalid) -> ScaleResult:
        result = ScaleResult(self.name, pair.ratio.value)
        if isinstance(seen, Invalid):
            return replace(result, reason=str(seen))
        factor = seen.ratio / pair.ratio.value
        level, reward = level_of(factor), math.exp(-abs(math.log(factor)))
        if self.scorer:
            backbone = self.scorer.backbone
            features = backbone.encode_sets([cut_views(image, seen, backbone.preprocessing.image_size)], {})
            (answer,) = self.scorer.answer(self.scorer.dimensions.values(), features, [word_measurement(pair, seen)])
            level, reward = int(answer.probabilities.argmax()) + 1, float(answer.probabilities[0, PLAUSIBLE - 1])
        change, anchor_px = factor if pair.fixed else 1 / factor, seen.span(0) * math.hypot(*image.size)
        return replace(
            result,
            level=level,
            reward=reward,
            measured_ratio=seen.ratio,
            size_error=factor - 1,
            correction=Correction(pair.names[1 - pair.fixed], "enlarge" if change > 1 else "shrink", change),
            lengths_px=(anchor_px, anchor_px * seen.ratio),
        )


def as_correction(pair: ObjectPair, after: Judged, before: Judged) -> ScaleResult:
    """Take from a correction's reward all that it gained by resizing the object that had to stay."""
    if isinstance(after.sighting, Invalid) or isinstance(before.sighting, Invalid):
        return after.result
    change = after.sighting.span(pair.fixed) / before.sighting.span(pair.fixed)
    drift, reward = abs(math.log(change)), after.result.reward
    if drift > _RESIZED:
        reward = min(reward, before.result.reward)
    return replace(after.result, reward=reward * math.exp(-drift), reference_change=change)
