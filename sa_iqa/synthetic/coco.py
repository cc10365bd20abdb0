"""A COCO-format folder: ``instances.json`` beside ``images/``."""

import hashlib
import json
import logging
import warnings
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pycocotools import mask as coco_masks

from sa_iqa.errors import InputError, first_few, reason
from sa_iqa.files import digest
from sa_iqa.images.boxes import Box, Size
from sa_iqa.images.intake import FileBytes, read_image
from sa_iqa.synthetic.cutouts import Assets, Backdrop, Cutout
from sa_iqa.tables.text import read_text

log = logging.getLogger(__name__)

PERSON = "person"
_FEWEST_PIXELS, _LEAST_FILL = 900, 0.3


@dataclass(frozen=True)
class Annotation:
    name: str
    box: Box
    area: float
    crowd: bool
    segmentation: Any
    place: str


@dataclass(frozen=True)
class Photograph:
    origin: str
    """Its file's name, since a new export may renumber the ids."""
    path: Path
    size: Size
    credit: str
    annotations: list[Annotation]

    @cached_property
    def digest(self) -> str:
        return digest(self.path)

    def load(self) -> Image.Image:
        content = FileBytes.read(self.path)
        if hashlib.sha256(content).hexdigest() != self.digest:
            raise InputError(f"{self.path} changed while it was in use. Run the command again.")
        image = read_image(content)
        if image.size != self.size:
            raise InputError(
                f"{self.path} is displayed at {image.width} x {image.height}, but its masks were made for "
                f"{self.size[0]} x {self.size[1]}. Use the image that was annotated."
            )
        return image

    def mask(self, annotation: Annotation) -> np.ndarray:
        shape, (width, height) = annotation.segmentation, self.size
        try:
            if isinstance(shape, list):
                shape = coco_masks.merge(coco_masks.frPyObjects(shape, height, width))
            elif isinstance(shape["counts"], list):
                shape = coco_masks.frPyObjects(shape, height, width)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", DeprecationWarning)
                mask = np.ascontiguousarray(coco_masks.decode(shape), bool)
        except Exception as error:  # pycocotools raises the bare class.
            raise InputError(f"{annotation.place} is neither polygons nor RLE ({reason(error)}). Correct it.") from None
        if mask.shape != (height, width) or not mask.any():
            raise InputError(f"{annotation.place} has a mask that is empty or of another size. Correct or remove it.")
        return mask

    def cut(self, annotation: Annotation) -> Image.Image:
        image, mask = self.load(), self.mask(annotation)
        image.putalpha(Image.fromarray(mask))
        return image.crop(Box.around(mask))


def read_coco(root: Path) -> list[Photograph]:
    file = root / "instances.json"
    annotations, place = defaultdict(list), str(file)
    try:
        values = json.loads(read_text(file))
        names = {category["id"]: str(category["name"]).strip().lower() for category in values["categories"]}
        licences = {licence["id"]: licence["name"] for licence in values.get("licenses", [])}
        for number, entry in enumerate(values["annotations"], 1):
            place = f"{file}, annotation {number}"
            x, y, width, height = entry["bbox"]
            box, crowd = Box(x, y, x + width, y + height), bool(entry.get("iscrowd"))
            area = entry.get("area", width * height)
            annotation = Annotation(names[entry["category_id"]], box, area, crowd, entry["segmentation"], place)
            annotations[entry["image_id"]].append(annotation)
        photographs = []
        for number, entry in enumerate(values["images"], 1):
            place = f"{file}, image {number}"
            name = entry["file_name"].replace("\\", "/")
            credit = ", ".join(filter(None, [entry.get("flickr_url", name), licences.get(entry.get("license"))]))
            size = int(entry["width"]), int(entry["height"])
            photographs.append(Photograph(name, root / "images" / name, size, credit, annotations.pop(entry["id"], [])))
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else reason(error)
        raise InputError(f"{place} is not in COCO's format: {cause}. Export it as COCO instances.") from None
    if missing := [photograph.path.name for photograph in photographs if not photograph.path.is_file()]:
        raise InputError(f"{root / 'images'} lacks {len(missing)} of the images in {file.name}: {first_few(missing)}.")
    if unlisted := list(map(repr, annotations)):
        log.warning("%s annotates images that it does not list, which are left out: %s.", file, first_few(unlisted))
    return photographs


def coco_assets(photographs: list[Photograph], people: bool = False) -> Assets:
    """Every photograph is a backdrop. Its objects are cut out if they are whole, solid and large enough."""
    assets = Assets()
    for photograph in photographs:
        holds = frozenset(annotation.name for annotation in photograph.annotations)
        assets.backdrops.append(Backdrop(photograph.origin, photograph.credit, photograph.load, holds))
        for each in photograph.annotations:
            in_pieces = isinstance(each.segmentation, list) and len(each.segmentation) != 1
            clipped = each.box.grown(0, 1).within(photograph.size) != each.box.grown(0, 1)
            solid = each.area >= max(_FEWEST_PIXELS, _LEAST_FILL * each.box.width * each.box.height)
            if solid and not (each.crowd or in_pieces or clipped or (each.name == PERSON and not people)):
                assets.cutouts.append(
                    Cutout(each.name, photograph.origin, photograph.credit, partial(photograph.cut, each))
                )
    return assets
