"""What users' ratings and preferences share: their files, and the columns that are not labels."""

import hashlib
import io
import logging
import os
import re
import unicodedata
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

import pandas as pd
from PIL import Image
from pydantic import field_serializer, field_validator, model_validator
from typing_extensions import Self

from sa_iqa.data_modules.base import RewardDataModule, question_of
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.errors import InputError
from sa_iqa.files import atomic, unguard
from sa_iqa.images.intake import read_image
from sa_iqa.models.manifest import Manifest, Question
from sa_iqa.settings import Name, Section, require
from sa_iqa.settings.schema import PROMPT_SLOT, DataSettings, absolute
from sa_iqa.tables.image_cells import unescaped
from sa_iqa.tables.problems import BadRow, Fault
from sa_iqa.tables.reading import DataTable, read_tables
from sa_iqa.tables.rows import EMPTY, Row, to_flag, to_name
from sa_iqa.tables.splits import SplitLists, split_column, split_in, split_named, whole_splits

log = logging.getLogger(__name__)

NO_MATCH = Fault("A cell that its pattern does not match", "Correct the row, or the pattern under data.by.")
NO_PROMPT = Fault("An empty prompt", "Fill it in, or train without prompts: data.prompt_column=null.")
NO_IMAGE = Fault("A cell that holds no image", "Give a path, the file's bytes or a PIL image.")
FIX_COLUMNS = "Name this file's columns in the settings, such as data.image_column and dimensions.NAME.column."

_AUTO = "auto"
_FRAME = "<DataFrame>"
"""Stands in a stored recipe for a table that was given in Python."""
_PROMPTS = ("prompt", "caption")
_ABOUT_PROMPT = re.compile(r"align|adher|faithful|correspond|relevan|prompt|(text|caption).?match", re.IGNORECASE)
_LABEL_STUDIO = re.compile(r"(?:https?://[^/]+)?/data/(upload/\d+/.+)|(?:https?://[^/]+)?/data/local-files/\?d=(.+)")


