"""From what a caller says about a source to its instances and its target, prepared once for many edits."""

import hashlib
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np
from PIL import Image
from pydantic import AfterValidator, BeforeValidator, Field

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import MAX_INSTANCES, Box, Point, read_boxes, read_mask, read_points, shrink
from sa_iqa.images.detection import NEVER_TRAINED, Detector, Found
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.portable import InputCache
from sa_iqa.rewards.sample import Boxes, ImageInput, ImageListInput, MasksInput, Sample
from sa_iqa.tasks.edit.change import Change, Comparer
from sa_iqa.tasks.edit.framing import Reframed, reframe
from sa_iqa.tasks.edit.grounding import Grounding
from sa_iqa.tasks.edit.instructions import read_instruction, read_request
from sa_iqa.tasks.edit.orders import ADD, FRAMINGS, PART, WRITE, ZOOM_IN, Order
from sa_iqa.tasks.edit.references import has_ordinal, names_a_side, pick, pick_found, read_reference

WORKING_SIDE = 640
"""Change is measured at no more than this many pixels a side."""
SMALLEST_SIDE = 32
REMEMBERED = 16
_MOST_NAMED, _NEW = 12, 0.35
"""The most instances of one name, and the changed share of its box from which a detected thing is new."""


@dataclass(frozen=True)
class Scene:
    """Everything is at the working size."""

    boxes: list[Box]
    masks: np.ndarray
    """``(instances, height, width)`` booleans. They may overlap."""
    comparer: Comparer


Count = Callable[[np.ndarray, np.ndarray, Sequence[str]], int]
"""From an image, the mask of what changed in it and what was to come, to the number of new things that show."""


class Edit(NamedTuple):
    """An edit that has been compared with its source. Both images are at their full size."""

    source: Image.Image
    image: Image.Image
    scene: Scene
    change: Change
    target: int | None
    named: Mapping[str, Sequence[int]] = {}
    """With no target, the scene's instances of each thing that the instruction names."""
    reframed: Reframed | None = None
    """Set where a flip, a zoom or an extension was asked for. ``image`` then has it undone."""
    count_new: Count = lambda image, changed, names: 0
    heatmaps: Mapping[Order, np.ndarray] = {}
    """For an order with no such instances, where its thing or its place seems to be. The likeliest patch is 0."""

    @staticmethod
    def of(
        source: Image.Image, image: Image.Image, scene: Scene, located: "Located", instruction: str, count: Count
    ) -> "Edit":
        reframed = None
        for order in read_instruction(instruction).orders if located.target is None else ():
            if order.action in FRAMINGS:
                found = reframe(order.action, source, image)
                image, reframed = found.image, found._replace(done=found.done * (reframed.done if reframed else 1))
        change = scene.comparer.compare(image)
        return Edit(source, image, scene, change, located.target, located.named, reframed, count, located.heatmaps)


def working_copy(source: Image.Image) -> Image.Image:
    small = shrink(source, WORKING_SIDE)
    if min(small.size) < SMALLEST_SIDE:
        raise InputError(f"A source of {source.width} x {source.height} is too small or thin to compare edits with.")
    return small


class Scenes:
    """Remembers the latest scenes, since an RL trainer may send a source's edits one call at a time."""

    def __init__(self, segmenter: Segmenter) -> None:
        self.segmenter = segmenter
        self._latest: InputCache[str, Scene] = InputCache()

    def of(self, source: Image.Image, located: "Located") -> Scene:
        return self.prepare(source, located.boxes, located.points, located.masks, bool(located.named))

    def prepare(
        self,
        source: Image.Image,
        boxes: Sequence[Box],
        points: Sequence[Sequence[Point]],
        masks: Sequence[Any],
        only_named: bool = False,
    ) -> Scene:
        """Boxes and points are in the source's pixels. SAM2 runs only for the instances whose mask is None.

        An instance that is ``only_named``, and that SAM2 cannot segment, is the whole of its detected box.
        """
        small = working_copy(source)
        known = {i: read_mask(mask, source.size, small.size) for i, mask in enumerate(masks) if mask is not None}
        parts = [repr((source.size, boxes, points, list(known))).encode(), small.tobytes()]
        key = hashlib.sha256(b"".join([*parts, *(mask.tobytes() for mask in known.values())])).hexdigest()

        def make() -> Scene:
            if missing := [index for index in range(len(boxes)) if index not in known]:
                prompts = [boxes[index] for index in missing], [points[index] for index in missing]
                for index, (mask, _) in zip(missing, self.segmenter.segment(source, *prompts, small.size), strict=True):
                    framed = boxes[index].resized(source.size, small.size).grown(0, 1).filled(small.size)
                    if not (mask.any() or only_named):
                        raise InputError(f"SAM2's mask for box {index} is empty. Check the box, or give its mask.")
                    known[index] = framed if only_named and not (mask & framed).any() else mask
            stack = np.array([known[index] for index in range(len(boxes))], bool).reshape(-1, *small.size[::-1])
            working = [box.resized(source.size, small.size) for box in boxes]
            for index, box in enumerate(working):
                if not (stack[index] & box.grown(0, 1).filled(small.size)).any():
                    raise InputError(f"Mask {index} lies outside box {index}. Give both in one order, for this image.")
            return Scene(working, stack, Comparer(small, stack.sum(0) > 0))

        return self._latest.recall(key, make, REMEMBERED)


