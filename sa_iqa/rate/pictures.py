"""Images as the page gets them: the pixels that a model would see, in a format that every browser shows."""

import io
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.images.decoding import read_displayed

Size = Literal["small", "screen", "full"]
_SIDES = {"small": 480, "screen": 2560}


class Picture(NamedTuple):
    content: bytes
    media_type: str
    size: tuple[int, int]
    """Of the whole image, upright."""


def render(path: str, size: Size) -> Picture:
    """Only ``full`` is lossless. The others are JPEG, which is many times as quick to write, with all of its colour."""
    if Path(path).is_fifo():  # Reading one would wait for ever.
        raise InputError(f"{path} is a pipe, not an image.")
    image, content = read_displayed(path), io.BytesIO()
    whole = image.size
    if size == "full":
        image.save(content, "PNG", compress_level=1)
    else:
        image.thumbnail((_SIDES[size], _SIDES[size]), Image.Resampling.BICUBIC, reducing_gap=1.5)
        image.save(content, "JPEG", quality=97, subsampling=0)
    return Picture(content.getvalue(), "image/png" if size == "full" else "image/jpeg", whole)
