"""The reward for an edit of one instance among several."""

import os
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice
from typing import Any

import torch
from PIL import Image

from sa_iqa.errors import InputError, first_few
from sa_iqa.images.boxes import Box, depth
from sa_iqa.images.detection import Detector
from sa_iqa.images.intake import ImageSource, as_sequence, read_ahead, read_image
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.models.features import Features
from sa_iqa.models.scorer import Scorer
from sa_iqa.rewards.arguments import Images, identity, is_text, one_or_each, per_image
from sa_iqa.rewards.base import Outcome, Reward, Sample
from sa_iqa.rewards.loading import choose_device, open_judge
from sa_iqa.settings.schema import DETR, OWLV2, SAM2
from sa_iqa.tasks.edit.alignment import Placement
from sa_iqa.tasks.edit.measure import Measurement, measure
from sa_iqa.tasks.edit.references import reshapes
from sa_iqa.tasks.edit.requests import Locator, Request
from sa_iqa.tasks.edit.scene import Scene, Scenes
from sa_iqa.tasks.edit.views import cut_views

_AT_ONCE = 2
"""Edits that are decoded ahead. One of 8,256 pixels a side takes 270 MB."""


@dataclass(frozen=True)
class EditResult:
    verdict: str
    """``correct``, ``spilled``, ``wrong_instance``, ``unchanged``, or ``unaligned`` for another picture altogether."""
    reward: float
    """From 0 to 1: the measured reward, times the learned one if there is a model."""
    measured_reward: float
    """It judges where the image changed, not what the change was."""
    learned_reward: float | None
    changed_instance: int | None
    """The instance that changed most, if any did."""
    instance_changes: tuple[float, ...]
    """The changed share of each instance, in the order of ``boxes``."""
    background_change: float
    target: int
    boxes: tuple[tuple[float, float, float, float], ...]
    """The given boxes, or the detected ones from left to right."""

    @property
    def target_change(self) -> float:
        return self.instance_changes[self.target]


