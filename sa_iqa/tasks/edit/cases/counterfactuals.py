"""Right and wrong edits of a case, made through its masks and crossed with instructions. Labels follow a rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from PIL import Image

from sa_iqa.synthetic.stock import Cutout
from sa_iqa.tasks.edit import measure, painting
from sa_iqa.tasks.edit.cases.instructions import Ask, is_person

# Each way to go wrong on the right kind of change: its level, and the verdict that measuring should give.
_FLAWS = {
    "partial": (3, measure.CORRECT),
    "spilled": (2, measure.SPILLED),
    "wrong_instance": (1, measure.WRONG_INSTANCE),
    "unchanged": (1, measure.UNCHANGED),
    "blacked_out": (1, measure.CORRECT),
}
_TORSO = (0.18, 0.6)
"""The shares of a person's mask, from the top, that stand in for a garment."""
_LEAST_DIFFERENCE = 90
"""A colour is asked for only if the instance is further than this from it, in RGB."""


@dataclass(frozen=True)
class Counterfactual:
    image: Image.Image
    done: Ask
    flaw: str | None
    asks: Sequence[Ask]
    """The instructions that it is judged against."""

    @property
    def verdict(self) -> str:
        return _FLAWS[self.flaw][1] if self.flaw else measure.CORRECT

    @property
    def seen(self) -> list[str]:
        """What the target now looks like, in words."""
        if self.flaw in ("unchanged", "wrong_instance", "blacked_out"):
            return ["black" if self.flaw == "blacked_out" else "unchanged"]
        name = {"remove": "removed", "replace": "replaced"}.get(self.done.kind, self.done.value)
        return [name, "partly"] if self.flaw == "partial" else [name]

    def outcome(self, ask: Ask) -> str:
        if self.flaw or ask == self.done:
            return self.flaw or "correct"
        return "another_colour" if ask.kind == self.done.kind == "recolour" else "another_change"

    def level(self, ask: Ask) -> int:
        return _FLAWS[self.flaw][0] if self.flaw else 5 if ask == self.done else 1


class EditPainter:
    """Makes one case's edits. ``donors`` are the objects that may replace an instance."""

    def __init__(
        self, source: Image.Image, masks: Sequence[np.ndarray], subject: str, donors: Sequence[Cutout], rng: Generator
    ) -> None:
        self._source, self._rng, self._person = np.asarray(source), rng, is_person(subject)
        self._masks = [painting.band(mask, *_TORSO) if self._person else mask for mask in masks]
        self._donors = {donor.name: donor for donor in donors if donor.name != subject and not is_person(donor.name)}

    def for_training(self, target: int) -> Iterator[Counterfactual]:
        """A few edits, each asked for rightly and wrongly, so that neither image nor text alone gives the label."""
        rng, colours, others = self._rng, self._colours(target), self._other_asks()
        asks = colours + ([others[rng.integers(len(others))]] if others else [])
        for index, ask in enumerate(asks):
            wrong = [colours[(index + 1) % len(colours)]]
            if ask in others and rng.random() < 0.7:
                wrong = [self._another(ask, others)]
            elif others and index == 0:
                wrong.append(asks[-1])
            yield self._make(target, ask, None, [ask, *wrong])
        flaw, ask = str(rng.choice([*_FLAWS, "blacked_out", "blacked_out"])), asks[rng.integers(len(asks))]
        yield self._make(target, ask, flaw, [ask])

    def for_testing(self, target: int, in_full: bool) -> Iterator[Counterfactual]:
        """Every outcome of one recolouring, and ``in_full`` every kind of change against every other."""
        colours, others = self._colours(target), self._other_asks() if in_full else []
        for index, ask in enumerate(colours):
            yield self._make(target, ask, None, colours + (others if index == 0 else []))
        for ask in others:
            yield self._make(target, ask, None, [colours[0], *others])
        for flaw in _FLAWS:
            yield self._make(target, colours[0], flaw, colours + others if flaw == "blacked_out" else colours[:1])

    def _colours(self, target: int) -> list[Ask]:
        usual = np.median(self._source[self._masks[target]], 0)
        names = [name for name in painting.COLOURS if np.linalg.norm(painting.rgb(name) - usual) > _LEAST_DIFFERENCE]
        return [Ask("recolour", str(name)) for name in self._rng.choice(names, 3, replace=False)]

    def _other_asks(self) -> list[Ask]:
        if self._person:
            return []
        asks = [Ask("material", str(self._rng.choice(list(painting.MATERIALS)))), Ask("remove")]
        return [*asks, Ask("replace", str(self._rng.choice(sorted(self._donors))))] if self._donors else asks

    def _another(self, ask: Ask, others: list[Ask]) -> Ask:
        choices = [other for other in (*others, *self._other_asks()) if other != ask]
        return choices[self._rng.integers(len(choices))]

    def _make(self, target: int, done: Ask, flaw: str | None, asks: Sequence[Ask]) -> Counterfactual:
        rng, pixels, mask = self._rng, self._source, self._masks[target]
        others = [other for index, other in enumerate(self._masks) if index != target]
        other = others[rng.integers(len(others))]
        if flaw == "blacked_out":
            pixels = painting.black_out(pixels, mask, rng)
        elif flaw == "partial":
            start = rng.choice([0, 0.6])
            pixels = self._apply(pixels, painting.band(mask, start, start + 0.4, int(rng.integers(2))), done)
        elif flaw != "unchanged":
            for each in {None: [mask], "wrong_instance": [other], "spilled": [mask, other]}[flaw]:
                pixels = self._apply(pixels, each, done)
        return Counterfactual(painting.as_an_editor_returns(pixels, rng), done, flaw, asks)

    def _apply(self, pixels: np.ndarray, mask: np.ndarray, ask: Ask) -> np.ndarray:
        if ask.kind == "recolour":
            return painting.recolour(pixels, mask, ask.value, self._rng)
        if ask.kind == "material":
            return painting.change_material(pixels, mask, ask.value, self._rng)
        if ask.kind == "remove":
            return painting.remove(pixels, mask)
        return painting.replace(pixels, mask, self._donors[ask.value].load())
