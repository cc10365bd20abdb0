"""How far raters agree with each other."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

FEWEST_SHARED = 5


def alpha(units: Iterable[Sequence[float]]) -> float | None:
    """Krippendorff's alpha for an interval scale: 1 where the answers for each item are the same, and 0 by chance.

    Each unit holds two or more answers for one item. With no variation at all, it is undefined.
    """
    units = list(units)
    values = [value for unit in units for value in unit]
    if len(set(values)) < 2:
        return None
    return 1 - sum(len(unit) * _variance(unit) for unit in units) / len(values) / _variance(values)


def _variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1)


def agreement(answers: Iterable[Mapping[str, float]]) -> dict[str, Any]:
    """Take each item's answers by rater. Beside the alpha of all, each rater has one with the mean of the others."""
    shared = [each for each in answers if len(each) > 1]
    raters = {}
    for name in sorted({name for each in shared for name in each}):
        units = [(each[name], (sum(each.values()) - each[name]) / (len(each) - 1)) for each in shared if name in each]
        raters[name] = alpha(units) if len(units) >= FEWEST_SHARED else None
    of_all = alpha(list(each.values()) for each in shared) if len(shared) >= FEWEST_SHARED else None
    return {"shared": len(shared), "alpha": of_all, "raters": raters}