class EditReward(Reward):
    """Did the target change, and nothing else? One instance can serve several threads, which take turns.

    Args:
        segmenter: SAM2, as a Hub id, a folder, or one of Meta's ``.pt`` files.
        segmenter_config: the config of a ``.pt`` file whose name does not tell it.
        detector: finds the instances of its own classes, where no boxes are given.
        open_detector: an OWLv2 model, which finds those of any other name.
        device: by default CUDA if there is one, or else the CPU.
    """

    _KIND = "edit"
    _KEYS = ("source", "instruction", "boxes", "target", "masks", "points", "subject", "source_size")

    def __init__(
        self,
        *,
        segmenter: str | os.PathLike[str] = SAM2,
        segmenter_config: str | None = None,
        detector: str | os.PathLike[str] = DETR,
        open_detector: str | os.PathLike[str] = OWLV2,
        device: str | torch.device | None = None,
    ) -> None:
        super().__init__()
        self._device, self._lock = choose_device(device), threading.Lock()
        self._scenes = Scenes(Segmenter(os.fspath(segmenter), segmenter_config, self._device))
        self._locator = Locator(Detector(os.fspath(detector), os.fspath(open_detector), self._device))
        self._scorer: Scorer | None = None
        self._batch_size = 8

    @classmethod
    def from_pretrained(
        cls,
        model: str | os.PathLike[str],
        *,
        revision: str | None = None,
        dimension: str | None = None,
        dtype: str | torch.dtype | None = None,
        batch_size: int = 8,
        **options: Any,
    ) -> "EditReward":
        """Add a learned judge of whether the change is the one that was asked for. ``options`` are the class's own."""
        reward = cls(**options)
        reward._scorer = open_judge(model, "edit", revision, dimension, reward._device, dtype, batch_size)
        reward._batch_size = batch_size
        return reward

    @property
    def dimensions(self) -> tuple[str, ...]:
        return ("measured", "learned") if self._scorer else ("measured",)

    def score(
        self,
        edits: Images,
        *,
        source: Images,
        instruction: str | Sequence[str] | None = None,
        boxes: Any = None,
        target: int | Sequence[int | None] | None = None,
        masks: Any = None,
        points: Any = None,
        subject: str | Sequence[str | None] | None = None,
        source_size: Any = None,
    ) -> list[EditResult]:
        """Judge each edit. Every keyword takes one value for all edits, or one for each.

        Args:
            edits: paths, PIL images, or an NCHW tensor that is uint8 or float in [0, 1].
            source: the image that was edited.
            instruction: what the editor was asked.
            boxes: ``[left, top, right, bottom]`` in the source's pixels, one per instance. By default, detected.
            target: an index into the boxes, from 0. By default the instruction's ordinal picks it.
            masks: a mask or None for each instance, of the source's size. SAM2 makes the missing ones.
            points: for each box, a list of ``[x, y]`` that lie on its instance, to guide SAM2.
            subject: the name to detect, in place of the instruction's noun.
            source_size: the ``(width, height)`` that the boxes were made for. Another size is an error.
        """
        images = as_sequence(edits)
        each = partial(per_image, count=len(images))
        columns = (
            each("instruction", instruction, is_single=is_text),
            each("boxes", boxes, is_single=lambda value: depth(value) <= 2 and not _all_none(value)),
            each("target", target, is_single=lambda value: depth(value) == 0),
            each("masks", masks, is_single=_one_set_of_masks),
            each("points", points, is_single=_one_set_of_points),
            each("subject", subject, is_single=is_text),
            each("source_size", source_size, is_single=lambda value: depth(value) <= 1 and not _all_none(value)),
        )
        requests = [Request(*values) for values in zip(*columns, strict=True)]
        if self._scorer and any(request.instruction is None for request in requests):
            raise InputError("The learned judge reads the instruction. Pass instruction=.")
        sources = one_or_each("source", source, len(images))

        # Each source is decoded once, and only one is held at full size.
        by_source: dict[object, dict[tuple[object, ...], list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, (image, request) in enumerate(zip(sources, requests, strict=True)):
            by_source[identity(image)][request.identity].append(index)
        results: dict[int, EditResult] = {}
        with self._lock:
            for groups in by_source.values():
                picture = None
                for indices in groups.values():
                    picture = picture or read_image(sources[indices[0]])
                    try:
                        judged = self._judge(picture, requests[indices[0]], [images[index] for index in indices])
                        results |= zip(indices, judged, strict=True)
                    except InputError as error:
                        own = f"Edit {first_few(list(map(str, indices)))}: " if len(indices) < len(images) else ""
                        raise InputError(f"{own}{error}") from None
        return [results[index] for index in range(len(images))]

    def _outcomes(self, samples: Sequence[Sample]) -> list[Outcome]:
        columns: dict[str, Any] = {"source": []} | self._columns(samples, ["source"])
        columns["instruction"] = [sample.metadata.get("instruction") or sample.prompt or None for sample in samples]
        return [
            Outcome(own.reward, {name: getattr(own, f"{name}_reward") for name in self.dimensions}, result=asdict(own))
            for own in self.score([sample.image for sample in samples], **columns)
        ]

    def _judge(self, source: Image.Image, request: Request, edits: Sequence[ImageSource]) -> Iterator[EditResult]:
        boxes, points, masks, target = self._locator.locate(source, request)
        scene = self._scenes.prepare(source, boxes, points, masks)
        inspect = partial(self._inspect, source, scene, target, reshapes(request.instruction or ""))
        inspected, encoded = read_ahead(inspect, edits, _AT_ONCE), dict[bytes, Features]()
        while batch := list(islice(inspected, self._batch_size)):
            learned = self._learned([views for _, views in batch], request.instruction, encoded)
            for (measurement, _), reward in zip(batch, learned, strict=True):
                yield _result(measurement, reward, target, boxes)

    def _inspect(
        self, source: Image.Image, scene: Scene, target: int, reshaped: bool, image: ImageSource
    ) -> tuple[Measurement, list[Image.Image]]:
        edit = read_image(image)
        change = scene.comparer.compare(edit)
        measurement = measure(scene, change, target, reshaped)
        if self._scorer is None:
            return measurement, []
        (spec,), size = self._scorer.dimensions.values(), self._scorer.backbone.preprocessing.image_size
        placement = change.placement or Placement()
        return measurement, cut_views(spec.image_slots, source, edit, scene, placement, measurement, target, size)

    def _learned(
        self, batch: list[list[Image.Image]], instruction: str | None, encoded: dict[bytes, Features]
    ) -> Sequence[float | None]:
        if self._scorer is None:
            return [None] * len(batch)
        features = self._scorer.backbone.encode_sets(batch, encoded)
        (answer,) = self._scorer.answer(self._scorer.dimensions.values(), features, [instruction] * len(batch))
        return ((answer.score - 1) / 4).tolist()


def _result(measurement: Measurement, learned: float | None, target: int, boxes: Sequence[Box]) -> EditResult:
    return EditResult(
        verdict=measurement.verdict,
        reward=measurement.reward * (1 if learned is None else learned),
        measured_reward=measurement.reward,
        learned_reward=learned,
        changed_instance=next(iter(measurement.changed), None),
        instance_changes=measurement.instances,
        background_change=measurement.background,
        target=target,
        boxes=tuple((box.left, box.top, box.right, box.bottom) for box in boxes),
    )


def _one_set_of_masks(value: Any) -> bool:
    """A set holds paths, images, two-dimensional arrays or None."""
    items = value if isinstance(value, Iterable) and not isinstance(value, str) else ()
    return not _all_none(value) and all(depth(item) in (0, 2) and not isinstance(item, list | tuple) for item in items)


def _one_set_of_points(value: Any) -> bool:
    """Sets whose every list is empty nest only as deeply as one set with points in it."""
    if depth(value) != 3:
        return depth(value) < 3 and not _all_none(value)
    return any(depth(point) == 1 and len(point) for own in value if depth(own) for point in own)


def _all_none(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(item is None for item in value)
