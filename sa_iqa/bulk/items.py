"""One image to score, and the columns that it is read from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from sa_iqa.tables.rows import Row

FOLDER = "folder"
"""As ``group_by``, the folder that an image file lies in."""


class Item(NamedTuple):
    path: str
    """Its file, or its place in a table or an archive."""
    image: str | bytes = b""
    id: str | None = None
    group: str | None = None
    prompt: str | None = None
    error: str | None = None


class Part(NamedTuple):
    """A stream of items that one process can read without reading the others."""

    identity: str
    """It changes when the items do."""
    items: Callable[[], Iterator[Item]]


@dataclass(frozen=True)
class Columns:
    image: str = "image"
    id: str | None = None
    prompt: str | None = None
    group_by: str | None = None

    @property
    def named(self) -> list[str]:
        """Those that only a table has, beside its images."""
        return [name for name in (self.id, self.prompt, self.group_by if self.group_by != FOLDER else None) if name]

    def of_file(self, path: str) -> Item:
        return Item(path, path, group=str(Path(path).parent) if self.group_by == FOLDER else None)

    def of_row(self, row: Row, root: Path | None) -> Item:
        """``root`` is where image paths start. With None, no path is opened."""
        cell = row[self.image]
        if isinstance(cell, dict):  # How ``datasets`` stores an image.
            cell = cell.get("bytes") or cell.get("path")
        if isinstance(cell, str) and cell.strip() and root:
            item = self.of_file(str(root / PureWindowsPath(cell.strip()).as_posix()))
        elif isinstance(cell, bytes):
            item = Item(row.place, cell)
        else:
            item = Item(row.place, error=f"{row.place}: {self.image} holds no image.")
        id, prompt, group = (
            row.optional_text(name) if name else None for name in (self.id, self.prompt, self.group_by)
        )
        item = item._replace(id=id, prompt=prompt, group=group or item.group)
        for name, value in ((self.prompt, prompt), (self.group_by, item.group)):
            if name and not value and not item.error:
                return item._replace(error=f"{row.place}: {name} is empty. Fill it in.")
        return item
