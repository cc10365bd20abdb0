"""What an object's name tells: its true length, and what to ask a detector for."""

import re
from functools import cached_property
from itertools import combinations
from pathlib import Path

from sa_iqa.errors import InputError, unknown
from sa_iqa.sources import locate_data
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import read_table
from sa_iqa.tasks.scale import GENSCALE

# GenScale's anchors: each one's name for a detector, and its length in centimetres.
_HUMAN = {"hand": ("hand", 19.3), "face": ("face", 24.0), "foot": ("foot", 26.5), "body": ("person", 170.0)}
_SAME_PART = {"head": "face", "leg": "foot", "person": "body", "": "body"}
_PART = re.compile(r"(?:adult |full )*(?:human ?)?\(?(?:full )?(hand|face|head|foot|leg|body|person|)(?: ?/ ?\w+)?\)?")
_BRAND = re.compile(r"^amazon brand\W+")
_DETAILS = re.compile(r"[,(|;:]| [-\u2013\u2014] | (?:with|for|in|by|(?:set|pack) of) ")
_MOST_WORDS = 3
TABLE = "*authoritative_kb*.csv"
_NAME, _LENGTH = "category_name", "typical_len_cm"
_SHORTEST, _TWICE = 1e-3, Fault("A name with two lengths", "Keep one.")
_BY_LENGTH = {
    8: "apple, orange, donut",
    12: "cup, mouse, sandwich",
    16: "cell phone, bowl, carrot, broccoli, scissors, spoon, hot dog",
    19: "banana, remote, fork, toothbrush",
    23: "wine glass, knife, sports ball, cake, bird, book",
    29: "bottle, vase, clock, frisbee, toaster, hair drier, baseball glove",
    35: "laptop, pizza, handbag, teddy bear",
    48: "cat, keyboard, microwave, backpack, potted plant, tie",
    68: "suitcase, tennis racket, sink",
    80: "dog, skateboard, stop sign, toilet, fire hydrant, baseball bat",
    95: "chair, umbrella, oven, traffic light",
    125: "tv, sheep, parking meter, kite",
    170: "bicycle, bench, dining table, refrigerator, skis, snowboard",
    205: "couch, bed, bear, motorcycle, surfboard",
    240: "horse, cow, zebra",
    480: "car, giraffe",
    650: "elephant, truck, boat",
    1200: "bus",
    3000: "train, airplane",
}
COCO_LENGTHS_CM = {name: length for length, names in _BY_LENGTH.items() for name in names.split(", ")}
"""Composites are built to these lengths, so rough ones are enough."""


def name_key(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def human_part(name: str) -> tuple[str, float] | None:
    match = _PART.fullmatch(name_key(name)) if name.strip() else None
    return _HUMAN[_SAME_PART.get(match[1], match[1])] if match else None


def short_names(name: str) -> list[str]:
    """Return names from the fullest to the plainest. Only a product's title has more than one."""
    if part := human_part(name):
        return [part[0]]
    text = name_key(name)
    if qualified := re.fullmatch(r"(\w+(?: \w+)?) \(([^\W\d]+)\)", text):
        return [f"{qualified[2]} {qualified[1]}"]  # The "mouse (animal)" is not a detector's "mouse".
    words = re.findall(r"\b[^\W\d]{2,}\b", _DETAILS.split(_BRAND.sub("", text))[0])
    if not words or (words == text.split() and len(words) <= _MOST_WORDS) or len(text.split()) < _MOST_WORDS:
        return [text]
    return list(dict.fromkeys([" ".join(words[-2:]), words[-1]]))


class Sizes:
    """With no file, GenScale's is downloaded when a name first needs it."""

    def __init__(self, file: Path | None) -> None:
        self._file = file

    @cached_property
    def lengths(self) -> dict[str, float]:
        """In centimetres, by :func:`name_key`."""
        file = self._file or _download()
        problems, lengths = Problems(), dict[str, float]()
        for row in read_table(file, [_NAME, _LENGTH]).require([_NAME, _LENGTH], "Rename its columns."):
            with problems.at(row.place):
                length = row.number(_LENGTH, _SHORTEST)
                if lengths.setdefault(name_key(row.text(_NAME)), length) != length:
                    raise BadRow(_TWICE, row.text(_NAME))
        if problems:
            raise problems.error("")
        return lengths

    def of(self, name: str) -> float:
        part = human_part(name)
        if part and not (self._file and name_key(name) in self.lengths):
            return part[1]
        if name_key(name) not in self.lengths:
            raise InputError(f"{unknown('object', name_key(name), self.lengths)} Or give its length yourself.")
        return self.lengths[name_key(name)]

    def named_in(self, prompt: str) -> list[str]:
        """The objects of the table that a prompt names, once each and in its order. :meth:`of` takes each."""
        names = "|".join(map(re.escape, sorted(self.lengths, key=len, reverse=True)))
        return list(dict.fromkeys(re.findall(rf"\b({names})(?:e?s)?\b", name_key(prompt))))

    def pairs_in(self, prompt: str) -> list[tuple[str, str]]:
        """Every pair of the objects that a prompt names. Fewer than two objects are an error."""
        if len(names := self.named_in(prompt)) < 2:
            raise InputError(f"{prompt!r} names {len(names)} of the size table's objects, and scale needs two.")
        return list(combinations(names, 2))


def _download() -> Path:
    fix = "Give the lengths, or the table of sizes as a file: sizes= in Python, data.sizes= in a recipe."
    for file in locate_data(GENSCALE, [TABLE], fix).rglob(TABLE):
        return file
    raise InputError(f"{GENSCALE} holds no file named like {TABLE}. {fix}")
