"""The reward for one object's size beside another's."""

import os
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import torch
from pydantic import Field, PositiveFloat, model_validator
from typing_extensions import Self

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import depth, read_boxes
from sa_iqa.images.detection import Detector
from sa_iqa.images.intake import as_sequence
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.models.scorer import Scorer
from sa_iqa.rewards.base import Result, Reward
from sa_iqa.rewards.loading import choose_device, one_judge
from sa_iqa.rewards.sample import Boxes, ImageInput, Images, Sample, identity, is_text, one_or_each, spread_keywords
from sa_iqa.settings.schema import DETR, OWLV2, SAM2
from sa_iqa.tasks.scale.judge import Judged, ScaleJudge, ScaleResult, as_correction
from sa_iqa.tasks.scale.measure import ObjectPair, PairMeasurer
from sa_iqa.tasks.scale.ratio import Ratio
from sa_iqa.tasks.scale.sizes import Sizes, name_key

_Name = Annotated[str, Field(pattern=r"\S")]
_TWO_BOXES = "the anchor's and the target's [left, top, right, bottom] in pixels"
_PAIRS_TOGETHER = 64
"""They share the masks of an image that several of them name. A waiting pair holds no pixels."""


class ScaleSample(Sample):
    """An image of two objects, with the keywords of `ScaleReward.score`."""

    anchor: _Name = Field(description="the name of the object that is taken to be right")
    target: _Name = Field(description="the name of the object whose size is judged")
    lengths_cm: tuple[PositiveFloat | None, PositiveFloat | None] | None = Field(
        None, description="the anchor's and the target's, both above 0"
    )
    boxes: Boxes | None = Field(None, description=_TWO_BOXES)
    detect: tuple[_Name, _Name] | None = Field(None, description="two names for the detector")
    reference: str | None = Field(None, description="the name of the object that a correction must leave alone")
    source: ImageInput = Field(None, description="the image that this one corrects")
    source_boxes: Boxes | None = Field(None, description=_TWO_BOXES)

    @model_validator(mode="after")
    def _two_objects(self) -> Self:
        if name_key(self.anchor) == name_key(self.target):
            raise InputError(f"The anchor and the target are both {self.anchor!r}. Name two different objects.")
        if self.reference not in (None, self.anchor, self.target):
            raise InputError(f"reference is {self.reference!r}, but must be {self.anchor!r} or {self.target!r}.")
        return self


class _Question(NamedTuple):
    sample: ScaleSample
    pairs: dict[str, ObjectPair]
    """For the image, and for the source if there is one."""


