"""What users' ratings and preferences share: their files, and the columns that are not labels."""

import hashlib
import os
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import Example
from sa_iqa.files import atomic
from sa_iqa.models.manifest import Question
from sa_iqa.settings.schema import NAMES_SLOT, PROMPT_SLOT, Dimension, Settings
from sa_iqa.tables.problems import BadRow, Fault
from sa_iqa.tables.reading import Table, read_tables, split_named
from sa_iqa.tables.rows import EMPTY, Row

BAD_SPLIT = Fault("An unknown split", "Write train, val or test.")
NO_MATCH = Fault("A cell that its pattern does not match", "Correct the row, or the pattern under data.by.")

FIX_COLUMNS = "Name this file's columns in the settings, such as data.image_column and dimensions.NAME.column."


class Source(NamedTuple):
    """A row, with what its table says about it."""

    row: Row
    images: Path
    split: str | None


class UserTables(RewardDataModule):
    def __init__(self, settings: Settings, device: torch.device) -> None:
        super().__init__(settings, device)
        self.questions = {name: question_of(name, dimension) for name, dimension in settings.dimensions.items()}

    @abstractmethod
    def require(self, table: Table) -> None:
        """Check that a table has the image and label columns."""

    def sources(self, own_columns: Sequence[str]) -> Iterator[Source]:
        data = self.settings.data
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
        data, row = self.settings.data, source.row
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
            path = self.settings.cache.folder() / "images" / name
            if not path.exists():
                with atomic(path) as temporary:
                    temporary.write_bytes(cell)
            return name, path
        if cell is None or not (name := str(cell).strip().replace("\\", "/")):
            raise BadRow(EMPTY, f"{column} is empty")
        return name, Path(os.path.normpath(folder / (name + self.settings.data.image_suffix)))


def question_of(name: str, dimension: Dimension, named: bool = False) -> Question:
    subject, rates = name.replace("_", " "), len(dimension.words) == 5
    text = dimension.question or (f"Rate this image's {subject}." if rates else f"Is this image's {subject} good?")
    stem = dimension.stem if dimension.stem is not None else f"The {subject} is" if rates else ""
    return Question.model_validate(
        {
            "text": text,
            "stem": f"{stem.strip()} ".lstrip(),
            "words": dimension.words,
            "reads_prompt": PROMPT_SLOT in text,
            "reads_names": named and NAMES_SLOT in text,
        }
    )
