"""Finding instances by name: DETR for the classes that it knows, and OWL-ViT or OWLv2 for any other."""

import logging
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any, NamedTuple

import torch
from PIL import Image
from torch import Tensor
from torchvision.ops import box_convert, box_iou, nms

from sa_iqa.errors import InputError, reason
from sa_iqa.images.batching import BatchedModel
from sa_iqa.images.boxes import Box, shrink
from sa_iqa.images.kernels import fold_batch_norms, use_fast_kernels
from sa_iqa.pretrained import loading_whole
from sa_iqa.sources import ModelSource

_OTHER_NAMES = {
    "aeroplane": "airplane",
    "plane": "airplane",
    "bike": "bicycle",
    "motorbike": "motorcycle",
    "doughnut": "donut",
    "fridge": "refrigerator",
    "phone": "cell phone",
    "smartphone": "cell phone",
    "computer mouse": "mouse",
    "mug": "cup",
    "sofa": "couch",
    "table": "dining table",
    "television": "tv",
    "man": "person",
    "woman": "person",
    "mobile phone": "cell phone",
    "cellphone": "cell phone",
    "computer keyboard": "keyboard",
    "remote control": "remote",
    "hair dryer": "hair drier",
}
NEVER_TRAINED = ("street sign", "hat", "shoe", "eye glasses", "plate", "mirror", "window", "desk", "door", "blender")
"""DETR's label list holds these, but COCO has no examples of them."""
_SAME_OBJECT, _SAME_BOX, _SAME_GUESS = 0.85, 0.3, 0.7
_FAINTEST, _BEYOND_DOUBT = 0.02, 0.95
_REMEMBERED_NAMES, _SIDE = 4096, 1333
_ENLARGED = {"shortest_edge": 448, "longest_edge": 896}
log = logging.getLogger(__name__)


class _Scores(NamedTuple):
    """The least score of a find."""

    expected: float
    """For the best one, where the object should be there."""
    possible: float
    certain: float
    share_of_best: float = 0
    """A certain find also reaches this share of the best one's score."""


_DETR = _Scores(0.25, 0.6, 0.9)
_OPEN = {"owlvit": _Scores(0.06, 0.06, 0.1, 0.6), "owlv2": _Scores(0.15, 0.15, 0.3)}


class CannotDetect(InputError):
    """The name cannot be looked for, which says nothing of whether the image shows it."""


class Found(NamedTuple):
    box: Box
    certain: bool
    score: float = 1.0


