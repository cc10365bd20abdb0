"""Looking again at an object that the detectors missed or doubt. They often box a small one rightly, and misname it."""

import logging
from collections.abc import Collection
from functools import cached_property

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
_FOR_A_GUESS, _FOR_A_FIND, _FOR_THE_ONLY_FIND, _STANDING_APART, _FOR_A_SECOND_CROP = 0.25, 0.15, 0.08, 0.01, 0.01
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
        apart, groups = {}, self._detector.groups(image)
        # A part of an object looks as much like it as the whole does, so the detectors' order decides.
        for box in self._detector.guesses(image, name, _GUESSES):
            if (chance := self._chance(image, box, name, others, groups)) >= _FOR_A_GUESS:
                return [box]
            if chance >= _STANDING_APART and _stands_apart(image, box):
                apart[box] = chance
        return [max(apart, key=apart.__getitem__)] if apart else []

    def confirm(self, image: Image.Image, name: str, others: Collection[str], found: list[Found]) -> list[Found]:
        """Drop those of DETR's doubtful finds that look like something else."""
        doubtful = [each for each in found if each.score < _BEYOND_DOUBT and self._encoder]
        groups = self._detector.groups(image) if doubtful else {}
        chances = dict.fromkeys(found, 1.0)
        chances |= {each: self._chance(image, each.box, name, others, groups) for each in doubtful}
        confirmed = [each for each in found if chances[each] >= _FOR_A_FIND]
        return confirmed or [each for each in found if chances[each] >= _FOR_THE_ONLY_FIND][:1]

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
            if chance < _FOR_A_SECOND_CROP:
                break
        return chance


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
