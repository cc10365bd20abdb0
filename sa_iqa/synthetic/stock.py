"""What synthetic scenes are put together from: cut-out objects and backdrops."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from PIL import Image


@dataclass(frozen=True)
class Cutout:
    name: str
    origin: str
    """The photograph that it came from. All that shares an origin stays in one split."""
    credit: str
    load: Callable[[], Image.Image]
    """RGBA, cropped to the object."""


@dataclass(frozen=True)
class Backdrop:
    origin: str
    credit: str
    load: Callable[[], Image.Image]
    holds: frozenset[str] = frozenset()
    """The names of the objects that it already shows."""


@dataclass
class Stock:
    cutouts: list[Cutout] = field(default_factory=list)
    backdrops: list[Backdrop] = field(default_factory=list)

    def of(self, splits: Mapping[str, str], split: str) -> "Stock":
        return Stock(
            [cutout for cutout in self.cutouts if splits[cutout.origin] == split],
            [backdrop for backdrop in self.backdrops if splits[backdrop.origin] == split],
        )


def split_origins(origins: Iterable[str], val_fraction: float, test_fraction: float, seed: int) -> dict[str, str]:
    """Give each origin its split, in a seeded way that ignores their order."""
    order = sorted(set(origins), key=lambda origin: hashlib.sha256(f"{seed} {origin}".encode()).digest())
    test = max(1, round(test_fraction * len(order)))
    val = test + max(1, round(val_fraction * (len(order) - test)))
    return {origin: "test" if i < test else "val" if i < val else "train" for i, origin in enumerate(order)}
