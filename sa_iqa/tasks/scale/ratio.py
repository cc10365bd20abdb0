"""A ratio of lengths that knows its direction, and GenScale's five levels of error."""

import math
from dataclasses import dataclass

import numpy as np

PLAUSIBLE = 3
BOUNDS = (0.4, 0.8, 1.2, 1.6)
"""The target's size, as a multiple of its true one, at which each level ends."""
LEVEL_WORDS = ("tiny", "small", "right", "large", "huge")


@dataclass(frozen=True)
class Ratio:
    anchor: str
    """The object that is taken to be right."""
    target: str
    value: float
    """The target's length over the anchor's."""

    @staticmethod
    def a_to_b(a: str, b: str, value: float) -> "Ratio":
        """Read GenScale's convention, ``length(a) / length(b)``."""
        return Ratio(anchor=b, target=a, value=value)

    def swapped(self) -> "Ratio":
        return Ratio(self.target, self.anchor, 1 / self.value)

    def anchored_on(self, name: str) -> "Ratio":
        return {self.anchor: self, self.target: self.swapped()}[name]


def level_of(factor: float) -> int:
    """``factor`` is the target's size over its true size. A bound belongs to the level nearer the middle."""
    factor = round(factor, 9)
    return 1 + sum(factor >= bound for bound in BOUNDS[:2]) + sum(factor > bound for bound in BOUNDS[2:])


def position_of(factor: float) -> float:
    """A label between 1 and 5 that rounds to the level, and tells how near the next one is."""
    factors, positions = (0.32, *BOUNDS[:2], 1, *BOUNDS[2:], 1.85), (1, 1.5, 2.5, 3, 3.5, 4.5, 5)
    return float(np.interp(math.log(factor), np.log(factors), positions))
