"""``kind: function``: a user's own callable, whose numbers are mapped onto 0 to 1."""

import importlib
import inspect
import math
import re
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

from PIL import Image
from pydantic import AfterValidator

from sa_iqa.errors import InputError, reason
from sa_iqa.files import digest
from sa_iqa.rewards.base import Result
from sa_iqa.rewards.described import DescribedReward
from sa_iqa.rewards.description import COLUMNS, Description, DimensionName, Options
from sa_iqa.rewards.faults import Unavailable
from sa_iqa.rewards.sample import Sample
from sa_iqa.settings import require
from sa_iqa.tasks import DEFAULT_TASK

_IMPORTING = threading.RLock()


def _two_ends(ends: list[float]) -> list[float]:
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ValueError("should be two different numbers, the worst and then the best, such as [0, 100]")
    return ends


Range = Annotated[list[float], AfterValidator(_two_ends)]


class Function(Description):
    function: Any
    range: Range = [0, 1]
    clip: bool = False
    name: DimensionName | None = None
    task: str = DEFAULT_TASK


class ValueReward(DescribedReward):
    """It has one dimension, which comes from a number on another scale. A table shows that number as ``value``."""

    def __init__(self, task: str, name: str, options: Options) -> None:
        super().__init__(task, options.pick({name: 1}), options)
        self._name = name

    @property
    def columns(self) -> dict[str, type]:
        return {self._name: float, "value": float}

    def _result_of(self, value: float, reward: float) -> Result | InputError:
        if not math.isfinite(value):
            return InputError(f"{self._name} gave {value} for this image. It must give a finite number for each.")
        result = self._result({self._name: reward})
        return replace(result, row=result.row | {"value": value})


class _Imported:
    """A function by its name. A copy imports it again, since pickle would not know the folders."""

    def __init__(self, name: str, folders: Sequence[str]) -> None:
        self._name, self._folders = name, folders

    def __reduce__(self) -> tuple[Any, ...]:
        return _Imported, (self._name, self._folders)

    @cached_property
    def function(self) -> Any:
        with _IMPORTING:
            sys.path[:0] = self._folders
            importlib.invalidate_caches()
            try:
                return resolve_name(self._name)
            except (ImportError, AttributeError, SyntaxError) as error:
                raise InputError(
                    f"function {self._name} cannot be imported ({reason(error)}). Check the name, and put its file "
                    f"in {' or '.join(self._folders)}."
                ) from error
            finally:
                for folder in self._folders:
                    sys.path.remove(folder)


class FunctionReward(ValueReward):
    keeps_metadata = True

    def __init__(self, values: Mapping[str, Any], options: Options) -> None:
        self._settings = settings = Function.of(values)
        if isinstance(given := settings.function, str) and re.fullmatch(r"(?!\d)[\w.]+:(?!\d)[\w.]+", given):
            settings.function = _Imported(given, list(dict.fromkeys(map(str, (options.folder, Path.cwd())))))
        function = self._function
        require(callable(function), f"function is {given!r}. Name a callable, as in my_rewards:sharpness.")
        try:
            with suppress(ValueError):  # Some callables have no signature.
                inspect.signature(function).bind("images", "prompts", "metadata")
        except TypeError:
            raise InputError(f"function {given} must take (images, prompts, metadata). Add them.") from None
        own_name = given.rpartition(":")[2] if isinstance(given, str) else getattr(function, "__name__", "")
        is_free = own_name[:1].isalpha() and own_name.lower() not in COLUMNS
        name = settings.name or (own_name if is_free else "function")
        super().__init__(settings.task, name, options)
        self.description = settings.model_dump(exclude={"function"}) | {
            "function": given if isinstance(given, str) else name,
            "sha256": _source_digest(function),
        }

    @property
    def _function(self) -> Any:
        given = self._settings.function
        return given.function if isinstance(given, _Imported) else given

    def _prepare(self, sample: Sample, memo: dict[Any, Any]) -> tuple[Image.Image, str | None, dict[str, Any]]:
        _, prompt, metadata = sample.apart()
        given = {name for name, value in sample if name != "image" and value is not None}
        metadata |= {name: sample.read(name) for name in given.intersection(sample.image_fields())}
        metadata |= {name: sample.read_each(name) for name in given.intersection(sample.image_list_fields())}
        return sample.read(), prompt, metadata

    def _judge(self, batch: list[Any]) -> list[Result | InputError]:
        with self._lock:  # A user's function need not be safe in threads.
            returned = self._function(*map(list, zip(*batch, strict=True)))
        try:
            values = [] if isinstance(returned, str | Mapping) else list(map(float, returned))
        except (TypeError, ValueError):
            values = []
        if len(values) != len(batch):
            raise Unavailable(
                f"{self._name} was given {len(batch)} images, and returned {repr(returned)[:80]}. "
                "Return a list with one number for each image."
            )
        return list(map(self._mapped, values))

    def _mapped(self, value: float) -> Result | InputError:
        worst, best = self._settings.range
        share = (value - worst) / (best - worst)
        # float32 rounding can take a value at the range's end just past it.
        if math.isfinite(value) and not (self._settings.clip or -1e-6 <= share <= 1 + 1e-6):
            return InputError(
                f"{self._name} gave {value:g}, outside its range of {worst:g} to {best:g}. "
                "Widen range, or set clip: true."
            )
        return self._result_of(value, min(1.0, max(0.0, share)))


def _source_digest(function: Callable[..., Any]) -> str | None:
    """So that a stopped run does not resume with a function that has been edited."""
    file = getattr(inspect.getmodule(function), "__file__", None)
    return digest(Path(file)) if file and Path(file).is_file() else None
