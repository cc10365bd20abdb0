"""Keywords that take one value for a whole batch, or one for each image."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sa_iqa.errors import InputError
from sa_iqa.images.intake import ImageSource, as_sequence

Images = ImageSource | Iterable[ImageSource]
Prompts = str | Sequence[str] | None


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


def prompt_list(prompts: Prompts, count: int) -> Sequence[str | None]:
    if prompts is None or isinstance(prompts, str):
        return [prompts] * count
    texts = list(prompts)
    if len(texts) != count:
        raise InputError(f"There are {count} images and {len(texts)} prompts. Give one prompt for each image.")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"prompts[{index}] is {type(text).__name__}, but must be text.")
    return texts


def is_text(value: Any) -> bool:
    return isinstance(value, str)


def identity(image: ImageSource) -> object:
    """Equal for one path, or one object, given twice."""
    return image if isinstance(image, str | os.PathLike | bytes) else id(image)