def _no_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("true and false are no index")
    return value


def _one_image(value: Any) -> Any:
    if isinstance(value, list | tuple):
        raise ValueError("an edit has one source, and further input images go in references")
    return value


_Points = Annotated[list[tuple[float, float]], Field(max_length=MAX_INSTANCES)]


class EditSample(Sample):
    """An edited image, with the keywords of `EditReward.score`."""

    prompt_field: ClassVar[str] = "instruction"
    shared_field: ClassVar[str] = "source"

    source: Annotated[ImageInput, BeforeValidator(_one_image)] = Field(description="the image that was edited")
    instruction: Annotated[str | None, AfterValidator(lambda text: text or None)] = Field(
        None, description="the text that the editor was asked"
    )
    boxes: Boxes | None = Field(None, description="a list of [left, top, right, bottom] in the source's pixels")
    target: Annotated[int | None, BeforeValidator(_no_flag)] = Field(None, description="an index into the boxes")
    masks: MasksInput = Field(None, description="a list, with a mask or None for each instance")
    points: list[_Points | None] | None = Field(None, description="a list of [x, y] in pixels for each box")
    subject: str | None = Field(None, description="the name to detect")
    source_size: tuple[int, int] | None = Field(None, description="the width and height that the boxes were made for")
    references: ImageListInput = Field(None, description="a list of the editor's further input images")


class Located(NamedTuple):
    boxes: list[Box]
    points: list[list[Point]]
    masks: list[Any]
    target: int | None
    named: Mapping[str, Sequence[int]] = {}
    heatmaps: Mapping[Order, np.ndarray] = {}