class Source(NamedTuple):
    """A row, with what its table says about it."""

    row: Row
    table: DataTable
    folders: list[Path]
    """Where its paths may start. The first image that is found settles that for the whole table."""
    split: str | None
    split_column: str | None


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
    """A table's file, a folder of tables, a saved `datasets` folder, or in Python a DataFrame."""
    val_table: str | pd.DataFrame | None = None
    """A table of validation rows."""
    test_table: str | pd.DataFrame | None = None
    """A table of test rows."""
    sheet: str | None = None
    """The sheet to read, where a workbook has several with the table's columns."""
    columns: list[str] = []
    """Column names for a text table that has no header."""
    images: str | None = None
    """The folder that image paths start from. By default `root`, or else the table's folder."""
    test_images: str | None = None
    """The same for `test_table`, if it differs."""
    image_column: str = "image"
    """The column with an image's path or bytes."""
    image_prefix: str = ""
    """Taken off the start of each image cell, such as `s3://bucket/`."""
    image_suffix: str = ""
    """Added to each image cell, such as `.jpg`."""
    id_column: str | None = None
    """The column that names a row. By default the image cell does."""
    prompt_column: str | None = _AUTO
    """The column with each image's prompt. `auto` takes `prompt` or `caption`, if a dimension has a use for it."""
    group_column: str | None = None
    """A column, or a name in `by`: rows that share its value stay in one split. By default the prompt."""
    split_column: str | None = _AUTO
    """The column that says `train`, `val` or `test`. `auto` finds it, and `null` ignores it."""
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
    """A subclass reads each of :meth:`sources`, starts from :meth:`example`, and ends with :meth:`finish`."""

    task = "rating"
    labels_depend_on_prompts = False
    """Otherwise only a dimension's name can say that its labels do."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        require(self.options.table is not None, "Name the table to read, as in data.table=ratings.csv.")
        for name in ("table", "val_table", "test_table"):
            require(
                not isinstance(table := getattr(self.options, name), str) or table != _FRAME,
                f"This run's data.{name} was a DataFrame. Give it again, or name a file.",
            )
        self._stored: dict[str, Question] = {}
        self._prompt_column: str | None = None

    def match_model(self, manifest: Manifest) -> None:
        self._stored = {name: spec.question for name, spec in manifest.dimensions.items()}
        if self.options.split_column == _AUTO and not all(spec.fitted_on for spec in manifest.dimensions.values()):
            # A model with no record of its images may have ignored such a split, and trained on its test rows.
            self.options.split_column = None

    @abstractmethod
    def require(self, table: DataTable) -> None:
        """Check that a table has the image and label columns."""

    def sources(self, own_columns: Sequence[str]) -> Iterator[Source]:
        data = self.options
        self._lists, self._first = SplitLists(data.split_lists), dict[str, tuple[str | None, Path]]()
        needed = [tag.column or name for name, tag in data.by.items()]
        needed += [data.group_column] if data.group_column and data.group_column not in data.by else []
        needed += [data.id_column] if data.id_column else []
        prompts = _PROMPTS if data.prompt_column == _AUTO else filter(None, [data.prompt_column])
        tables = list(self._tables([*own_columns, *needed, *prompts]))
        self._choose_questions(tables[0][0])
        needed += [self._prompt_column] if self._prompt_column else []
        cancelled = 0
        for table, folders, split in tables:
            self.require(table.require(needed, FIX_COLUMNS))
            # The Hub calls any undivided table "train", so there a column has the last word.
            column = None if split in ("val", "test") else data.split_column
            if column == _AUTO:
                column = split_column(table)
            elif column and not split:
                table.require([column], FIX_COLUMNS)
            for row in table:
                if to_flag(row["was_cancelled"]):
                    cancelled += 1
                else:
                    yield Source(row, table, folders, split, column if column and table.has(column) else None)
        if cancelled:
            log.warning("Leaving out %d rows whose was_cancelled is true.", cancelled)

    def _tables(self, wanted: Sequence[str]) -> Iterator[tuple[DataTable, list[Path], str | None]]:
        data = self.options
        for given, split in ((data.table, None), (data.val_table, "val"), (data.test_table, "test")):
            if given is None:
                continue
            path = Path(given) if isinstance(given, str) else None
            tables = whole_splits(read_tables(path or given, wanted, data.columns, data.sheet))
            if split and any(table.split == split for table in tables):
                # A folder that data.table names too has given these already.
                again = isinstance(data.table, str) and path == Path(data.table)
                tables = [table for table in tables if table.split == split and not again]
            for table in tables:
                named_split, beside = split or table.split, table.path.parent
                folders: list[str | Path | None] = [beside] if table.path.stem == "metadata" else []
                folders += [data.root, path and path.parent, beside, path, Path()]
                named = (named_split == "test" and data.test_images) or data.images
                yield (
                    table,
                    [Path(folder).absolute() for folder in ([named] if named else folders) if folder],
                    named_split,
                )

    def _choose_questions(self, table: DataTable) -> None:
        """A dimension that is about the prompt reads it, wherever there is one and the model can."""
        column = self.options.prompt_column
        if automatic := column == _AUTO:
            column = next((name for name in _PROMPTS if table.has(name) and any(row.has(name) for row in table)), None)
        for name, dimension in self.dimensions.items():
            named_for_it = bool(_ABOUT_PROMPT.search(name))
            about = bool(column) and (named_for_it or self.labels_depend_on_prompts)
            if name in self._stored:
                self.questions[name] = self._stored[name]
            elif about and self.can_read_prompts and not dimension.question:
                asked = _prompt_question(name, len(dimension.words))
                self.questions[name] = question_of(name, dimension.model_copy(update={"question": asked}))
            reads = self.questions[name].reads_prompt
            require(column or not reads, f"The question for {name} holds {PROMPT_SLOT}. Set data.prompt_column.")
            blind = "It gives an image the same score under any prompt."
            if about and not reads:
                why = f"its question has no {PROMPT_SLOT}" if self.can_read_prompts else "lora.enabled is false"
                self.warnings.append(f"The data has prompts, but {name} does not read them, because {why}. {blind}")
            elif named_for_it and automatic and not column:
                self.warnings.append(f"No prompts were found for {name}, and data.prompt_column names none. {blind}")
            if about or reads or not automatic:
                self._prompt_column = column

    def example(self, source: Source, cell: Any, column: str, id_column: str | None = None) -> Example:
        """Start an example, with no dimension or label yet. Its id is in ``id_column``, or else its image's name."""
        data, row = self.options, source.row
        name, image = self._image(cell, column, source.folders)
        example = Example(_id_in(row, id_column) if id_column else name, "", image, row.place, source.split)
        example.split = self._split(source, _id_in(row, data.id_column) if data.id_column else name)
        # Each split's table may count from 0.png.
        split, other = self._first.setdefault(example.id, (source.split, image))
        if split != source.split and other != image:
            example.id = f"{source.split or 'train'}/{example.id}"
        if self._prompt_column:
            example.prompt = _as_typed(unguard(row.optional_text(self._prompt_column))) or None
            if not example.prompt and any(question.reads_prompt for question in self.questions.values()):
                raise BadRow(NO_PROMPT, f"{self._prompt_column} is empty")
        for tag_name, tag in data.by.items():
            text = row.optional_text(tag.column or tag_name)
            if not (match := re.search(tag.pattern or "(?s)(.*)", text)):
                raise BadRow(NO_MATCH, f"{text!r} does not match {tag.pattern}")
            example.tags[tag_name] = match[1] or ""
        group = data.group_column
        if group in data.by and not example.tags[group]:
            raise BadRow(EMPTY, f"{group} is empty")
        example.group = _as_typed(example.tags.get(group) or row.text(group)) if group else example.prompt
        return example

    def _split(self, source: Source, name: str) -> str | None:
        data, listed = self.options, self._lists.of(name)
        if listed or not source.split_column:
            return listed or source.split
        split = split_in(source.row, source.split_column)
        has_table = {"val": data.val_table, "test": data.test_table}.get(split) is not None
        if data.split_column == _AUTO and (has_table or split in data.split_lists):
            raise InputError(
                f"{source.row.place}: {source.split_column} says {split}, but the settings name other rows for that "
                f"split. Set data.split_column={source.split_column} to use both, or null to ignore the column."
            )
        return split

    def finish(self, rows: Split) -> Split:
        """Settle what only the whole table shows."""
        data, examples = self.options, rows.examples
        self._lists.check()
        if "train" in data.split_lists:
            return rows.only(example for example in examples if example.split)
        if data.split_column == _AUTO and examples and not any(example.split for example in examples):
            shared = len(Path(os.path.commonpath([example.image.parent for example in examples])).parts)
            splits = [next(filter(None, map(split_named, e.image.parts[shared:-1])), None) for e in examples]
            if all(splits) and "train" in splits:
                for example, split in zip(examples, splits, strict=True):
                    example.split = split
        return rows

    def _image(self, cell: Any, column: str, folders: list[Path]) -> tuple[str, Path]:
        if isinstance(cell, dict):  # A `datasets` image.
            cell = cell.get("bytes") or cell.get("path")
        if isinstance(cell, Image.Image):
            try:
                read_image(cell).save(buffer := io.BytesIO(), "PNG", compress_level=1)
            except InputError as error:
                raise BadRow(NO_IMAGE, str(error)) from None
            cell = buffer.getvalue()
        if isinstance(cell, bytes):
            return (stored := self._cached_copy(cell)).name, stored
        if isinstance(cell, list):
            raise BadRow(NO_IMAGE, f"{column} is a list or an array")
        name = to_name(cell).removeprefix(self.options.image_prefix).replace("\\", "/")
        if not name:
            raise BadRow(EMPTY, f"{column} is empty")
        names, suffix = _spellings(name), self.options.image_suffix
        for folder in folders:
            for spelling in names:
                path = os.path.normpath(folder / (unescaped(spelling) + suffix))
                if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a cell that is too long for a name)
                    folders[:] = folders if Path(spelling).is_absolute() else [folder]
                    # A run's results hold each image's path as UTF-8, which a file's name need not be.
                    is_text = path == path.encode(errors="replace").decode()
                    return spelling, Path(path) if is_text else self._cached_copy(Path(path).read_bytes())
        return name, Path(os.path.normpath(folders[0] / (names[-1] + suffix)))

    def _cached_copy(self, content: bytes) -> Path:
        path = self.cache_dir / "images" / hashlib.sha256(content).hexdigest()[:32]
        if not path.exists():
            with atomic(path) as temporary:
                temporary.write_bytes(content)
        return path


def _id_in(row: Row, column: str) -> str:
    return to_name(row[column]) or row.text(column)  # The second reports an empty cell.


def _as_typed(text: str) -> str:
    """Text that was pasted from a web page or a Mac's file name is the same prompt, and the same group."""
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def _spellings(name: str) -> list[str]:
    """Label Studio names a file by its address on the server, and puts eight hex digits before an upload's name."""
    if not (match := _LABEL_STUDIO.fullmatch(unquote(name))):
        return [name]
    if match[2]:
        return [match[2]]
    stored = PurePosixPath(match[1]).name
    return [name, match[1], stored, re.sub(r"^[0-9a-f]{8}-", "", stored)]


def _prompt_question(name: str, words: int) -> str:
    if words == 2:
        return f'Is this a good image of "{PROMPT_SLOT}"?'
    return f'This image was made for the prompt "{PROMPT_SLOT}". Rate its {name.replace("_", " ")}.'
