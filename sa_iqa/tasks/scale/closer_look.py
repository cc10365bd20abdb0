"""Looking again at an object that the detectors missed or doubt. They often box a small one rightly, and misname it."""

import logging
from collections.abc import Callable, Collection
from functools import cache, cached_property, partial

import numpy as np
import torch
from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import Box
from sa_iqa.images.detection import Detector, Found
from sa_iqa.models.backbones import load_backbone
from sa_iqa.models.backbones.dual_encoder import Siglip
from sa_iqa.portable import LoadsOnUse
from sa_iqa.settings.schema import BackboneSettings

SIGLIP2 = "google/siglip2-base-patch16-224"
_GUESSES = 4
"""So many of each detector's guesses are looked at."""
_CONTEXTS = (1.1, 1.8)
"""How many times its box the side of each crop is. A tight one suits a clear object, and a wide one a blurred one."""
_SHARPNESS = 112.0
"""SigLIP2's own scale from cosines to logits."""
_BEYOND_DOUBT = 0.97
# The chance among all names that the sought one needs. It is lower where something else speaks for the box.
_FOR_A_GUESS, _FOR_A_FIND, _FOR_THE_ONLY_FIND, _IF_RECOGNISED, _AT_ALL = 0.25, 0.15, 0.08, 0.03, 0.01
_SMALL, _LEAST_WINDOW, _WINDOW = 0.1, 0.15, 5
"""DETR looks again at a box under this share of the image's side, in a window of this share or this many boxes."""
_BOXED_BETTER, _RECOGNISED = 0.6, 0.85
"""DETR's scores in that window from which its new box is taken, and from which it speaks for the name."""
_IN_THE_CROP, _COVERED = 0.3, 0.7
"""The shares from which another thing shows in a box's crop, and takes up the box itself."""
_PLAIN, _CONTRAST = 12, 36
"""In levels of 255: how far a backdrop may stray from its colour, and how far an object must."""
log = logging.getLogger(__name__)


