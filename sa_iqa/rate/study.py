"""What is asked, of which items, and how the answers stand in a table that training reads."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sa_iqa.errors import InputError
from sa_iqa.tables.image_cells import path_cell, unescaped

RATER, SOURCE, WINNER, PREFERENCE = "rater", "source", "winner", "preference"
PAIR = ("image_a", "image_b")
SHARES = {"a": 1.0, "tie": 0.5, "b": 0.0}
"""Of the win, for the first image of a pair."""
FEWEST_TO_LEARN = 20
_LONGEST_NAME = 60
_TAKEN = re.compile(
    r"overall|path|error|reward|rank|group|prompt|id|row|.*-(namer|baseline|fitted)"  # By a run's result files.
    r"|image(_[ab])?|rater|winner|source|instruction|caption|split|is_test|is_train|references|was_cancelled",
    re.IGNORECASE,
)

Answer = float | str
"""A rating from 1 to 5, or one of ``SHARES``."""


class Item(NamedTuple):
    """What one screen shows: an image or a pair, by absolute paths."""

    images: tuple[str, ...]
    prompt: str = ""
    source: str = ""
    """The image that was edited. The prompt is then the instruction."""

    @property
    def id(self) -> str:
        """Sorting by it shuffles the items, in the same way for every rater and whatever else is listed."""
        known_by = (self.images, self.source, self.prompt) if self.source else self.images
        return hashlib.blake2b(ascii(known_by).encode(), digest_size=10).hexdigest()

    @property
    def files(self) -> tuple[str, ...]:
        return (self.source, *self.images) if self.source else self.images


@dataclass(frozen=True)
class Study:
    table: Path
    """Absolute, with no link in it."""
    dimensions: tuple[str, ...]
    pairs: bool = False
    edits: bool = False
    settings: tuple[str, ...] = ()
    """The user's own ``KEY=VALUE`` for training."""

    def __post_init__(self) -> None:
        for name in self.dimensions:
            if _TAKEN.fullmatch(name):
                raise InputError(f"--dimension {name}: tables use that name. Choose another, such as {name}_rating.")
            if not can_be_dimension(name):
                raise InputError(f"--dimension {name}: start with a letter, and use only letters, digits, _ and -.")
        if len(set(map(str.lower, self.dimensions))) < len(self.dimensions):
            raise InputError("A dimension is named twice. Give each --dimension once.")
        if self.pairs and len(self.dimensions) > 1:
            raise InputError("Pairs train one dimension. Give one --dimension, and run the command again for the next.")

    @property
    def image_columns(self) -> tuple[str, ...]:
        return PAIR if self.pairs else ("image",)

    @property
    def prompt_column(self) -> str:
        return "instruction" if self.edits else "prompt"

    @property
    def key_columns(self) -> list[str]:
        """Together they tell one row from another."""
        return [*((SOURCE, self.prompt_column) if self.edits else ()), *self.image_columns, RATER]

    def column(self, dimension: str) -> str:
        return WINNER if self.pairs and dimension == default_dimension(True, self.edits) else dimension

    def cell(self, path: str) -> str:
        """Paths start from the table's folder, so that it can move with its images."""
        try:
            return path_cell(os.path.relpath(path, self.table.parent))
        except ValueError:  # It is on another of Windows' drives.
            return path_cell(path)

    @property
    def layout(self) -> list[str]:
        """The recipe that reads the table, and the settings that say what its columns hold."""
        settings = [f"recipe={'edits' if self.edits else 'preferences' if self.pairs else 'ratings'}"]
        if not self.pairs:
            settings += [f"data.rater_column={RATER}", *(f"dimensions.{name}.range=1,5" for name in self.dimensions)]
        elif self.column(name := self.dimensions[0]) != WINNER:
            settings += [f"data.preferences.winner={name}"]
            settings += [f"dimensions.{PREFERENCE}=null"] * (not self.edits) + [f"dimensions.{name}={{}}"]
        return settings

    def training_settings(self, with_gaps: bool, with_layout: bool = True) -> list[str]:
        """``with_gaps`` is for a table in which a row may lack an answer, a prompt or its image."""
        (recipe, *layout), gaps = self.layout, ["data.skip_bad_rows=true"] * with_gaps
        return [recipe, f"data.table={short_path(self.table)}", *layout * with_layout, *gaps, *self.settings]


def can_be_dimension(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII)) and not _TAKEN.fullmatch(name)


def default_dimension(pairs: bool, edits: bool) -> str:
    return "edit" if edits else PREFERENCE if pairs else "quality"


def path_in(cell: str, folder: str | Path) -> str:
    return os.path.normpath(os.path.join(folder, unescaped(cell.replace("\\", "/"))))  # noqa: PTH118 (it is quicker)


def short_path(path: Path) -> str:
    """Return it as one would type it in the current folder."""
    inside = path.is_relative_to(here := Path.cwd()) and not str(path.relative_to(here)).startswith(("~", "-"))
    return str(path.relative_to(here) if inside else path)


def one_line(text: str) -> str:
    """A prompt takes one line of the table, so that no part of it can pass for a row."""
    return re.sub(r"[\s\x00-\x1f]+", " ", unicodedata.normalize("NFC", printable(text))).strip()


def printable(text: str) -> str:
    """Show the bytes of a file's name that are not UTF-8."""
    return text.encode(errors="backslashreplace").decode()


def as_numbers(answers: Sequence[Answer]) -> list[float]:
    return [SHARES[answer] if isinstance(answer, str) else answer for answer in answers]


def rater_name(text: str) -> str:
    if not (0 < len(name := one_line(text)) <= _LONGEST_NAME):
        raise InputError(f"A rater's name has from 1 to {_LONGEST_NAME} characters.")
    return name
