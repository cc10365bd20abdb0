"""The reward for an edit: was it done, was the rest kept, and does it look right."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import torch
from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import depth, shrink
from sa_iqa.images.detection import Detector
from sa_iqa.images.intake import as_sequence, read_image
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.models.features import Features, Inputs
from sa_iqa.models.model import Model
from sa_iqa.models.prediction import Prediction
from sa_iqa.portable import InputCache
from sa_iqa.rewards.base import Result, Reward
from sa_iqa.rewards.fusion import stored_shares
from sa_iqa.rewards.sample import Images, identity, is_text, one_or_each, one_set_or_each, spread_keywords
from sa_iqa.rewards.views import encode_views
from sa_iqa.settings.schema import DETR, OWL_VIT, SAM2
from sa_iqa.tasks.edit import STARTER
from sa_iqa.tasks.edit.grounding import grounding_of
from sa_iqa.tasks.edit.head import PARTS, EditHead
from sa_iqa.tasks.edit.instructions import read_request
from sa_iqa.tasks.edit.keywords import all_none, one_set_of_masks, one_set_of_points
from sa_iqa.tasks.edit.measure import measure
from sa_iqa.tasks.edit.measurement import CHANGED, RECOGNISED, UNALIGNED
from sa_iqa.tasks.edit.orders import REMOVE
from sa_iqa.tasks.edit.resemblance import resemblance, same_colours
from sa_iqa.tasks.edit.scene import Edit, EditSample, Located, Locator, Scene, Scenes
from sa_iqa.tasks.edit.views import cut_views, keeps_outline

Corners = tuple[float, float, float, float]


@dataclass(frozen=True)
class EditResult:
    verdict: str
    """``correct`` for a target alone, ``changed`` with no target, ``spilled``, ``wrong_instance``, ``unchanged``, or
    ``unaligned`` for another picture altogether."""
    reward: float
    """From 0 to 1: the measured reward, times the learned one if there is a model."""
    done: float
    """From 0 to 1, like the next two: whether what was asked for happened."""
    kept: float
    """Whether the rest stayed as it was."""
    natural: float | None
    """Whether it looks right. Only a judge on a dual encoder can say."""
    measured_reward: float
    """It judges where the image changed, not what the change was."""
    learned_reward: float | None
    changed_instance: int | None
    """The instance that changed most, if any did."""
    instance_changes: tuple[float, ...]
    """The changed share of each instance, in the order of ``boxes``."""
    target_change: float
    """The target's changed share or, with no target, the share of the image that the main change covers."""
    background_change: float
    target: int | None
    boxes: tuple[Corners, ...]
    """The given boxes, or the detected ones from left to right."""
    region: Corners
    """The target's box or, with no target, the one around the main change."""
    scores: dict[str, float] = field(default_factory=dict)
    """Each of the model's dimensions, from 0 to 1. The learned reward is their weighted mean."""


class _Measured(NamedTuple):
    result: EditResult
    views: list[Image.Image]
    instruction: str | None
    may_be_restyled: bool = False
    references: Sequence[Image.Image] = ()


