"""WebDataset tars, in which neighbouring files that share a name are one sample.

``datasets`` would decode each caption as it reads, and end the archive at the first bad one.
"""

import json
import tarfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any

from sa_iqa.bulk.items import Columns, Item
from sa_iqa.errors import reason
from sa_iqa.images.intake import SUFFIXES
from sa_iqa.tables.rows import Row, column_key


def archive_items(path: Path, columns: Columns) -> Iterator[Item]:
    """A sample's columns are its files' endings, such as ``txt``, and the keys of its ``json`` file."""
    wanted = set(map(column_key, columns.named))
    for key, members in groupby(_members(path), key=lambda member: member[0]):
        files, place = {ending: data for _, ending, data in members}, f"{path}/{key}"
        images = [ending for ending in files if f".{ending}".endswith(SUFFIXES)]
        image = column_key(columns.image)
        if image not in files and len(images) != 1:
            fix = " Pick one with --image-column." if images else ""
            yield Item(place, error=f"{place} has {len(images)} images among {', '.join(files)}.{fix}")
            continue
        image = image if image in files else images[0]
        try:
            cells: dict[str, Any] = {name: files[name].decode("utf-8-sig") for name in wanted & files.keys()}
            if wanted - files.keys() and "json" in files:
                cells = {column_key(name): cell for name, cell in dict(json.loads(files["json"])).items()} | cells
        except (ValueError, TypeError) as error:
            yield Item(place, error=f"{place} has text that is not UTF-8, or not a JSON object: {reason(error)}.")
            continue
        yield replace(columns, image=image).of_row(Row(f"{place}.{image}", cells | {image: files[image]}), None)


def _members(path: Path) -> Iterator[tuple[str, str, bytes]]:
    with tarfile.open(path, "r|*") as archive:
        while member := archive.next():
            name = PurePosixPath(member.name)
            stem, _, ending = name.name.partition(".")
            if stem and member.isfile() and (file := archive.extractfile(member)):
                yield str(name.with_name(stem)), ending.lower(), file.read()
            archive.members.clear()  # type: ignore[attr-defined]  # It would keep every header.
