"""What users' ratings and preferences share: their files, and the columns that are not labels."""

import hashlib
import os
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import pandas as pd
from pydantic import field_serializer, field_validator, model_validator

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import Example
from sa_iqa.files import atomic
from sa_iqa.models.manifest import Manifest
from sa_iqa.settings import Name, Section, require
from sa_iqa.settings.schema import PROMPT_SLOT, DataSettings, absolute
from sa_iqa.tables.problems import BadRow, Fault
from sa_iqa.tables.reading import Table, read_tables, split_named
from sa_iqa.tables.rows import EMPTY, Row

BAD_SPLIT = Fault("An unknown split", "Write train, val or test.")
NO_MATCH = Fault("A cell that its pattern does not match", "Correct the row, or the pattern under data.by.")

_FRAME = "<DataFrame>"
"""Stands in a stored recipe for a table that was given in Python."""
FIX_COLUMNS = "Name this file's columns in the settings, such as data.image_column and dimensions.NAME.column."


class Source(NamedTuple):
    """A row, with what its table says about it."""

    row: Row
    images: Path
    split: str | None


class Tag(Section):
    """A value of each row, such as its generator, that the report breaks figures down by."""

    column: str | None = None
    """The column that holds it."""
    pattern: str | None = None
    """A regular expression whose first group takes the value out of the cell."""

    @field_validator("pattern")
    @classmethod
    def _has_a_group(cls, pattern: str | None) -> str | None:
        try:
            if re.compile(pattern or "()").groups:
                return pattern
        except re.error as error:
            raise ValueError(f"is not a regular expression: {error}") from None
        raise ValueError("needs brackets around the part to keep, as in ^(.*)_")


class TableOptions(DataSettings):
    """The ``data.*`` keys of a user's tables. Relative paths start from ``root``."""

    table: str | pd.DataFrame | None = None
    """A table's file, a folder of Parquet files, a saved `datasets` folder, or in Python a DataFrame."""
    val_table: str | pd.DataFrame | None = None
    """A table of validation rows."""
    test_table: str | pd.DataFrame | None = None
    """A table of test rows."""
    columns: list[str] = []
    """Column names for a text table that has no header."""
    images: str | None = None
    """The folder that image paths start from. By default `root`, or else the table's folder."""
    test_images: str | None = None
    """The same for `test_table`, if it differs."""
    image_column: str = "image"
    """The column with an image's path or bytes."""
    image_suffix: str = ""
    """Added to each image cell, such as `.jpg`."""
    id_column: str | None = None
    """The column that names a row. By default the image cell does."""
    prompt_column: str | None = None
    """The column that fills `{prompt}` in a question."""
    group_column: str | None = None
    """Rows that share this value stay in one split. By default the prompt, if there is one."""
    split_column: str | None = None
    """The column that says `train`, `val` or `test`."""
    split_lists: dict[Literal["train", "val", "test"], str] = {}
    """Files with one id a line, under `train`, `val` or `test`. Other ids train, unless `train` is given."""
    by: dict[Name, Tag] = {}
    """Named values that the report breaks figures down by."""
    hold_out: dict[str, str] = {}
    """For a name in `by`, a value to keep out of training and validation."""

    @model_validator(mode="after")
    def _anchored(self) -> Self:
        for name in ("table", "val_table", "test_table", "images", "test_images"):
            if isinstance(path := getattr(self, name), str) and path != _FRAME:
                setattr(self, name, absolute(path, self.root))
        self.split_lists = {split: absolute(path, self.root) for split, path in self.split_lists.items()}
        for name in self.hold_out:
            require(name in self.by, f"data.hold_out.{name} needs its column. Set data.by.{name}.column.")
        return self

    @field_serializer("table", "val_table", "test_table")
    def _named(self, table: Any) -> str | None:
        return _FRAME if isinstance(table, pd.DataFrame) else table


class UserTables(RewardDataModule):
    task = "rating"

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        require(self.options.table is not None, "Name the table to read, as in data.table=ratings.csv.")
        for name, question in self.questions.items():
            require(
                self.options.prompt_column or not question.reads_prompt,
                f"dimensions.{name}.question holds {PROMPT_SLOT}. Set data.prompt_column.",
            )

    def suit(self, manifest: Manifest) -> None:
        for name in self.dimensions:
            require(
                self.options.prompt_column or not manifest.dimensions[name].question.reads_prompt,
                f"This model's question for {name} holds the image's prompt. Set data.prompt_column.",
            )

    @abstractmethod
    def require(self, table: Table) -> None:
        """Check that a table has the image and label columns."""

    def sources(self, own_columns: Sequence[str]) -> Iterator[Source]:
        data = self.options
        shared = [column for column in (data.prompt_column, data.group_column) if column]
        shared += [tag.column or name for name, tag in data.by.items()]
        for file, split in ((data.table, None), (data.val_table, "val"), (data.test_table, "test")):
            if file is None:
                continue
            needed = [*shared, data.split_column] if data.split_column and not split else shared
            images = Path((split == "test" and data.test_images) or data.images or data.root or Path(file).parent)
            for table in read_tables(Path(file), [*own_columns, *needed], data.columns):
                self.require(table)
                for row in table.require(needed, FIX_COLUMNS):
                    yield Source(row, images, split or table.split)

    def example(self, source: Source, cell: Any, column: str) -> Example:
        """Start an example, named after its image, with no dimension or label yet."""
        data, row = self.options, source.row
        name, image = self._image(cell, column, source.images)
        example = Example(name, "", image, row.place, source.split)
        if data.split_column and not source.split:
            example.split = split_named(row.text(data.split_column))
            if example.split is None:
                raise BadRow(BAD_SPLIT, f"{data.split_column} is {row.text(data.split_column)!r}")
        if data.prompt_column:
            needed = any(question.reads_prompt for question in self.questions.values())
            example.prompt = (row.text if needed else row.optional_text)(data.prompt_column) or None
        example.group = row.text(data.group_column) if data.group_column else example.prompt
        for tag_name, tag in data.by.items():
            text = row.optional_text(tag.column or tag_name)
            if not (match := re.search(tag.pattern or "(?s)(.*)", text)):
                raise BadRow(NO_MATCH, f"{text!r} does not match {tag.pattern}")
            example.tags[tag_name] = match[1] or ""
        return example

    def _image(self, cell: Any, column: str, folder: Path) -> tuple[str, Path]:
        if isinstance(cell, dict):  # A `datasets` image.
            cell = cell.get("bytes") or cell.get("path")
        if isinstance(cell, bytes):
            name = hashlib.sha256(cell).hexdigest()[:32]
            path = self.cache_dir / "images" / name
            if not path.exists():
                with atomic(path) as temporary:
                    temporary.write_bytes(cell)
            return name, path
        if cell is None or not (name := str(cell).strip().replace("\\", "/")):
            raise BadRow(EMPTY, f"{column} is empty")
        return name, Path(os.path.normpath(folder / (name + self.options.image_suffix)))
