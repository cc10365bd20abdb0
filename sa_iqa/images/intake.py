"""The one way that a path, PIL image or array becomes 8-bit sRGB, as a viewer would show it."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias, TypeVar

from PIL import Image
from torch import Tensor

from sa_iqa.errors import InputError
from sa_iqa.images.arrays import Array, as_bytes
from sa_iqa.images.decoding import (
    PICTURES,
    SUFFIXES,
    FileBytes,
    decode,
    files_under,
    find_images,
    may_be_image,
    name_of,
    read_displayed,
)

__all__ = [
    "PICTURES",
    "SUFFIXES",
    "FileBytes",
    "ImageSource",
    "as_sequence",
    "decode",
    "files_under",
    "find_images",
    "may_be_image",
    "name_of",
    "read_ahead",
    "read_image",
]

ImageSource: TypeAlias = str | os.PathLike[str] | bytes | Image.Image | Array
T = TypeVar("T")
U = TypeVar("U")
_CHECKED_AT_ONCE = 16


def as_sequence(images: ImageSource | Iterable[ImageSource]) -> Sequence[ImageSource]:
    """Accept one image, a batch as one array, or any iterable of images."""
    if isinstance(images, Array) and images.ndim != 1:  # One axis is a column of paths.
        return _unbatched(images) if images.ndim == 4 else [images]
    if isinstance(images, Mapping):
        raise InputError(f"The images are a {type(images).__name__}. Of a pipeline's output, pass output.images.")
    if isinstance(images, str | os.PathLike | bytes | Image.Image):
        return [images]
    return list(images)


def _unbatched(images: Array) -> list[Array]:
    """Checking floats makes the host wait for their device, so a batch is checked and rounded in a few parts."""
    if isinstance(images, Tensor) and images.is_floating_point() and images.numel():
        with suppress(InputError):  # Each image is checked again as it is read, and then the bad one is named.
            return [image for part in images.split(_CHECKED_AT_ONCE) for image in as_bytes(part, batch=True).unbind()]
    return list(images)


def read_image(source: ImageSource) -> Image.Image:
    """Return an RGB image: upright, in sRGB, and with transparency laid over white."""
    if isinstance(source, Array):
        return Image.fromarray(as_bytes(source).permute(1, 2, 0).contiguous().cpu().numpy())
    if not isinstance(source, str | os.PathLike | bytes | Image.Image):
        raise InputError(f"An image is a path, a file's bytes, a PIL image or an array, not {type(source).__name__}.")
    return read_displayed(source)


def read_ahead(read: Callable[[T], U], items: Iterable[T], ahead: int = 16) -> Iterator[U]:
    """Map in order on a few threads, at most ``ahead`` items in front, so that memory stays flat."""
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        pending: deque[Future[U]] = deque()
        for item in items:
            pending.append(pool.submit(read, item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