class EditReward(Reward):
    """Was the edit the one that was asked for, and nothing else? Threads can share an instance, and take turns.

    Args:
        model: by default the built-in judge, ``starter-edit``. ``measured-edit`` is the bare rule.
        revision, dimensions, dimension, base, device, dtype, batch_size: as for every ``Reward``.
        segmenter: SAM2, as a Hub id, a folder, or one of Meta's ``.pt`` files.
        segmenter_config: the config of a ``.pt`` file whose name does not tell it.
        detector: finds the instances of its own classes, where no boxes are given.
        open_detector: an OWL-ViT or OWLv2 model, which finds those of any other name.
    """

    task, schema, _default = "edit", EditSample, STARTER
    _has_results = True
    _batches_ahead = 0  # An edit of 8,256 pixels a side takes 270 MB.

    def __init__(
        self,
        model: str | os.PathLike[str] | Model | None = None,
        *,
        revision: str | None = None,
        dimensions: Sequence[str] | None = None,
        dimension: str | None = None,
        base: str | os.PathLike[str] | None = None,
        device: str | torch.device | None = None,
        dtype: str | torch.dtype | None = None,
        batch_size: int | None = None,
        segmenter: str | os.PathLike[str] = SAM2,
        segmenter_config: str | None = None,
        detector: str | os.PathLike[str] = DETR,
        open_detector: str | os.PathLike[str] = OWL_VIT,
    ) -> None:
        super().__init__(
            model,
            revision=revision,
            dimensions=dimensions,
            dimension=dimension,
            base=base,
            device=device,
            dtype=dtype,
            batch_size=batch_size,
        )
        if len({tuple(each.spec.image_slots) for each in self._asked.values()}) > 1:
            raise InputError(f"The model's judges look at different crops. Pick from: {', '.join(self._asked)}.")
        masks = Segmenter(os.fspath(segmenter), segmenter_config, self.device)
        boxes = Detector(os.fspath(detector), os.fspath(open_detector), self.device)
        self._models += [masks, boxes]
        self._scenes, self._locator = Scenes(masks), Locator(boxes, bool(self.model), grounding_of(self.model))
        self._encoded = InputCache[bytes, Features]()
        self._has_parts = any(isinstance(each.head, EditHead) for each in self._asked.values())

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._judges, *self._parts, *self._several]))

    @property
    def _judges(self) -> tuple[str, ...]:
        return ("measured", "learned") if self.model else ("measured",)

    @property
    def _parts(self) -> tuple[str, ...]:
        return PARTS if self._has_parts else ()

    @property
    def _several(self) -> tuple[str, ...]:
        return tuple(self._asked) if len(self._asked) > 1 else ()

    @property
    def columns(self) -> dict[str, type]:
        rewards = [f"{name}_reward" for name in self._judges]
        shares = [*self._parts, *self._several, *rewards, "target_change", "background_change"]
        return {"verdict": str, **dict.fromkeys(shares, float), "target": int, "changed_instance": int}

    @property
    def _prompt_readers(self) -> list[str]:
        """Given a target and no instruction, a judge with parts still has two of them to go by."""
        return [] if self._has_parts else super()._prompt_readers

    def check_prompt(self, prompt: str | None) -> None:
        if self.model and prompt is not None:
            self.model.check_prompt(prompt)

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
        references: Any = None,
    ) -> list[EditResult]:
        """Judge each edit. Every keyword takes one value for all edits, or one for each.

        Args:
            edits: paths, PIL images, or an NCHW tensor that is uint8 or float in [0, 1].
            source: the image that was edited. A list is one source for each edit, never several inputs of one.
            instruction: what the editor was asked.
            boxes: ``[left, top, right, bottom]`` in the source's pixels, one per instance. By default those
                that an ordinal counts are detected, and any other instruction is judged on whatever changed.
            target: an index into the boxes, from 0. By default the instruction's ordinal picks it.
            masks: a mask or None for each instance, of the source's size. SAM2 makes the missing ones.
            points: for each box, a list of ``[x, y]`` that lie on its instance, to guide SAM2.
            subject: the name to detect, in place of the instruction's noun.
            source_size: the ``(width, height)`` that the boxes were made for. Another size is an error.
            references: the editor's further input images, which what changed should resemble. A flat list is one
                set for all edits, and a list of lists one set for each.
        """
        images, sources = as_sequence(edits), None if source is None else as_sequence(source)
        if sources is not None and len(sources) not in (1, len(images)):
            raise InputError(
                f"There are {len(images)} images and {len(sources)} values of source. Give one, or one for each. "
                "Further input images go in references=."
            )
        samples = spread_keywords(
            images,
            source=one_or_each(sources),
            references=one_set_or_each(references),
            instruction=(instruction, is_text),
            boxes=(boxes, lambda value: depth(value) <= 2 and not all_none(value)),
            target=(target, lambda value: depth(value) == 0),
            masks=(masks, lambda value: one_set_of_masks(value, len(images), boxes)),
            points=(points, one_set_of_points),
            subject=(subject, is_text),
            source_size=(source_size, lambda value: depth(value) <= 1 and not all_none(value)),
        )
        return [result.details for result in self._results(samples)]

    def _prepare(self, sample: EditSample, memo: dict[Any, Any]) -> _Measured:
        self.check_prompt(sample.instruction)
        image, instruction = sample.read(), sample.instruction or ""
        with self._lock:
            references = self._references(sample, memo)
            source, scene, located = self._scene(sample, memo)
        edit = Edit.of(source, image, scene, located, instruction, self._count)
        measured = measure(edit, instruction)
        left, top, right, bottom = map(float, measured.region.resized(scene.comparer.size, source.size))
        result = EditResult(
            verdict=measured.verdict,
            reward=measured.reward,
            done=measured.done,
            kept=measured.kept,
            natural=None,
            measured_reward=measured.reward,
            learned_reward=None,
            changed_instance=next(iter(measured.changed), None),
            instance_changes=measured.instances,
            target_change=measured.target,
            background_change=measured.background,
            target=edit.target,
            boxes=tuple((box.left, box.top, box.right, box.bottom) for box in located.boxes if not located.named),
            region=(left, top, right, bottom),
        )
        if not self.model:
            return _Measured(result, [], None)
        slots, size = next(iter(self._asked.values())).spec.image_slots, self.model.encoder.preprocessing.image_size
        views = cut_views(slots, edit, measured, keeps_outline(instruction), size)
        return _Measured(result, views, sample.instruction, measured.may_be_restyled, references)

    def _count(self, image: np.ndarray, changed: np.ndarray, names: Sequence[str]) -> int:
        with self._lock:
            return self._locator.count(image, changed, names)

    def _references(self, sample: EditSample, memo: dict[Any, Any]) -> list[Image.Image]:
        """Edits in a row decode their references once."""
        if not sample.references:
            return []
        if not self._has_parts:
            raise InputError(
                f"{'A vision-language judge' if self.model else 'measured-edit'} cannot compare an edit with "
                f"references. Use a judge on a dual encoder, such as {STARTER}, or leave them out."
            )
        if list(map(identity, memo.get("references", ()))) != list(map(identity, sample.references)):
            side = 2 * self.model.encoder.preprocessing.image_size
            small = sample.read_each("references", lambda image: shrink(read_image(image), side))
            memo.update(references=sample.references, small_references=small)
        return list(memo["small_references"])

    def _scene(self, sample: EditSample, memo: dict[Any, Any]) -> tuple[Image.Image, Scene, Located]:
        """Edits in a row decode their source once, and only one source is held at full size."""
        # The memo holds the objects themselves too, so that no other can take their ids.
        if memo.get("source") != identity(sample.source):
            memo.clear()
            memo.update(picture=sample.read("source"), source=identity(sample.source), given=sample.source)
        masks = list(map(identity, sample.masks)) if isinstance(sample.masks, list) else id(sample.masks)
        request = sample.model_dump(exclude={"image", "source", "masks", "references"}), masks
        if memo.get("request") != request:
            located = self._locator.locate(memo["picture"], sample)
            scene = self._scenes.of(memo["picture"], located)
            memo.update(request=request, masks=sample.masks, scene=scene, located=located)
        return memo["picture"], memo["scene"], memo["located"]

    def _judge(self, batch: list[_Measured]) -> list[Result]:
        results = [each.result for each in batch]
        if self.model:
            with self.model.lock:
                shown = [each.views for each in batch] + [each.references for each in batch if each.references]
                encoded = encode_views(self.model.encoder, shown, self._encoded)
                features, references = encoded[: len(batch)], iter(encoded[len(batch) :])
                factors = [
                    self._resemblance(each, views, next(references)) if each.references else 1.0
                    for each, views in zip(batch, features, strict=True)
                ]
                predictions = self.model.predict(
                    list(map(Inputs, features, (each.instruction or "" for each in batch)))
                )
            by_edit = zip(*map(_rows, predictions.values()), strict=True)
            judged = (dict(zip(predictions, rows, strict=True)) for rows in by_edit)
            results = list(map(self._learned, batch, judged, factors))
        return [self._result(replace(each, kept=0.0) if each.verdict == UNALIGNED else each) for each in results]

    def _resemblance(self, measured: _Measured, views: Features, references: Features) -> float:
        """Of a removal, the references show what was there before."""
        step = -1 if read_request(measured.instruction or "").kind == REMOVE else 1
        (before, after), (was, now) = views.in_order[-2:][::step], measured.views[-2:][::step]
        alike = resemblance(self.model.encoder, before, after, references.in_order)
        return alike * same_colours(was, now, measured.references)

    def _learned(self, measured: _Measured, judged: dict[str, dict[str, float]], alike: float) -> EditResult:
        """Fuse the model's dimensions. The one with the most weight gives the parts. ``alike`` scales what was done."""
        if self._has_parts and not measured.instruction:
            judged = {name: row | {"done": 1.0, "reward": row["kept"] * row["natural"]} for name, row in judged.items()}
        judged = {name: row | {key: alike * row[key] for key in ("done", "reward")} for name, row in judged.items()}
        shares = stored_shares({name: dimension.spec.weight for name, dimension in self._asked.items()})
        result, parts = measured.result, judged[max(shares, key=shares.__getitem__)]
        learned = sum(share * judged[name]["reward"] for name, share in shares.items())
        if measured.may_be_restyled and self._has_parts and parts["kept"] >= RECOGNISED:
            result = replace(result, verdict=CHANGED, measured_reward=result.done * result.kept)
        return replace(
            result,
            reward=result.measured_reward * learned,
            done=result.done * parts["done"],
            kept=result.kept * parts["kept"],
            natural=parts.get("natural"),
            learned_reward=learned,
            scores={name: row["reward"] for name, row in judged.items()},
        )

    def _result(self, judged: EditResult) -> Result:
        values: dict[str, Any] = vars(judged) | {"measured": judged.measured_reward, "learned": judged.learned_reward}
        values |= {name: judged.scores[name] for name in self._several}
        dimensions, row = ({name: values[name] for name in names} for names in (self.dimensions, self.columns))
        return Result(judged.reward, dimensions, row, judged)


def _rows(prediction: Prediction) -> list[dict[str, float]]:
    """Return each edit's reward and parts. A language model's one score stands for whether the edit was done."""
    reward = (prediction.score - 1) / 4
    parts = prediction.parts or {"reward": reward, "done": reward, "kept": torch.ones_like(reward)}
    return [dict(zip(parts, row, strict=True)) for row in torch.stack(list(parts.values()), 1).tolist()]
