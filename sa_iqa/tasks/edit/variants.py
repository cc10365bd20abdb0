"""What one real, unrated edit teaches: itself and its counterfactuals, each with labels that follow from a rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageOps

from sa_iqa.images.boxes import Box
from sa_iqa.images.lettering import lettered
from sa_iqa.synthetic.cutouts import Cutout, paste
from sa_iqa.tasks.edit import flaws
from sa_iqa.tasks.edit.change import Change
from sa_iqa.tasks.edit.instructions import read_request
from sa_iqa.tasks.edit.orders import ADD, PART, REMOVE, REPLACE, WRITE
from sa_iqa.tasks.edit.painting import redrawn

Labels = dict[str, float]
"""From 0 to 1, for those of ``done``, ``kept``, ``lettered`` and ``defaced`` that the rule knows."""
_SOUND: Labels = {"kept": 1.0, "lettered": 0.0, "defaced": 0.0}
RIGHT, WRONG = _SOUND | {"done": 1.0}, {"done": 0.0}
_PASTED = 0.8
"""A rectangle that lands on a like background leaves no seam, so it is not surely a flaw."""
_FLAWS = ("partial", "moved", "spilled", "spilled", "lettered", "lettered", "defaced", "unrelated")


class Contrast(NamedTuple):
    outcome: str
    instruction: str
    labels: Labels
    backwards: bool = False
    """Whether the edit is shown as the source, and the source as the edit."""


class Variant(NamedTuple):
    image: Image.Image
    questions: list[Contrast]
    """The first one's instruction decides where it is cropped."""
    source: Image.Image | None = None
    """In place of the real edit's own."""


def level(labels: Labels) -> float:
    """From 1 to 5. A part that the rule does not know counts as half right."""
    flawless = (1 - labels.get("lettered", 0)) * (1 - labels.get("defaced", 0))
    return 1 + 4 * labels.get("done", 0.5) * labels.get("kept", 1) * flawless


