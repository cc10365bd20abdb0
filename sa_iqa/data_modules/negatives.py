"""Training examples that cost no labelling. Their labels follow from a rule, not from raters."""

import logging
import random
from dataclasses import replace
from pathlib import Path

from sa_iqa.data_modules.examples import Comparison, Example, Split
from sa_iqa.errors import unknown
from sa_iqa.files import atomic, digest
from sa_iqa.images.alterations import ALTERATIONS, EMPTY, RESIZED, alter
from sa_iqa.images.intake import read_image
from sa_iqa.settings.schema import TrainingSettings

log = logging.getLogger(__name__)

_DAMAGE = 0.5
"""How many levels an alteration is taken to cost."""


def altered(example: Example, name: str, seed: int, folder: Path) -> Example:
    """Return the example with its image altered. The image is kept in ``folder``, where features can find it."""
    path = folder / "altered" / f"{example.digest[:32]}-{name}-{seed}.png"
    if not path.exists():
        with atomic(path) as temporary:
            image = alter(read_image(example.image), name, (seed, int(example.digest[:8], 16)))
            image.save(temporary, "PNG", compress_level=1)
    return replace(example, id=f"{example.id} ({name})", image=path, digest=digest(path))


def negatives(train: Split, training: TrainingSettings, seed: int, folder: Path) -> Split:
    """Blank and noise are rated 1; any other alteration a little below its source."""
    made = Split()
    for name in training.negatives:
        if name not in (known := ALTERATIONS.keys() - RESIZED):
            raise unknown("probe in training.negatives", name, known)
        for source in random.Random(f"{seed} {name}").sample(train.examples, min(training.negatives_each, len(train))):
            _add_worse(made, source, altered(source, name, seed, folder), 4 if name in EMPTY else _DAMAGE)
    return made


def mismatches(train: Split, share: float, seed: int) -> Split:
    """Comparison prompts with the images of other prompts, rated 1."""
    made, rng = Split(), random.Random(f"{seed} mismatches")
    if share and len({example.prompt for example in train.examples}) < 2:
        log.warning("The training split has only one prompt, so it gets no mismatched examples.")
        return made
    for source in rng.sample(train.examples, round(share * len(train))):
        while (other := rng.choice(train.examples)).prompt == source.prompt:
            pass
        _add_worse(
            made, source, replace(source, id=f"{source.id} (mismatch)", image=other.image, digest=other.digest), 4
        )
    return made


def _add_worse(made: Split, source: Example, worse: Example, levels: float) -> None:
    made.examples.append(worse)
    if source.mos is None:
        made.pairs.append(Comparison(source, worse, 1.0))
    else:
        worse.mos = max(1.0, source.mos - levels)