class CloserLook(LoadsOnUse):
    """Enlarges the detectors' best guesses, and has SigLIP2 name each. It is loaded when first needed."""

    def __init__(self, detector: Detector) -> None:
        self._detector, self.device = detector, detector.device

    @cached_property
    def _encoder(self) -> Siglip | None:
        try:
            encoder = load_backbone(BackboneSettings(name=SIGLIP2, dtype="float32"), self.device)
        except InputError as error:
            log.warning("An object that the detectors miss cannot be looked for again. %s", error)
            return None
        assert isinstance(encoder, Siglip)
        return encoder

    def find(self, image: Image.Image, name: str, others: Collection[str]) -> list[Box]:
        """Return the first guess that looks like ``name``, if any. It competes with ``others`` and COCO's names."""
        if not self._encoder:
            return []
        apart, recognised = dict[Box, float](), dict[Box, float]()
        chance_of = self._chances(image, name, others)
        # A part of an object looks as much like it as the whole does, so the detectors' order decides.
        for box in self._detector.guesses(image, name, _GUESSES):
            if (chance := chance_of(box)) < _AT_ALL:
                continue
            if chance < _FOR_A_GUESS and _stands_apart(image, box):
                apart[box] = chance
                continue
            again = self._enlarged(image, name, Found(box, False, 0))
            if chance >= _FOR_A_GUESS:
                return [again.box]
            if again.score >= _RECOGNISED and chance_of(again.box) >= _IF_RECOGNISED:
                recognised[again.box] = again.score
        likely = apart or recognised
        return [max(likely, key=likely.__getitem__)] if likely else []

    def confirm(self, image: Image.Image, name: str, others: Collection[str], found: list[Found]) -> list[Found]:
        """Box DETR's doubtful finds again if they are small, and drop those that look like something else."""
        if not (any(_is_doubtful(image, each) for each in found) and self._encoder):
            return found
        chance_of, chances = self._chances(image, name, others), dict[Found, float]()
        for each in found:
            if not _is_doubtful(image, each):
                chances[each] = 1
                continue
            again = self._enlarged(image, name, each)
            first, second = chance_of(each.box), chance_of(again.box)
            # The new box may save a thing from being missing, but adds no instance.
            recognised = _is_small(image, each.box) and again.score >= _RECOGNISED
            saved = second >= (_IF_RECOGNISED if recognised else _FOR_THE_ONLY_FIND)
            each = each._replace(box=again.box if saved else each.box, score=(each.score + again.score) / 2)
            chances[each] = max(first, _FOR_THE_ONLY_FIND * saved)
        found = sorted(chances, key=lambda each: (not each.certain, -each.score))
        confirmed = [each for each in found if chances[each] >= _FOR_A_FIND]
        return confirmed or [each for each in found if chances[each] >= _FOR_THE_ONLY_FIND][:1]

    def _enlarged(self, image: Image.Image, name: str, first: Found) -> Found:
        """Return what DETR makes of a small find in an enlarged window. Any other find comes back as it is."""
        if not (_is_small(image, first.box) and self._detector.knows(name)):
            return first
        context = max(_WINDOW, _LEAST_WINDOW * max(image.size) / max(first.box.width, first.box.height))
        for each in self._detector.find_within(image, name, _around(first.box, context)):
            areas = sorted(box.width * box.height for box in (first.box, each.box))
            if first.box.overlap(each.box) > _IN_THE_CROP and areas[0] > areas[1] / _WINDOW**2:
                return each if each.score >= _BOXED_BETTER else each._replace(box=first.box)
        return first._replace(score=0)

    def _chances(self, image: Image.Image, name: str, others: Collection[str]) -> Callable[[Box], float]:
        return cache(partial(self._chance, image, name=name, others=others, groups=self._detector.groups(image)))

    @torch.no_grad()
    def _chance(
        self, image: Image.Image, box: Box, name: str, others: Collection[str], groups: dict[str, list[Box]]
    ) -> float:
        assert self._encoder
        # A table's crop shows the pizza on it, which is no sign that it is a pizza.
        beside = [each for each, boxes in groups.items() if _beside(box, boxes)]
        rivals = [each for each in self._detector.rivals(name, others) if each not in beside]
        texts = [f"a photo of a {each}." for each in (name, *rivals)]
        named, seen = torch.stack(list(self._encoder.text(texts, self.device).values())), []
        for context in _CONTEXTS:
            features = self._encoder.encode(
                [self._encoder.prepare(image.crop(_around(box, context).within(image.size)))]
            )
            seen.append(self._encoder.embed_images(features, [None])[0].vectors[0, 0, 0].cpu())
            with torch.autocast("cpu", enabled=False):
                chance = float((_SHARPNESS * named @ torch.stack(seen).mean(0)).softmax(0)[0])
            if chance < _AT_ALL:
                break
        return chance


def _is_small(image: Image.Image, box: Box) -> bool:
    return max(box.width, box.height) <= _SMALL * max(image.size)


def _is_doubtful(image: Image.Image, find: Found) -> bool:
    """The crop of a find that takes up a third of the image is the whole scene, and no closer look."""
    large = 3 * find.box.width * find.box.height > image.width * image.height
    return find.score < _BEYOND_DOUBT and not (find.certain and large)


def _beside(box: Box, others: list[Box]) -> bool:
    """Whether one of them shows in a box's crop, and none is the thing in the box, or has it for a part."""

    def covers(other: Box) -> bool:
        return box.overlap(other) * min(1, other.width * other.height / (box.width * box.height)) > _COVERED

    return any(_around(box, _CONTEXTS[0]).overlap(other) > _IN_THE_CROP for other in others) and not any(
        map(covers, others)
    )


def _around(box: Box, context: float) -> Box:
    (x, y), half = box.centre, context * max(box.width, box.height) / 2
    return Box(x - half, y - half, x + half, y + half)


def _stands_apart(image: Image.Image, box: Box) -> bool:
    """Whether the box holds something, with plain backdrop all round it."""
    pixels = np.asarray(image.crop(box.grown(0.1, 4).within(image.size)).convert("RGB"), np.float32)
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    backdrop = np.median(rim, 0)
    strays, contrast = (np.abs(each - backdrop).max(-1) for each in (rim, pixels))
    return bool(np.percentile(strays, 95) <= _PLAIN and np.percentile(contrast, 95) >= _CONTRAST)
