"""The reward for one object's size beside another's."""

import math
import os
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import depth, read_boxes
from sa_iqa.images.detection import Detector
from sa_iqa.images.intake import ImageSource, as_sequence, read_image
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.rewards.arguments import Images, identity, is_text, one_or_each, per_image
from sa_iqa.rewards.base import Outcome, Reward, Sample
from sa_iqa.rewards.loading import choose_device, open_judge
from sa_iqa.settings.schema import DETR, OWLV2, SAM2
from sa_iqa.tasks.scale.judge import Judged, ScaleJudge, ScaleResult, as_correction
from sa_iqa.tasks.scale.measure import ObjectPair, PairMeasurer
from sa_iqa.tasks.scale.names import name_key
from sa_iqa.tasks.scale.ratio import Ratio
from sa_iqa.tasks.scale.sizes import Sizes


class ScaleReward(Reward):
    """Is the target the right size beside the anchor? One instance can serve several threads, which take turns.

    Args:
        sizes: a table with the columns ``category_name`` and ``typical_len_cm``. By default GenScale's is
            downloaded, if a call leaves out its lengths.
        segmenter, segmenter_config, detector, open_detector, device: as for ``EditReward``.
    """

    _KIND = "scale"
    _KEYS = ("anchor", "target", "lengths_cm", "boxes", "detect", "reference", "source", "source_boxes")

    def __init__(
        self,
        *,
        sizes: str | os.PathLike[str] | None = None,
        segmenter: str | os.PathLike[str] = SAM2,
        segmenter_config: str | None = None,
        detector: str | os.PathLike[str] = DETR,
        open_detector: str | os.PathLike[str] = OWLV2,
        device: str | torch.device | None = None,
    ) -> None:
        super().__init__()
        self._device, self._lock = choose_device(device), threading.Lock()
        self._sizes = Sizes(None if sizes is None else Path(sizes).expanduser())
        masks = Segmenter(os.fspath(segmenter), segmenter_config, self._device)
        boxes = Detector(os.fspath(detector), os.fspath(open_detector), self._device)
        self._judge = ScaleJudge(PairMeasurer(masks, boxes), None)

    @classmethod
    def from_pretrained(
        cls,
        model: str | os.PathLike[str],
        *,
        revision: str | None = None,
        dimension: str | None = None,
        dtype: str | torch.dtype | None = None,
        **options: Any,
    ) -> "ScaleReward":
        """Let a learned judge, which allows for depth, give the level and the reward. ``options`` are the class's."""
        reward = cls(**options)
        reward._judge.scorer = open_judge(model, "scale", revision, dimension, reward._device, dtype)
        return reward

    @property
    def dimensions(self) -> tuple[str, ...]:
        return ("scale",)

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

        For several pairs in one image, pass it once for each. It is still segmented only once.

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
        pictures = as_sequence(images)
        each = partial(per_image, count=len(pictures))
        columns = (
            each("anchor", anchor, is_single=is_text),
            each("target", target, is_single=is_text),
            each("lengths_cm", lengths_cm, is_single=lambda value: depth(value) <= 1),
            each("detect", detect, is_single=lambda value: depth(value) <= 1),
            each("reference", reference, is_single=is_text),
        )
        pairs = [self._pair(*values) for values in zip(*columns, strict=True)]
        boxes, source_boxes = (
            each(name, values, is_single=lambda value: depth(value) in (0, 2))
            for name, values in (("boxes", boxes), ("source_boxes", source_boxes))
        )
        sources = [None] * len(pairs) if source is None else one_or_each("source", source, len(pairs))
        with self._lock:
            before, after = self._judge_all(sources, pairs, source_boxes), self._judge_all(pictures, pairs, boxes)
        for index, judged in before.items():
            if judged.result.reason:
                raise InputError(f"In the source of image {index}, {judged.result.reason}. Pass source_boxes=.")
        return [
            as_correction(pair, after[index], before[index]) if index in before else after[index].result
            for index, pair in enumerate(pairs)
        ]

    def _outcomes(self, samples: Sequence[Sample]) -> list[Outcome]:
        columns: dict[str, Any] = {"anchor": [], "target": []} | self._columns(samples, ["anchor", "target"])
        results = self.score([sample.image for sample in samples], **columns)
        return [Outcome(own.reward, {"scale": own.reward}, result=asdict(own)) for own in results]

    def _pair(self, anchor: Any, target: Any, lengths: Any, detect: Any, reference: Any) -> ObjectPair:
        names = _two_names("anchor and target", (anchor, target))
        if name_key(anchor) == name_key(target):
            raise InputError(f"The anchor and the target are both {anchor!r}. Name two different objects.")
        if reference is not None and reference not in names:
            raise InputError(f"reference is {reference!r}, but must be {anchor!r} or {target!r}.")
        try:
            given = [
                None if length is None else float(length) for length in ((None, None) if lengths is None else lengths)
            ]
        except (TypeError, ValueError):
            given = []
        if len(given) != 2 or not all(length is None or 0 < length < math.inf for length in given):
            raise InputError(f"lengths_cm is {lengths!r}. Give the anchor's and the target's, both above 0.")
        first, second = (length or self._sizes.of(name) for name, length in zip(names, given, strict=True))
        detect = None if detect is None else _two_names("detect", detect)
        return ObjectPair(Ratio(anchor, target, second / first), first, detect=detect, reference=reference)

    def _judge_all(
        self, images: Sequence[ImageSource | None], pairs: Sequence[ObjectPair], boxes: Sequence[Any]
    ) -> dict[int, Judged]:
        by_image, judged = defaultdict(list), dict[int, Judged]()
        for index, image in enumerate(images):
            if image is not None:
                by_image[identity(image)].append((index, image))
        for own in by_image.values():
            picture = read_image(own[0][1])
            placed = [_placed(pairs[index], boxes[index], picture, index) for index, _ in own]
            judged |= zip((index for index, _ in own), self._judge.judge(picture, placed), strict=True)
        return judged


def _two_names(what: str, names: Any) -> tuple[str, str]:
    if depth(names) != 1 or len(names) != 2 or not all(is_text(name) and name.strip() for name in names):
        raise InputError(f"{what} must be two names, not {names!r}.")
    return names[0], names[1]


def _placed(pair: ObjectPair, boxes: Any, image: Image.Image, index: int) -> ObjectPair:
    if boxes is None:
        return pair
    try:
        read = read_boxes(boxes, image.size)
    except InputError as error:
        raise InputError(f"Image {index}: {error}") from None
    if len(read) != 2:
        raise InputError(f"Image {index} has {len(read)} boxes. Give the anchor's and then the target's.")
    return replace(pair, boxes=(read[0], read[1]))
