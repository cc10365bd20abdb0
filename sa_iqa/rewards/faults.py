"""Which faults belong to one sample, and which end a whole stream."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sa_iqa.errors import InputError

T = TypeVar("T")


class Unavailable(InputError):
    """No other sample would fare better, so it ends a stream."""


def apart(judge: Callable[[list[Any]], Sequence[T]], batch: list[Any]) -> Sequence[T | InputError]:
    """Judge a batch. If it fails as a whole, judge each sample alone, so that only the bad ones get an error."""
    try:
        return judge(batch) if batch else []
    except Unavailable:
        raise
    except InputError as error:
        if len(batch) == 1:
            return [error]
    return [result for each in batch for result in apart(judge, [each])]


def of_image(error: InputError, index: int, count: int) -> InputError:
    return InputError(f"Image {index}: {error}") if count > 1 else error
