"""Keywords that take one value for a whole batch, or one for each image."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from sa_iqa.errors import InputError
from sa_iqa.vision.intake import ImageSource, as_sequence

Images = ImageSource | Iterable[ImageSource]


def per_image(name: str, value: Any, count: int, is_single: Callable[[Any], bool]) -> list[Any]:
    if value is None or is_single(value):
        return [value] * count
    try:
        values = list(value)
    except TypeError:
        raise InputError(f"{name} cannot be {type(value).__name__}. Give one value, or one for each image.") from None
    if len(values) != count:
        raise InputError(f"There are {count} images and {len(values)} values of {name}. Give one, or one for each.")
    return values


def one_or_each(name: str, images: Images, count: int) -> list[ImageSource]:
    given = as_sequence(images)
    return list(given) * count if len(given) == 1 else per_image(name, given, count, lambda _: False)


def is_text(value: Any) -> bool:
    return isinstance(value, str)


def identity(image: ImageSource) -> object:
    """Equal for one path, or one object, given twice."""
    return image if isinstance(image, str | os.PathLike) else id(image)
