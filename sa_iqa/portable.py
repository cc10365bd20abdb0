"""What lets a reward be moved to another device, copied and pickled."""

import inspect
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import torch
from torch import nn

Key = TypeVar("Key")
Value = TypeVar("Value")

_HOOKS_ARE_SET = "_output_capturing_hooks_installed"


class Lock:
    """A re-entrant lock, whose copy is a new one that nobody holds."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def __reduce__(self) -> tuple[Any, ...]:
        return Lock, ()


class InputCache(OrderedDict[Key, Value]):
    """Holds inputs, or what was computed from them. Its copy is empty, so that no pickle carries them away."""

    def __reduce__(self) -> tuple[Any, ...]:
        return InputCache, ()

    def recall(self, key: Key, make: Callable[[], Value], most: int) -> Value:
        """Return a key's value, which is made if need be. Only the ``most`` that were last asked for are kept."""
        if key not in self:
            self[key] = make()
        self.move_to_end(key)
        if len(self) > most:
            self.popitem(last=False)
        return self[key]


class LoadsOnUse:
    """Loads its models onto ``device`` in cached properties. After a move, and in a copy, they load again."""

    device: torch.device

    def to(self, device: torch.device) -> None:
        if device != self.device:
            self.__dict__ = self.__getstate__() | {"device": device}

    def __getstate__(self) -> dict[str, Any]:
        loaded = {name for name, member in inspect.getmembers(type(self)) if isinstance(member, cached_property)}
        return {name: value for name, value in vars(self).copy().items() if name not in loaded}


class _StaysBehind:
    """Stands for a hook or a flag. Its copy does nothing, and is false."""

    def __init__(self, value: Any = None) -> None:
        self._value = value

    def __call__(self, *arguments: Any) -> Any:
        return self._value(*arguments) if self else None

    def __bool__(self) -> bool:
        return bool(self._value)

    def __reduce__(self) -> tuple[Any, ...]:
        return _StaysBehind, ()


def leave_hooks_behind(model: nn.Module) -> None:
    """transformers collects hidden states by hooks that cannot be pickled. Have a copy set its own on first use.

    The model itself keeps working throughout, so other threads may go on scoring.
    """
    for module in model.modules():
        for key, hook in module._forward_hooks.items():
            if getattr(hook, "__name__", "") == "output_capturing_hook":
                module._forward_hooks[key] = _StaysBehind(hook)
        if vars(module).get(_HOOKS_ARE_SET) is True:
            setattr(module, _HOOKS_ARE_SET, _StaysBehind(True))
