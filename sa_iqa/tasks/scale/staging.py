"""Drawing pairs of cut-outs whose true lengths are known, and setting them in scenes."""

from collections.abc import Mapping
from functools import cache
from itertools import permutations
from typing import NamedTuple

from numpy.random import Generator
from PIL import Image

from sa_iqa.errors import InputError
from sa_iqa.synthetic.drawn import draw_backdrop
from sa_iqa.synthetic.stock import Cutout, Stock
from sa_iqa.tasks.scale.composites import SIZE, Composite, in_perspective, length_of, on_one_plane

_WIDEST_RATIO, _FEWEST_PIXELS, _MOST_CUTOUTS = 2.5, 70, 400


class Staged(NamedTuple):
    composite: Composite
    anchor: Cutout
    target: Cutout


class PairStock:
    def __init__(self, stock: Stock, lengths_cm: Mapping[str, float], rng: Generator) -> None:
        self._backdrops, self._lengths, self._load = stock.backdrops, lengths_cm, cache(lambda cutout: cutout.load())
        known = [stock.cutouts[i] for i in rng.permutation(len(stock.cutouts)) if stock.cutouts[i].name in lengths_cm]
        large = [cutout for cutout in known[:_MOST_CUTOUTS] if length_of(self._load(cutout)) >= _FEWEST_PIXELS]
        self._pairs = [
            (anchor, target)
            for anchor, target in permutations(large, 2)
            if anchor.name != target.name and 1 / _WIDEST_RATIO <= self._ratio(anchor, target) <= _WIDEST_RATIO
        ]
        if not self._pairs:
            raise InputError(
                f"A split has no two kinds of whole object, at least {_FEWEST_PIXELS} pixels long, whose true lengths "
                f"are within {_WIDEST_RATIO} times each other's. Add photographs, or lengths with data.sizes=FILE."
            )

    def _ratio(self, anchor: Cutout, target: Cutout) -> float:
        return self._lengths[target.name] / self._lengths[anchor.name]

    def stage(self, factor: float, perspective: bool, rng: Generator) -> Staged:
        """Set a target, at ``factor`` times its true size, beside an anchor."""
        anchor, target = self._pairs[rng.integers(len(self._pairs))]
        photographs = [each for each in self._backdrops if not each.holds & {anchor.name, target.name}]
        if photographs and rng.random() < 0.5:
            backdrop = photographs[rng.integers(len(photographs))].load()
        elif rng.random() < 0.5:
            backdrop = draw_backdrop((int(rng.integers(2**31)),), SIZE)
        else:
            backdrop = Image.new("RGB", SIZE, tuple((rng.integers(90, 226) + rng.integers(30, size=3)).tolist()))
        pieces, compose = [self._load(anchor), self._load(target)], in_perspective if perspective else on_one_plane
        return Staged(compose(pieces, factor * self._ratio(anchor, target), backdrop, rng), anchor, target)
