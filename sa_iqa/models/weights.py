"""A dataclass of tensors as one safetensors file."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from typing_extensions import Self

from sa_iqa.errors import InputError, reason


class Weights:
    def save(self, path: Path) -> None:
        tensors = {name: own if own.dtype == torch.uint8 else own.float() for name, own in vars(self).items()}
        path.write_bytes(save({name: own.contiguous() for name, own in tensors.items()}))

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(**load_file(path))
        except (OSError, TypeError, SafetensorError) as error:
            what = cls.__name__.lower()
            raise InputError(f"The {what} {path} cannot be loaded: {reason(error)}. Restore it.") from None
