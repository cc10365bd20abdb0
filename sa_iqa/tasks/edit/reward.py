"""The reward for an edit of one instance among several."""

import os
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import torch
from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import depth
from sa_iqa.images.detection import Detector
from sa_iqa.images.intake import as_sequence
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.models.features import Features
from sa_iqa.models.scorer import Scorer
from sa_iqa.rewards.base import Result, Reward
from sa_iqa.rewards.loading import choose_device, one_judge
from sa_iqa.rewards.sample import Images, identity, is_text, one_or_each, spread_keywords
from sa_iqa.settings.schema import DETR, OWLV2, SAM2
from sa_iqa.tasks.edit.change import Placement
from sa_iqa.tasks.edit.measure import measure
from sa_iqa.tasks.edit.references import reshapes
from sa_iqa.tasks.edit.scene import EditSample, Located, Locator, Scene, Scenes
from sa_iqa.tasks.edit.views import cut_views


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


class _Measured(NamedTuple):
    result: EditResult
    views: list[Image.Image]
    instruction: str | None


class EditReward(Reward):
    """Did the target change, and nothing else? One instance can serve several threads, which take turns.

    ``from_pretrained`` adds a learned judge of whether the change is the one that was asked for.

    Args:
        segmenter: SAM2, as a Hub id, a folder, or one of Meta's ``.pt`` files.
        segmenter_config: the config of a ``.pt`` file whose name does not tell it.
        detector: finds the instances of its own classes, where no boxes are given.
        open_detector: an OWLv2 model, which finds those of any other name.
        device: by default this process's GPU if there is one, or else the CPU.
    """

    task, schema = "edit", EditSample
    _has_results = True
    _batches_ahead = 0  # An edit of 8,256 pixels a side takes 270 MB.

    def __init__(
        self,
        scorer: Scorer | None = None,
        *,
        segmenter: str | os.PathLike[str] = SAM2,
        segmenter_config: str | None = None,
        detector: str | os.PathLike[str] = DETR,
        open_detector: str | os.PathLike[str] = OWLV2,
        device: str | torch.device | None = None,
        batch_size: int = 8,
    ) -> None:
        super().__init__(one_judge(scorer), batch_size=batch_size)
        chosen, self._lock = scorer.backbone.device if scorer else choose_device(device), threading.Lock()
        self._scenes = Scenes(Segmenter(os.fspath(segmenter), segmenter_config, chosen))
        self._locator = Locator(Detector(os.fspath(detector), os.fspath(open_detector), chosen))
        self._encoded: dict[bytes, Features] = {}

    @property
    def dimensions(self) -> tuple[str, ...]:
        return ("measured", "learned") if self._scorer else ("measured",)

    @property
    def columns(self) -> dict[str, type]:
        shares = [*(f"{name}_reward" for name in self.dimensions), "target_change", "background_change"]
        return {"verdict": str, **dict.fromkeys(shares, float), "target": int, "changed_instance": int}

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
        samples = spread_keywords(
            images,
            source=one_or_each(source),
            instruction=(instruction, is_text),
            boxes=(boxes, lambda value: depth(value) <= 2 and not _all_none(value)),
            target=(target, lambda value: depth(value) == 0),
            masks=(masks, lambda value: _one_set_of_masks(value, len(images), boxes)),
            points=(points, _one_set_of_points),
            subject=(subject, is_text),
            source_size=(source_size, lambda value: depth(value) <= 1 and not _all_none(value)),
        )
        return [result.details for result in self._results(samples)]

    def _prepare(self, sample: EditSample, memo: dict[Any, Any]) -> _Measured:
        if self._prompt_readers:
            self._scorer.check_prompt(sample.instruction)
        edit = sample.read()
        with self._lock:
            source, scene, located = self._scene(sample, memo)
        change = scene.comparer.compare(edit)
        measurement = measure(scene, change, located.target, reshapes(sample.instruction or ""))
        result = EditResult(
            verdict=measurement.verdict,
            reward=measurement.reward,
            measured_reward=measurement.reward,
            learned_reward=None,
            changed_instance=next(iter(measurement.changed), None),
            instance_changes=measurement.instances,
            background_change=measurement.background,
            target=located.target,
            boxes=tuple((box.left, box.top, box.right, box.bottom) for box in located.boxes),
        )
        if not self._scorer:
            return _Measured(result, [], None)
        (spec,), size = self._specs.values(), self._scorer.backbone.preprocessing.image_size
        placement = change.placement or Placement()
        views = cut_views(spec.image_slots, source, edit, scene, placement, measurement, located.target, size)
        return _Measured(result, views, sample.instruction)

    def _scene(self, sample: EditSample, memo: dict[Any, Any]) -> tuple[Image.Image, Scene, Located]:
        """Edits in a row decode their source once, and only one source is held at full size."""
        # The memo holds the objects themselves too, so that no other can take their ids.
        if memo.get("source") != identity(sample.source):
            memo.clear()
            memo.update(picture=sample.read("source"), source=identity(sample.source), given=sample.source)
        masks = list(map(identity, sample.masks)) if isinstance(sample.masks, list) else id(sample.masks)
        request = sample.model_dump(exclude={"image", "source", "masks"}), masks
        if memo.get("request") != request:
            located = self._locator.locate(memo["picture"], sample)
            scene = self._scenes.prepare(memo["picture"], located.boxes, located.points, located.masks)
            memo.update(request=request, masks=sample.masks, scene=scene, located=located)
        return memo["picture"], memo["scene"], memo["located"]

    def _judge(self, batch: list[_Measured]) -> list[Result]:
        results = [own.result for own in batch]
        if self._scorer:
            with self._scorer.lock:
                features = self._scorer.backbone.encode_sets([own.views for own in batch], self._encoded)
                (answer,) = self._scorer.answer(self._specs.values(), features, [own.instruction for own in batch])
            learned = zip(results, ((answer.score - 1) / 4).tolist(), strict=True)
            results = [replace(own, reward=own.reward * share, learned_reward=share) for own, share in learned]
        return [
            Result(
                own.reward,
                {name: getattr(own, f"{name}_reward") for name in self.dimensions},
                {name: getattr(own, name) for name in self.columns},
                own,
            )
            for own in results
        ]


def _one_set_of_masks(value: Any, edits: int, boxes: Any) -> bool:
    """A set holds paths, images, arrays or None. Anything else is taken for one set for each edit."""
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else []
    if _all_none(value) or any(isinstance(item, list | tuple) for item in items):
        return False
    stacks = [item for item in items if depth(item) > 2 and item.shape[-1] > 4]  # The others have colours last.
    if any(len(stack) > 1 for stack in stacks):
        return False
    if not stacks or len(items) != edits or edits == 1:
        return True
    # SAM2's (N, 1, height, width) is N instances, and could as well be one instance for each of N edits.
    if boxes is None:
        raise InputError(
            f"These {edits} masks could be the instances of one source, or one for each edit. "
            "Give (instances, height, width), or a list of masks for each edit."
        )
    return len(boxes if depth(boxes) == 2 else next((own for own in boxes if own is not None), ())) == edits


def _one_set_of_points(value: Any) -> bool:
    """Sets whose every list is empty nest only as deeply as one set with points in it."""
    if depth(value) != 3:
        return depth(value) < 3 and not _all_none(value)
    return any(depth(point) == 1 and len(point) for own in value if depth(own) for point in own)


def _all_none(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(item is None for item in value)
