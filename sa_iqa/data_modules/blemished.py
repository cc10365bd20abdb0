"""Made-up training examples for ``dimensions.NAME.blemishes``. Their labels follow from a rule, not from raters."""

import hashlib
import random
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import Image

from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.negatives import limited, room_for, seed_of, spoiled, with_image, working_copy
from sa_iqa.images.blemishes import blemish, turn
from sa_iqa.images.intake import read_ahead
from sa_iqa.images.lettering import lettered

_BLEMISHED, _TURNED, _LETTERED, _FEWEST, _MOST = 0.13, 0.04, 0.06, 48, 1000
"""The shares of the training rows, and the bounds on each count."""
_BLEMISH_COST, _TURN_COST, _WRONG_PROMPT_COST, _LETTERING_COST = 0.4, 0.5, 0.5, 0.25
"""The least that each takes off a score, in levels."""
_LETTERING_WEIGHT = 3
"""Legible words move an embedding so far towards their text that lighter rows leave part of the gain."""
_ASKING = (
    '{prompt} with the text "{words}"',
    '{prompt}, with the words "{words}" written on it',
    'a poster of {prompt} that says "{words}"',
    "{prompt}, captioned '{words}'",
    'the title "{words}" in large letters over {prompt}',
    'a sign that reads "{words}", {prompt}',
)


def blemished(train: Split, seed: int, folder: Path) -> Split:
    """Images with a smear, a blot or a watermark belong below their sources."""
    make = partial(spoiled, blemish, _BLEMISH_COST, seed, folder)
    return Split(list(read_ahead(make, _chosen(train, _BLEMISHED, f"{seed} blemish"))))


def turned(train: Split, seed: int, folder: Path) -> Split:
    make = partial(spoiled, turn, _TURN_COST, seed, folder)
    return Split(list(read_ahead(make, _chosen(train, _TURNED, f"{seed} turn"))))


def prompts_written_on(train: Split, seed: int, folder: Path) -> Split:
    """An image shows a prompt no better for having it written on it, unless the prompt asks for those words."""
    prompts = sorted({str(example.prompt) for example in train.examples})

    def make(source: Example) -> list[Example]:
        rng = random.Random(f"{seed} {source.digest} lettering")
        prompt = rng.choice(prompts) if rng.random() < 0.7 else str(source.prompt)
        words = prompt.split(",")[0].strip()[:80] or "?"
        pixels = lettered(np.asarray(working_copy(source)), words, np.random.default_rng(seed_of(source, seed)))
        written, rows, plain = with_image(source, Image.fromarray(pixels), "lettered", folder), [], source
        if prompt != source.prompt:
            wrong = replace(source, id=f"{source.id} (wrong prompt)", prompt=prompt)
            rows.append(plain := limited(wrong, source, room_for(source, _WRONG_PROMPT_COST)))
        rows.append(limited(replace(written, prompt=prompt), plain, _LETTERING_COST, _LETTERING_WEIGHT))
        if source.mos is not None and rng.random() < 0.5:
            asking = rng.choice(_ASKING).format(prompt=str(source.prompt).split(",")[0][:200], words=words)
            rows.append(asked := replace(written, id=f"{written.id} (as asked)", prompt=asking))
            lacking = replace(source, id=f"{source.id} (lacking words)", prompt=asking)
            rows.append(limited(lacking, asked, room_for(source, _LETTERING_COST), _LETTERING_WEIGHT))
        return rows

    return Split(list(chain(*read_ahead(make, _chosen(train, _LETTERED, f"{seed} lettering")))))


def _chosen(train: Split, share: float, seed: str) -> list[Example]:
    """Each image draws its own lot, so dimensions that share images also share these, and their cached features."""
    count = min(_MOST, max(_FEWEST, round(share * len(train))))
    return sorted(train.examples, key=lambda each: hashlib.sha256(f"{seed} {each.digest}".encode()).digest())[:count]