class Detector(BatchedModel):
    """Each model loads on first use, and makes one pass over an image for all names."""

    def __init__(self, closed: str, open_vocabulary: str, device: torch.device) -> None:
        self._closed_name, self._open_name, self.device = closed, open_vocabulary, device
        self._sources = {name: ModelSource(name) for name in (closed, open_vocabulary)}

    @cached_property
    def _closed(self) -> tuple[Any, Any]:
        from transformers import AutoImageProcessor, AutoModelForObjectDetection

        return self._load(self._closed_name, AutoImageProcessor, AutoModelForObjectDetection)

    @cached_property
    def _open(self) -> tuple[Any, Any]:
        from transformers import AutoModelForZeroShotObjectDetection, AutoProcessor

        processor, model = self._load(self._open_name, AutoProcessor, AutoModelForZeroShotObjectDetection)
        if model.config.model_type not in _OPEN:
            raise InputError(f"{self._open_name} is a {model.config.model_type} model. Name an OWL-ViT or OWLv2 one.")
        return processor, model

    @cached_property
    def _open_loads(self) -> bool:
        try:
            return bool(self._open)
        except InputError as error:
            log.warning("Only the names that %s knows can be found, and by it alone. %s", self._closed_name, error)
            return False

    @cached_property
    def _queries(self) -> dict[str, Tensor]:
        return {}

    def _load(self, name: str, processor_class: Any, model_class: Any) -> tuple[Any, Any]:
        folder = self._sources[name].locate()
        try:
            with loading_whole():
                model = model_class.from_pretrained(
                    folder, dtype=torch.float32, use_safetensors=True, trust_remote_code=False
                )
            processor = processor_class.from_pretrained(folder, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{name} cannot be used as a detector: {reason(error)}.") from None
        use_fast_kernels(model)
        fold_batch_norms(model)
        return processor, model.requires_grad_(False).eval().to(self.device, memory_format=torch.channels_last)

    def _label(self, name: str) -> int | None:
        labels = {label.lower(): int(index) for index, label in self._closed[1].config.id2label.items()}
        return None if name in ("n/a", *NEVER_TRAINED) else labels.get(name, labels.get(_OTHER_NAMES.get(name, name)))

    def knows(self, name: str) -> bool:
        """Whether a name in lower case can be found without the open-vocabulary detector."""
        return self._label(name) is not None

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The names that it :meth:`knows`."""
        return tuple(filter(self.knows, [*map(str.lower, self._closed[1].config.id2label.values()), *_OTHER_NAMES]))

    def can_find(self, name: str) -> bool:
        """Whether a name in lower case can be looked for at all."""
        return self.knows(name) or self._open_loads

    @torch.no_grad()
    def find(self, image: Image.Image, name: str, expected: bool = False) -> list[Found]:
        """Return the instances of ``name``, most certain first, in the image's pixels.

        For an object that is ``expected`` to be there, a fainter best find counts, and the open-vocabulary detector
        weighs in where DETR is in doubt.
        """
        name = name.strip().lower()
        label = self._label(name)
        with torch.autocast(self.device.type, enabled=False):
            scores, boxes = self._find_open(image, name) if label is None else self._find_closed(image, label)
            least = _OPEN[self._open[1].config.model_type] if label is None else _DETR
            scores, boxes = _not_faint(scores, boxes)
            merged = _merge(scores, boxes)
            if (
                expected
                and label is not None
                and any(score < _BEYOND_DOUBT for score, _ in merged)
                and self._open_loads
            ):
                merged = _merge(self._second_opinion(image, name, scores, boxes), boxes)
        found: list[Found] = []
        for score, box in merged:
            box = box.within(image.size)
            enough = least.expected if expected and not found else least.possible
            if score >= enough and min(box.width, box.height) >= 2:
                found.append(Found(box, score >= max(least.certain, least.share_of_best * merged[0][0]), score))
        return found

    @torch.no_grad()
    def groups(self, image: Image.Image) -> dict[str, list[Box]]:
        """Return the boxes of each class that DETR finds, whether or not it names them rightly."""
        scores, boxes = self._output("closed", partial(_classify, *self._closed), image)
        merged = (_merge(own[own > _DETR.possible], boxes[own > _DETR.possible]) for own in scores[:, :-1].T)
        names = self._closed[1].config.id2label
        return {names[label].lower(): [box for _, box in group] for label, group in enumerate(merged) if group}

    @torch.no_grad()
    def guesses(self, image: Image.Image, name: str, count: int) -> list[Box]:
        """Return up to ``count`` places from each model that can look for a name in lower case, however faint."""
        label, boxes = self._label(name), list[Box]()
        with torch.autocast(self.device.type, enabled=False):
            found = [self._find_open(image, name)] if self._open_loads else []
            found += [] if label is None else [self._find_closed(image, label)]
        for scores, corners in found:
            boxes += [Box(*box).within(image.size) for box in corners[nms(corners, scores, _SAME_BOX)[:count]].tolist()]
        boxes = [box for box in boxes if min(box.width, box.height) >= 2]
        order = -torch.arange(float(len(boxes)))
        return [boxes[index] for index in nms(torch.tensor(boxes).float().view(-1, 4), order, _SAME_GUESS).tolist()]

    @torch.no_grad()
    def find_within(self, image: Image.Image, name: str, window: Box) -> list[Found]:
        """Return all that DETR takes for a name that it :meth:`knows` in an enlarged window, best first."""
        window = Box(*map(round, window.within(image.size)))
        with torch.autocast(self.device.type, enabled=False):
            ((scores, boxes),) = _classify(*self._closed, [image.crop(window)], size=_ENLARGED)
        scores, boxes = scores[:, self._label(name)], boxes + torch.tensor(window[:2] * 2)
        merged = ((score, box.within(image.size)) for score, box in _merge(*_not_faint(scores, boxes)))
        return [Found(box, False, score) for score, box in merged if min(box.width, box.height) >= 2]

    def rivals(self, name: str, others: Iterable[str]) -> list[str]:
        """DETR's classes and the ``others``, without those that ``name`` is, or is a kind of."""
        classes = [label.lower() for label in self._closed[1].config.id2label.values()]
        own = {self._label(name), self._label(name.split()[-1])} - {None}
        names = dict.fromkeys([*filter(self.knows, classes), *(each for each in others if not self.knows(each))])
        return [each for each in names if each != name and self._label(each) not in own]

    def _second_opinion(self, image: Image.Image, name: str, scores: Tensor, boxes: Tensor) -> Tensor:
        """Multiply the odds of each box by how well the open-vocabulary detector likes the same box."""
        other_scores, other_boxes = self._find_open(image, name)
        support = (other_scores * box_iou(boxes, other_boxes).square()).amax(1)
        weight = 0.4 + 1.2 * support / _OPEN[self._open[1].config.model_type].possible
        return scores * weight / (scores * weight + 1 - scores)

    def _find_closed(self, image: Image.Image, label: int) -> tuple[Tensor, Tensor]:
        scores, boxes = self._output("closed", partial(_classify, *self._closed), image)
        return scores[:, label], boxes

    def _find_open(self, image: Image.Image, name: str) -> tuple[Tensor, Tensor]:
        try:
            processor, model = self._open
        except InputError as error:
            raise CannotDetect(f"Finding {name!r} needs the open-vocabulary detector, or else boxes. {error}") from None
        patches, boxes = self._output("open", partial(_embed_patches, processor, model), image)
        return model.class_predictor(patches, self._query(name))[0][0, :, 0].sigmoid().cpu(), boxes

    def _query(self, name: str) -> Tensor:
        if name not in self._queries:
            if len(self._queries) >= _REMEMBERED_NAMES:
                self._queries.clear()
            processor, model = self._open
            text = processor.tokenizer(
                [f"a photo of a {name}"],
                padding="max_length",
                truncation=True,
                max_length=model.config.text_config.max_position_embeddings,
                split_special_tokens=True,
                return_tensors="pt",
            )
            tower = getattr(model, model.config.model_type)
            self._queries[name] = tower.text_projection(tower.text_model(**text.to(self.device)).pooler_output)[None]
        return self._queries[name]


def _not_faint(scores: Tensor, boxes: Tensor) -> tuple[Tensor, Tensor]:
    return scores[scores > _FAINTEST], boxes[scores > _FAINTEST]


def _classify(processor: Any, model: Any, images: list[Image.Image], **sizing: Any) -> list[tuple[Tensor, Tensor]]:
    """Return each image's ``(boxes, classes)`` chances, and its boxes."""
    inputs = processor([shrink(image, _SIDE) for image in images], return_tensors="pt", **sizing)
    output = model(**inputs.to(model.device))
    return list(zip(output.logits.softmax(-1).cpu(), _corners(output.pred_boxes, images[0].size), strict=True))


def _embed_patches(processor: Any, model: Any, images: list[Image.Image]) -> list[tuple[Tensor, Tensor]]:
    """Return each image's ``(1, patches, width)`` embeddings, and a box for each patch."""
    pixels = processor.image_processor([shrink(image, _SIDE) for image in images], return_tensors="pt")["pixel_values"]
    grid = model.image_embedder(pixels.to(model.device))[0]
    # OWL-ViT's processor stretches the image to a square. OWLv2's pads it, at the right and the bottom.
    size = (max(images[0].size),) * 2 if model.config.model_type == "owlv2" else images[0].size
    patches = grid.flatten(1, 2)
    return list(zip(patches.split(1), _corners(model.box_predictor(patches, grid), size), strict=True))


def _corners(boxes: Tensor, size: tuple[int, ...]) -> Tensor:
    """From ``(..., 4)`` centres and sides as shares of ``size``, to corners in pixels."""
    return box_convert(boxes.cpu() * torch.tensor(size * 2), "cxcywh", "xyxy")


def _merge(scores: Tensor, boxes: Tensor) -> list[tuple[float, Box]]:
    """Make one find of the guesses at each object, best first. Their weighted mean fits better than the best one."""
    sides = boxes[:, 2:] - boxes[:, :2]
    common = torch.minimum(boxes[:, None, 2:], boxes[:, 2:]) - torch.maximum(boxes[:, None, :2], boxes[:, :2])
    same = common.clamp(min=0).prod(-1) >= _SAME_OBJECT * torch.minimum(sides.prod(-1)[:, None], sides.prod(-1))
    alike, free, merged = box_iou(boxes, boxes) > _SAME_BOX, (sides > 0).all(-1), []
    for best in scores.argsort(descending=True, stable=True).tolist():
        if free[best]:
            weights = scores.double() * (free & same[best] & alike[best])
            merged.append((float(scores[best]), Box(*((weights[:, None] * boxes).sum(0) / weights.sum()).tolist())))
            free &= ~same[best]
    return merged
