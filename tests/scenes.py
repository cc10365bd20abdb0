"""A drawn row of cups, and edits of it that owe nothing to the package's own."""

import json

import numpy as np
from PIL import Image

from sa_iqa.synthetic.drawn import draw_backdrop, draw_object
from sa_iqa.synthetic.rows import paste
from sa_iqa.vision.boxes import Box


class Row:
    def __init__(self, count=4, scale=1):
        self.source = draw_backdrop((1,), (480 * scale, 320 * scale))
        cup = draw_object("cup", (3,)).resize((80 * scale, 70 * scale))
        self.masks = [paste(self.source, cup, (scale * (70 + 110 * i), scale * 170)) for i in range(count)]
        self.boxes = [list(Box.around(mask)) for mask in self.masks]
        self.known = {"source": self.source, "boxes": self.boxes, "masks": self.masks}

    def painted(self, *parts, colour=(230, 20, 200)):
        """Each part is an instance's index, or a mask."""
        pixels = np.array(self.source)
        for part in parts:
            mask = self.masks[part] if isinstance(part, int) else part
            pixels[mask] = 0.2 * pixels[mask] + 0.8 * np.array(colour)
        return Image.fromarray(pixels)


def write_coco(folder, count=6):
    """Photographs with a row of three cups or bottles each, and one with two that overlap."""
    (folder / "images").mkdir(parents=True)
    images, annotations = [], []
    for index in range(count):
        image, name = draw_backdrop((index,), (320, 224)), ("cup", "bottle")[index % 2]
        for left in (40, 50) if index == 0 else (30, 130, 230):
            image.paste(draw_object("book", (index,)).resize((50, 80)), (left, 70))
            outline = [left, 70, left + 50, 70, left + 50, 150, left, 150]
            entry = {"image_id": index, "category_id": name, "bbox": [left, 70, 50, 80], "segmentation": [outline]}
            annotations.append(entry)
        image.save(folder / "images" / f"{index}.jpg")
        images.append({"id": index, "file_name": f"{index}.jpg", "width": 320, "height": 224, "license": 1})
    values = {
        "images": images,
        "annotations": annotations,
        "categories": [{"id": name, "name": name} for name in ("cup", "bottle")],
        "licenses": [{"id": 1, "name": "Attribution License"}],
    }
    (folder / "instances.json").write_text(json.dumps(values))
    return folder
