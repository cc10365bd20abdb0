"""Keywords that take one value for a whole batch, or one for each image."""

from collections.abc import Callable
from typing import Any

from sa_iqa.errors import InputError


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
