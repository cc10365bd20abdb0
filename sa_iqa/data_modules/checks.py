"""Checks across rows. Each records its faults, and returns the examples that are free of them."""

import logging
from collections import defaultdict
from collections.abc import Callable, Hashable
from pathlib import Path

from sa_iqa.console import progress
from sa_iqa.data_modules.examples import SPLITS, Example
from sa_iqa.errors import InputError, first_few
from sa_iqa.files import digest
from sa_iqa.images.intake import read_ahead, read_image
from sa_iqa.tables.problems import Fault, Problems

log = logging.getLogger(__name__)

BAD_IMAGE = Fault("A missing or unreadable image", "Restore the file, or correct the path and data.root.")
REPEATED_ID = Fault("A repeated id", "Give each row its own id (data.id_column), or remove the copy.")
SHARED_IMAGE = Fault("An image in both splits", "Keep it in one, or its test score means nothing.")
SHARED_GROUP = Fault("A group in two splits", "Keep all of its rows in one split.")


def check_images(examples: list[Example], problems: Problems) -> list[Example]:
    """Decode every image once, and give its examples its digest."""
    paths = list(dict.fromkeys(example.image for example in examples))
    results = dict(zip(paths, progress(read_ahead(_inspect, paths), "Checking images", len(paths)), strict=True))
    good = []
    for example in examples:
        if isinstance(result := results[example.image], InputError):
            problems.add(example.place, BAD_IMAGE, str(result))
        else:
            example.digest = result
            good.append(example)
    return good


def _inspect(path: Path) -> str | InputError:
    try:
        read_image(path)
    except InputError as error:
        return error.with_traceback(None)
    return digest(path)


def check_ids(examples: list[Example], problems: Problems) -> list[Example]:
    """The first row with an id keeps it."""
    first: dict[tuple[str, str], Example] = {}
    for example in examples:
        if (other := first.setdefault((example.dimension, example.id), example)) is not example:
            problems.add(example.place, REPEATED_ID, f"{example.id} is also at {other.place}")
    return list(first.values())


def check_one_split(
    examples: list[Example], key: Callable[[Example], Hashable], fault: Fault, problems: Problems
) -> list[Example]:
    """Rows with one key must share a split. The test split's rows stay, so that it remains whole."""

    def rank(example: Example) -> int:
        return SPLITS.index(example.split or "train")

    owner = {(example.dimension, key(example)): example for example in sorted(examples, key=rank)}
    good = []
    for example in examples:
        if rank(other := owner[example.dimension, key(example)]) > rank(example):
            problems.add(example.place, fault, f"{key(example)} is also in the {other.split} split, at {other.place}")
        else:
            good.append(example)
    return good


def warn_of_copies(examples: list[Example]) -> None:
    names: dict[tuple[str, str], set[Path]] = defaultdict(set)
    for example in examples:
        names[example.dimension, example.digest].add(example.image)
    copies = sorted({tuple(sorted(paths)) for paths in names.values() if len(paths) > 1})
    if copies:
        shown = first_few([f"{paths[0].name} = {paths[1].name}" for paths in copies], most=3)
        count = sum(len(paths) - 1 for paths in copies)
        log.warning("%d images have identical bytes to one under another name (%s). All are kept.", count, shown)
