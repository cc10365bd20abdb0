"""A dataclass of tensors as one safetensors file."""

from pathlib import Path
from typing import Self

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from sa_iqa.errors import InputError, reason


class Weights:
    def save(self, path: Path) -> None:
        path.write_bytes(save({name: value.float().contiguous() for name, value in vars(self).items()}))

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(**load_file(path))
        except (OSError, TypeError, SafetensorError) as error:
            what = cls.__name__.lower()
            raise InputError(f"The {what} {path} cannot be loaded: {reason(error)}. Restore it.") from None