class ScaleReward(Reward):
    """Is the target the right size beside the anchor? One instance can serve several threads, which take turns.

    ``from_pretrained`` lets a learned judge, which allows for depth, give the level and the reward.

    Args:
        sizes: a table with the columns ``category_name`` and ``typical_len_cm``. By default GenScale's is
            downloaded, if a call leaves out its lengths.
        segmenter, segmenter_config, detector, open_detector, device: as for ``EditReward``.
    """

    task, schema = "scale", ScaleSample
    _has_results = True
    _batches_ahead = 0

    def __init__(
        self,
        scorer: Scorer | None = None,
        *,
        sizes: str | os.PathLike[str] | None = None,
        segmenter: str | os.PathLike[str] = SAM2,
        segmenter_config: str | None = None,
        detector: str | os.PathLike[str] = DETR,
        open_detector: str | os.PathLike[str] = OWLV2,
        device: str | torch.device | None = None,
        batch_size: int = _PAIRS_TOGETHER,
    ) -> None:
        super().__init__(one_judge(scorer), batch_size=max(batch_size, _PAIRS_TOGETHER))
        chosen, self._lock = scorer.backbone.device if scorer else choose_device(device), threading.Lock()
        self._sizes = Sizes(None if sizes is None else Path(sizes).expanduser())
        masks = Segmenter(os.fspath(segmenter), segmenter_config, chosen)
        boxes = Detector(os.fspath(detector), os.fspath(open_detector), chosen)
        self._pair_judge = ScaleJudge(PairMeasurer(masks, boxes), scorer)

    @property
    def dimensions(self) -> tuple[str, ...]:
        return ("scale",)

    @property
    def columns(self) -> dict[str, type]:
        return {"level": int, "size_error": float, "measured_ratio": float, "true_ratio": float, "reason": str}

    @property
    def _prompt_readers(self) -> list[str]:
        return []  # The learned judge's prompt is written from the measurement.

    def score(
        self,
        images: Images,
        *,
        anchor: str | Sequence[str],
        target: str | Sequence[str],
        lengths_cm: Any = None,
        boxes: Any = None,
        detect: Any = None,
        reference: str | Sequence[str | None] | None = None,
        source: Images | None = None,
        source_boxes: Any = None,
    ) -> list[ScaleResult]:
        """Judge one pair in each image. Every keyword takes one value for all images, or one for each.

        For several pairs in one image, pass it once for each. It is still segmented only once for 64 of them.

        Args:
            images: paths, PIL images, or an NCHW tensor that is uint8 or float in [0, 1].
            anchor: the object that is taken to be right.
            target: the object whose size is judged.
            lengths_cm: the true lengths of the anchor and the target. The table supplies any that is None.
            boxes: their two boxes, as ``[left, top, right, bottom]`` in pixels. By default they are detected.
            detect: two names for the detector, in place of theirs.
            reference: the one that a correction must leave alone. By default a person, or else the larger.
            source: the image that this one corrects. Resizing the reference object then does not pay.
            source_boxes: the two boxes in the source.
        """
        samples = spread_keywords(
            as_sequence(images),
            anchor=(anchor, is_text),
            target=(target, is_text),
            lengths_cm=(lengths_cm, lambda value: depth(value) <= 1),
            boxes=(boxes, lambda value: depth(value) in (0, 2)),
            detect=(detect, lambda value: depth(value) <= 1),
            reference=(reference, is_text),
            source=one_or_each(source),
            source_boxes=(source_boxes, lambda value: depth(value) in (0, 2)),
        )
        return [result.details for result in self._results(samples)]

    def _prepare(self, sample: ScaleSample, memo: dict[Any, Any]) -> _Question:
        """The pixels are checked and dropped. Decoding them again costs little beside segmenting them."""
        lengths = zip((sample.anchor, sample.target), sample.lengths_cm or (None, None), strict=True)
        with self._lock:
            first, second = (length or self._sizes.of(name) for name, length in lengths)
        ratio = Ratio(sample.anchor, sample.target, second / first)
        pair, pairs = ObjectPair(ratio, first, detect=sample.detect, reference=sample.reference), {}
        for name, given in (("image", sample.boxes), ("source", sample.source_boxes)):
            if getattr(sample, name) is None:
                continue
            size = sample.read(name).size
            boxes = [None, None] if given is None else read_boxes(given, size)
            if len(boxes) != 2:
                raise InputError(f"The {name} has {len(boxes)} boxes. Give the anchor's and then the target's.")
            pairs[name] = replace(pair, boxes=(boxes[0], boxes[1]))
        return _Question(sample, pairs)

    def _judge(self, batch: list[_Question]) -> list[Result | InputError]:
        with self._lock:
            before, after = self._judge_each(batch, "source"), self._judge_each(batch, "image")
        return [self._result(own.pairs["image"], after[index], before.get(index)) for index, own in enumerate(batch)]

    def _judge_each(self, batch: list[_Question], name: str) -> dict[int, Judged]:
        by_image, judged = defaultdict(list), dict[int, Judged]()
        for index, (sample, pairs) in enumerate(batch):
            if name in pairs:
                by_image[identity(getattr(sample, name))].append(index)
        for indices in by_image.values():
            picture, pairs_in_it = batch[indices[0]].sample.read(name), [batch[own].pairs[name] for own in indices]
            judged |= zip(indices, self._pair_judge.judge(picture, pairs_in_it), strict=True)
        return judged

    def _result(self, pair: ObjectPair, after: Judged, before: Judged | None) -> Result | InputError:
        if before and before.result.reason:
            return InputError(f"In the source, {before.result.reason}. Pass source_boxes=.")
        own = as_correction(pair, after, before) if before else after.result
        return Result(own.reward, {"scale": own.reward}, {name: getattr(own, name) for name in self.columns}, own)
