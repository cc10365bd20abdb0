"""Pairs of objects in real photographs, and versions in which one is resized where it stands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from sa_iqa.images.boxes import Box, fit
from sa_iqa.synthetic.coco import Annotation, Photograph
from sa_iqa.synthetic.cutouts import paste
from sa_iqa.tasks.scale.composites import Composite, with_detail

FOOD = {"apple", "banana", "broccoli", "cake", "carrot", "donut", "hot dog", "orange", "pizza", "sandwich"}
"""Left out, since COCO gives a slice the name of the whole."""
_FEWEST_PIXELS, _MOST_OBJECTS, _MOST_OF_A_KIND = 900, 7, 2
_IN_FRAME, _UNCOVERED = 0.85, 0.7
"""The least that must be left to see of the target, and of the anchor."""
_PLACES, _FILLED_AT = 6, 320


def pairs_in(photograph: Photograph, lengths_cm: Mapping[str, float]) -> list[tuple[Annotation, Annotation]]:
    """Pair the largest few objects, so that one crowded photograph does not outweigh many others."""
    known = [each for each in photograph.annotations if each.name in lengths_cm and each.name not in FOOD]
    counts, ranked = Counter[str](), list[tuple[int, int, Annotation]]()
    for each in sorted(known, key=lambda each: -each.area):
        if not each.crowd and each.area >= _FEWEST_PIXELS and counts[each.name] < _MOST_OF_A_KIND:
            ranked.append((counts[each.name], len(ranked), each))
            counts[each.name] += 1
    chosen = [each for *_, each in sorted(ranked)[:_MOST_OBJECTS]]
    return [(anchor, target) for anchor, target in combinations(chosen, 2) if anchor.name != target.name]


def resized(scene: Composite, factors: Sequence[float], rng: Generator) -> list[Composite]:
    """Return the scene with its target at each factor, or nothing if there is no room for that.

    Only the size may tell the versions apart. So each is cut out, even at a factor of 1, stands on one spot beside
    the filled hole, and has the detail of the most enlarged.
    """
    (anchor, target), size = scene.masks, scene.image.size
    if (box := Box.around(target)).grown(0, 1).within(size) != box.grown(0, 1):
        return []
    cutout = scene.image.copy()
    cutout.putalpha(Image.fromarray(target))
    pieces = [with_detail(cutout.crop(box), factor, 1 / max(1, *factors)) for factor in factors]
    ground = _without(scene.image, target, anchor & ~target)
    for shift in rng.uniform(0.3, 0.8, _PLACES) * rng.choice([-1, 1], _PLACES) * box.width:
        versions = []
        for piece in pieces:
            image = ground.copy()
            shown = paste(image, piece, (box.centre[0] + shift, box.bottom - piece.height / 2))
            whole = (np.asarray(piece.getchannel("A")) > 127).sum()
            if shown.sum() > _IN_FRAME * whole and (anchor & ~shown).sum() > _UNCOVERED * anchor.sum():
                versions.append(Composite(image, (anchor & ~shown, shown)))
        if len(versions) == len(pieces):
            return versions
    return []


def _without(image: Image.Image, mask: np.ndarray, kept: np.ndarray) -> Image.Image:
    hole, small = cv2.dilate(mask.astype(np.uint8), np.ones((7, 7), np.uint8)), fit(image.size, _FILLED_AT)
    filled = cv2.inpaint(np.asarray(image.resize(small)), cv2.resize(hole, small), 3, cv2.INPAINT_TELEA)
    return Image.composite(Image.fromarray(filled).resize(image.size), image, Image.fromarray((hole > 0) & ~kept))