class Locator:
    """``by_name`` also finds the things that an instruction names without picking one."""

    def __init__(self, detector: Detector, by_name: bool = True, grounding: Grounding | None = None) -> None:
        self._detector, self._by_name, self._grounding = detector, by_name, grounding or Grounding()
        self._latest: InputCache[tuple[object, ...], list[Found]] = InputCache()

    def detect(self, source: Image.Image, instruction: str, subject: str | None = None) -> Located:
        """Find the instances that an instruction speaks of, and the one that it picks, if it picks any.

        "The cup on the left" picks one only among two cups that the closed detector knows. It may as well describe.
        """
        if has_ordinal(instruction):
            return self._count(source, instruction, subject)
        # Where no comma ends a clause about what must stay, only the reader can tell that an order follows.
        if has_ordinal(orders := ", ".join(order.text for order in read_instruction(instruction).orders)):
            return self._count(source, orders, subject)
        if subject:
            return (
                self._only(source, subject)
                if not names_a_side(instruction)
                else self._count(source, instruction, subject)
            )
        if names_a_side(instruction) and read_request(instruction).kind != ADD:
            name = read_reference(instruction).subject
            if self._detector.knows(name) and sum(find.certain for find in self._find(source, name)) > 1:
                with suppress(InputError):
                    return self._count(source, instruction, None)
        return self._named(source, instruction) if self._by_name else Located([], [], [], None)

    def _named(self, source: Image.Image, text: str) -> Located:
        instruction, boxes, named = read_instruction(text), list[Box](), dict[str, list[int]]()
        for order in (*instruction.orders, *instruction.stays):
            acts_on_it = order.action == ZOOM_IN or (order.scope == PART and order.action not in (ADD, WRITE))
            if acts_on_it and order.name and (known := self._class_of(order.name)):
                # A doubtful find may be the one thing that is meant, but is not held against "all of them".
                found = [find.box for find in self._find(source, known) if find.certain or order.number][:_MOST_NAMED]
                boxes += [box for box in found if box not in boxes]
                named[order.name] = list(map(boxes.index, found))
        heatmaps = dict[Order, np.ndarray]()
        for order in instruction.orders:
            local = order.action == ZOOM_IN or (order.scope == PART and not order.directed)
            if local and (phrase := order.thing or order.place) and not (order.side or named.get(order.name)):
                heat = self._grounding.heatmap(working_copy(source), phrase)
                heatmaps |= {} if heat is None else {order: heat}
        return Located(boxes, [[] for _ in boxes], [None] * len(boxes), None, named, heatmaps)

    def _class_of(self, name: str) -> str | None:
        """A plate must be free to be a plate, or it is taken for a bowl."""
        nearest = self._grounding.class_of(name, (*self._detector.classes, *NEVER_TRAINED))
        return None if nearest in NEVER_TRAINED else nearest

    def _only(self, source: Image.Image, subject: str) -> Located:
        boxes = [find.box for find in self._find(source, subject) if find.certain]
        if len(boxes) != 1:
            raise InputError(
                f"The source holds {len(boxes)} of {subject!r}, and the instruction picks none by its place. "
                "Give boxes and a target, or leave the subject out."
            )
        return Located(boxes, [[]], [None], 0)

    def _count(self, source: Image.Image, instruction: str, subject: str | None) -> Located:
        reference = read_reference(instruction)
        boxes, target = pick_found(reference, self._find(source, subject or reference.subject))
        return Located(boxes, [[] for _ in boxes], [None] * len(boxes), target)

    def locate(self, source: Image.Image, request: EditSample) -> Located:
        if request.source_size is not None and request.source_size != source.size:
            raise InputError(
                f"The boxes were made for an image of {' x '.join(map(str, request.source_size))}, but the source is "
                f"{source.width} x {source.height}. Pass the source as it was, or move the boxes with it."
            )
        if request.target is None and request.instruction is None:
            raise InputError("Say which instance was to change, or what was asked: pass target=, or instruction=.")
        if request.boxes is None and request.masks is None:
            if request.target is not None or request.points is not None:
                raise InputError("target and points refer to boxes. Pass boxes= too, or leave them out.")
            return self.detect(source, request.instruction or "", request.subject)

        if isinstance(request.masks, str | bytes | os.PathLike | Image.Image):
            raise InputError("Give masks as a list, with one for each instance.")
        masks = None if request.masks is None else list(request.masks)
        boxes = read_boxes(_around(masks or [], source) if request.boxes is None else request.boxes, source.size)
        points = [None] * len(boxes) if request.points is None else list(request.points)
        for name, values in (("masks", masks), ("lists of points", points)):
            if values is not None and len(values) != len(boxes):
                raise InputError(f"There are {len(boxes)} boxes and {len(values)} {name}. Give one for each box.")
        target, instruction = request.target, request.instruction or ""
        if target is None:
            alone = len(boxes) == 1 and not has_ordinal(instruction)
            target = 0 if alone else pick(read_reference(instruction), boxes)
        if not 0 <= target < len(boxes):
            raise InputError(f"target is {target}, but must be an index from 0 to {len(boxes) - 1}, into the boxes.")
        return Located(
            boxes, [read_points(clicks, source.size) for clicks in points], masks or [None] * len(boxes), target
        )

    def count(self, image: np.ndarray, changed: np.ndarray, names: Sequence[str]) -> int:
        """Count the things that a change brought into an image: those of these names, or else like ones of any class.

        The detectors see them better in a crop.
        """
        if not (self._by_name and self._detector.classes):
            return 0
        left, top, right, bottom = map(round, Box.around(changed).grown(0.25, 24).within(changed.shape[::-1]))
        crop, changed = Image.fromarray(image[top:bottom, left:right]), changed[top:bottom, left:right]
        sought = filter(self._detector.can_find, map(str.lower, names))
        named = [find.box for name in sought for find in self._detector.find(crop, name) if find.certain]
        masks = [[box.filled(crop.size) for box in group] for group in (named, *self._detector.groups(crop).values())]
        return max(sum(int(changed[mask].sum() > _NEW * mask.sum()) for mask in own) for own in masks)

    def _find(self, source: Image.Image, subject: str) -> list[Found]:
        key = subject, source.size, hashlib.sha256(working_copy(source).tobytes()).digest()
        return self._latest.recall(key, lambda: self._detector.find(source, subject), REMEMBERED)


def _around(masks: list[Any], source: Image.Image) -> list[Box]:
    if any(mask is None for mask in masks):
        raise InputError("An instance with no mask needs a box. Pass boxes=.")
    return [Box.around(read_mask(mask, source.size, source.size)) for mask in masks]
