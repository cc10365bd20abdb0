"""Cut-outs of one kind, set in one or two rows."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageOps

from sa_iqa.synthetic.stock import Backdrop, Cutout

_SIZE = (640, 448)


def set_in_rows(
    cutouts: Sequence[Cutout], backdrop: Backdrop, rng: Generator
) -> tuple[Image.Image, list[np.ndarray], int]:
    """Return the picture, each instance's mask, and the number of rows."""
    canvas, masks = ImageOps.fit(backdrop.load(), _SIZE), []
    pictures = [cutout.load() for cutout in cutouts]
    rows = 2 if rng.random() < 0.2 else 1
    count = int(rng.integers(2, 6) if rows == 2 else rng.integers(3, 7))
    slot = 0.94 * canvas.width / count
    for middle in (0.27, 0.73) if rows == 2 else (rng.uniform(0.35, 0.65),):
        for index in range(count):
            piece = pictures[rng.integers(len(pictures))]
            piece = ImageOps.mirror(piece) if rng.random() < 0.5 else piece
            scale = rng.uniform(0.78, 0.95) * min(slot / piece.width, canvas.height * 0.6 / rows / piece.height)
            piece = piece.resize((max(4, round(scale * piece.width)), max(4, round(scale * piece.height))))
            centre = (
                0.03 * canvas.width + slot * (index + 0.5),
                canvas.height * middle + rng.uniform(-0.1, 0.1) * piece.height,
            )
            masks.append(paste(canvas, piece, centre))
    return canvas, masks, rows


def paste(canvas: Image.Image, piece: Image.Image, centre: tuple[float, float]) -> np.ndarray:
    """Lay a cut-out on the canvas, and return its mask."""
    corner, mask = (
        (round(centre[0] - piece.width / 2), round(centre[1] - piece.height / 2)),
        Image.new("L", canvas.size),
    )
    canvas.paste(piece, corner, piece)
    mask.paste(piece.getchannel("A"), corner)
    return np.asarray(mask) > 127