class Variants:
    """``others`` are instructions for other edits, and ``stranger`` is another photograph's instruction and result."""

    def __init__(
        self,
        source: np.ndarray,
        change: Change,
        instruction: str,
        others: Sequence[str],
        stranger: tuple[str, Image.Image],
        rng: Generator,
    ) -> None:
        self._source, self._edit, self._mask = source, change.aligned, flaws.solid(change.changed)
        self._instruction, self._request = instruction, read_request(instruction)
        self._others, self._stranger, self._rng = others, stranger, rng

    def questions(self) -> list[Contrast]:
        """Ask about the real edit. Asking for its undoing too keeps a judge from learning which image came first."""
        instruction, request = self._instruction, self._request
        questions = [Contrast("real", instruction, RIGHT), Contrast("reversed", instruction, WRONG, True)]
        questions += [
            Contrast("another_instruction", text, WRONG) for text in self._others if read_request(text) != request
        ]
        undoing = {ADD: f"Remove {request.comes}", REMOVE: f"Add {request.goes}"}.get(request.kind)
        if request.kind == REPLACE and request.goes and request.comes:
            undoing = f"Replace {request.comes} with {request.goes}"
        if undoing:
            questions += [
                Contrast("undone", undoing, RIGHT, True),
                Contrast("another_instruction", undoing, WRONG),
            ]
        return questions

    def __iter__(self) -> Iterator[Variant]:
        rng = self._rng
        if rng.random() < 0.5:
            questions = [Contrast("redrawn", self._instruction, RIGHT), *self.questions()[2:3]]
            yield Variant(redrawn(Image.fromarray(self._edit), rng), questions)
        for flaw in rng.choice(_FLAWS, 2, replace=False) if self._mask.any() else ():
            pixels, instruction, labels = self._flawed(str(flaw))
            image = Image.fromarray(pixels)
            yield Variant(
                redrawn(image, rng) if rng.random() < 0.3 else image, [Contrast(str(flaw), instruction, labels)]
            )
        yield from self._restyled() if rng.random() < 0.3 else self._reworded() if rng.random() < 0.2 else ()

    def with_cutouts(self, cutouts: Sequence[Cutout]) -> Iterator[Variant]:
        """Add up to four of one object, so that a new thing with a sharp outline is not taken for a blot.

        Only beside those can a pasted rectangle be taught as a flaw, or any sharp outline would be one.
        Many cut-outs are only a part of their object, so they teach nothing of ``done``.
        """
        rng, (height, width) = self._rng, self._mask.shape
        name, count = str(rng.choice(sorted({each.name for each in cutouts}))), int(rng.choice([1, 1, 2, 3, 4]))
        alike, image = [each for each in cutouts if each.name == name], Image.fromarray(self._source)
        squares, mask, middle = image.copy(), np.zeros_like(self._mask), rng.uniform(0.15, 0.85) * height
        for column in rng.permutation(4)[:count]:
            side, centre = (
                round(width * rng.uniform(0.14, 0.22 + 0.2 * (count == 1))),
                ((column + 0.5) * width / 4, middle),
            )
            piece = ImageOps.contain(alike[rng.integers(len(alike))].load(), (side, side))
            mask |= paste(image, piece, centre)
            paste(squares, piece.convert("RGB").convert("RGBA"), centre)
        instruction = f"Add {count} {name}s" if count > 1 else f"Add a {name}"
        yield Variant(redrawn(image, rng) if rng.random() < 0.3 else image, [Contrast("cut-out", instruction, _SOUND)])
        if (lot := rng.random()) < 0.3:
            blots = Image.fromarray(flaws.defaced(self._source, mask, rng))
            yield Variant(blots, [Contrast("silhouette", instruction, _SOUND | {"defaced": 1.0})])
        elif lot < 0.5:
            yield Variant(squares, [Contrast("rectangle", instruction, _SOUND | {"defaced": _PASTED})])
        # A large box would hardly move.
        if self._mask.any() and (box := Box.around(self._mask)).width * box.height < self._mask.size / 3:
            image = Image.fromarray(flaws.boxed(self._source, self._edit, self._mask, self._rng))
            yield Variant(image, [Contrast("boxed", self._instruction, {"defaced": _PASTED, "lettered": 0.0})])

    def _flawed(self, flaw: str) -> tuple[np.ndarray, str, Labels]:
        source, edit, mask, rng, instruction, request = (
            *(self._source, self._edit, self._mask),
            *(self._rng, self._instruction, self._request),
        )
        stranger = np.asarray(self._stranger[1].resize(mask.shape[::-1]))
        if flaw == "partial":
            return flaws.partial(source, edit, mask, rng), instruction, {"done": 0.5, "kept": 1.0, "lettered": 0.0}
        if flaw == "moved":
            return (
                flaws.moved(source, edit, mask, rng),
                instruction,
                {"defaced": 0.6} | (WRONG if request.kind != ADD else {}),
            )
        if flaw == "spilled" and request.scope == PART:
            return flaws.spilled(edit, stranger, mask, rng), instruction, {"kept": 0.2, "lettered": 0.0}
        if flaw == "lettered":
            text = instruction if rng.random() < 0.6 or request.kind == WRITE else request.comes or f"no {request.goes}"
            return lettered(source, text, rng), instruction, WRONG | {"lettered": 1.0}
        if flaw == "defaced":
            return flaws.defaced(source, mask, rng), instruction, {"defaced": 1.0, "lettered": 0.0, "kept": 1.0}
        return stranger, self._stranger[0], {"kept": 0.0}

    def _restyled(self) -> Iterator[Variant]:
        rng = self._rng
        names = [str(name) for name in rng.choice(list(flaws.STYLES), 3, replace=False)]
        texts = [str(rng.choice(flaws.STYLE_WORDINGS)).format(name) for name in names]
        image = flaws.STYLES[names[0]](Image.fromarray(self._source))
        questions = [Contrast("restyled", texts[0], RIGHT), Contrast("reversed", texts[0], WRONG, True)]
        questions += [Contrast("another_instruction", text, WRONG) for text in texts[1:]]
        questions += [Contrast("spilled", self._instruction, {"kept": 0.1})] * (self._request.scope == PART)
        yield Variant(redrawn(image, rng) if rng.random() < 0.5 else image, questions)
        stranger = flaws.STYLES[names[0]](self._stranger[1].resize(image.size))
        yield Variant(stranger, [Contrast("unrelated", texts[0], {"kept": 0.0})])

    def _reworded(self) -> Iterator[Variant]:
        rng, seed = self._rng, int(self._rng.integers(2**32))
        was, now, other = (str(word) for word in rng.choice(flaws.WORDS, 3, replace=False))
        wording = str(
            rng.choice([f'Change the text "{was}" to "{{}}"', 'Make the sign say "{}"', "Change the text to {}"])
        )
        before, after = (flaws.sign(self._source, word, seed) for word in (was, now))
        labels, instruction = {"done": 1.0, "kept": 1.0, "defaced": 0.0}, wording.format(now)
        questions = [
            Contrast("reworded", instruction, labels),
            Contrast("reversed", instruction, WRONG, True),
        ]
        questions.append(Contrast("another_instruction", wording.format(other), WRONG))
        yield Variant(Image.fromarray(after), questions, Image.fromarray(before))
        stamped = Image.fromarray(lettered(before, instruction, rng))
        yield Variant(stamped, [Contrast("lettered", instruction, WRONG | {"lettered": 1.0})], Image.fromarray(before))
