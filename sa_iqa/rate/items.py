"""The command's inputs as items to rate. No image is decoded here, so that a large folder opens at once."""

import logging
import os
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sa_iqa.errors import InputError, first_few
from sa_iqa.files import unguard
from sa_iqa.images.decoding import PICTURES, SUFFIXES, files_under, may_be_image
from sa_iqa.rate.study import PAIR, SOURCE, Item, one_line, path_in, printable
from sa_iqa.tables.image_cells import prompt_beside
from sa_iqa.tables.problems import BadRow
from sa_iqa.tables.reading import DataTable, read_table
from sa_iqa.tables.rows import Row

log = logging.getLogger(__name__)

_ROUNDS = 3
"""An image is in up to this many pairs."""
_LONGEST_PROMPT = 20_000
"""Characters. A table with a cell that is several times as long cannot be read."""
_FIX = "Name yours with --image-column, --prompt-column or --source-column."


class Columns(NamedTuple):
    """Of a table that lists what to rate. With None, the usual name is looked for."""

    image: str | None = None
    prompt: str | None = None
    source: str | None = None


@dataclass
class Listing:
    items: list[Item] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """A sentence for each input that cannot be rated."""

    def pass_over(self, sentence: str) -> None:
        self.passed_over.append(printable(sentence))


def list_items(inputs: Sequence[Path], columns: Columns, pairs: bool, edits: bool) -> Listing:
    """Read folders, image files and tables. A table with sources and instructions holds edits."""
    listing, found = Listing(), dict[str, Item]()
    for path in inputs:
        if not path.exists():
            raise InputError(f"{path} does not exist. Name a folder of images, or a table that lists them.")
        if path.is_dir() or path.name.lower().endswith(PICTURES):
            if edits or any(columns):
                raise InputError(f"{path} is no table, which --edits and the options for columns need.")
            items = _of_files(path, listing)
        else:
            items = _of_table(path, columns, edits, listing)
        for item in items:
            if len(item.prompt) > _LONGEST_PROMPT:
                listing.pass_over(f"{item.images[0]} has a prompt of over {_LONGEST_PROMPT:,} characters.")
            elif found.setdefault(item.id, item) != item:
                listing.pass_over(f"{item.images[0]} is listed again with another prompt. It is rated under the first.")
    listing.items = [found[name] for name in sorted(found)]
    if len({(len(item.images), bool(item.source)) for item in listing.items}) > 1:
        raise InputError("The inputs mix single images, pairs or edits. Rate one kind at a time.")
    if pairs and listing.items and len(listing.items[0].images) == 1:
        listing.items = _paired(listing)
    if not listing.items:
        raise InputError(f"There is nothing to rate. {first_few(listing.passed_over, ' ')}".strip())
    if listing.passed_over:
        log.warning("Passing over %d: %s", len(listing.passed_over), first_few(listing.passed_over, " "))
    return listing


def _of_files(path: Path, listing: Listing) -> Iterator[Item]:
    files = files_under(path.resolve()) if path.is_dir() else [path.parent.resolve() / path.name]
    if not (images := list(filter(may_be_image, files))):
        raise InputError(f"{path} holds no images. Looked for: {' '.join(SUFFIXES)}.")
    has_texts = not path.is_dir() or any(file.name.endswith(".txt") for file in files)
    for image in images:
        try:
            yield Item((str(image),), one_line(prompt_beside(image)) if has_texts else "")
        except InputError as error:
            listing.pass_over(str(error))


def _of_table(path: Path, given: Columns, edits: bool, listing: Listing) -> Iterator[Item]:
    usual = ["image", *PAIR, "prompt", "caption", "instruction", SOURCE]
    table = read_table(path, [*filter(None, given), *usual])
    edits = edits or bool(given.source) or (table.has(SOURCE) and table.has("instruction"))
    images = list(PAIR) if not given.image and all(map(table.has, PAIR)) else [given.image or "image"]
    source = (given.source or SOURCE) if edits else None
    prompt = given.prompt or ("instruction" if edits else next(filter(table.has, ("prompt", "caption")), None))
    table.require([*images, *filter(None, (source, prompt))], _FIX)
    folder = _folder_of(table, images[0])
    for row in table:
        try:
            text = "" if not prompt else row.text(prompt) if edits else row.optional_text(prompt)
            paths = tuple(_path(row, column, folder) for column in images)
            item = Item(paths, one_line(unguard(text)), _path(row, source, folder) if source else "")
        except BadRow as bad:
            listing.pass_over(f"{row.place}: {bad.detail}.")
            continue
        if len(set(paths)) < len(paths):
            listing.pass_over(f"{row.place} names one image twice.")
        else:
            yield item


def _path(row: Row, column: str, folder: Path) -> str:
    cell = row[column]
    if isinstance(cell, bytes | dict | list):
        raise InputError(f"{row.place}: {column} holds no path. Save the images as files, and list their paths.")
    return path_in(row.text(column), folder)


def _folder_of(table: DataTable, column: str) -> Path:
    """As in training, paths start from the table's folder or else the current one."""
    folders = table.path.parent.resolve(), Path.cwd()
    for row in (row for row in table if row.optional_text(column)):
        for folder in folders:
            if os.path.isfile(_path(row, column, folder)):  # noqa: PTH113 (Path.is_file raises on a long cell)
                return folder
    raise InputError(f"No file that {table.path} names under {column} exists. Paths start from the table's folder.")


def _paired(listing: Listing) -> list[Item]:
    """Pair the images of one prompt, or of one source and instruction. Every image has a turn before any has two."""
    items, groups = listing.items, defaultdict(list)
    if not items[0].source and not _repeats(item.prompt for item in items if item.prompt):
        if any(item.prompt for item in items):
            log.warning("No two images share a prompt, so any two are compared, and no prompt is shown.")
        items = [item._replace(prompt="") for item in items]
    for item in items:
        groups[item.prompt, item.source].append(item.images[0])
    for (prompt, source), images in list(groups.items()):
        if len(images) == 1 or (not prompt and len(groups) > 1):
            del groups[prompt, source]
            shared = "source and instruction" if source else "prompt"
            lack = f"no other image with its {shared} to be compared with" if prompt else "no prompt, or no partner"
            for image in images:
                listing.pass_over(f"{image} has {lack}.")
    pairs, lots = dict[object, Item](), random.Random(0)
    for _ in range(_ROUNDS):
        drawn = []
        for (prompt, source), images in groups.items():
            order = lots.sample(images, len(images))
            order += order[: len(order) % 2]
            drawn += [Item(pair, prompt, source) for pair in zip(order[::2], order[1::2], strict=True)]
        for pair in lots.sample(drawn, len(drawn)):
            pairs.setdefault(unordered(pair), pair)
    return list(pairs.values())


def unordered(item: Item) -> Item:
    """A pair is the same whichever image comes first."""
    return Item(tuple(sorted(item.images)), item.prompt if item.source else "", item.source)


def _repeats(values: Iterable[str]) -> bool:
    return len(set(listed := list(values))) < len(listed)
