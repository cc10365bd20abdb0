"""Tables and folders of unrated images or edits, which a teacher labels once they are checked and split."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from sa_iqa.data_modules.edit_tables import QUESTION, EditTableOptions
from sa_iqa.data_modules.edits import EditsDataModule
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.image_folder import folder_table
from sa_iqa.data_modules.user_tables import FIX_COLUMNS, Source, TableOptions, UserTables
from sa_iqa.distill.teacher import Label, Teacher
from sa_iqa.errors import InputError, unknown
from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.asking import REFUSED, Fields
from sa_iqa.images.intake import files_under, may_be_image
from sa_iqa.rewards.words import Phrases
from sa_iqa.settings import require
from sa_iqa.settings.schema import QuestionSettings
from sa_iqa.tables.problems import BadRow
from sa_iqa.tables.reading import DataTable
from sa_iqa.tables.rows import column_key

log = logging.getLogger(__name__)

FUSED = "fused"
"""The dimension that learns the reward of a teacher which is more than a weighted mean, as a mix with floors is."""
_PROMPTS = ("prompt", "caption")


class DistilledTables(UserTables):
    """A subclass reads rows whose ratings are NaN, and notes in ``samples`` what the teacher is to be shown of each.

    Args:
        teacher: it is released once it has answered.
        record: the file that keeps its answers.
    """

    Options: ClassVar[Any] = TableOptions
    dimensions_are_optional = model_labelled = True

    def __init__(self, *, teacher: Teacher | None = None, record: Path | None = None, **arguments: Any) -> None:
        if not (teacher and record):
            raise InputError("recipe=distill is for train.py. To evaluate a student on ratings, use recipe=ratings.")
        super().__init__(**arguments)
        self.teacher, self._record_file = teacher, record
        self.samples: dict[str, Fields] = {}
        """By :meth:`sample_name`. The dimensions of a row share one."""
        self.labels: dict[str, Label] = {}
        credit = f"Model-labelled, by the teacher {teacher.name}."
        self.options.credit = f"{self.options.credit} {credit}" if self.options.credit else credit

    def sample_name(self, example: Example) -> str:
        return example.place

    def rate(self, example: Example, label: Label) -> None:
        example.mos = 1 + 4 * label.reward

    def _tables(self, wanted: Sequence[str]) -> Iterator[tuple[DataTable, list[Path], str | None]]:
        data = self.options
        folder = Path(data.table) if isinstance(data.table, str) else None
        files = files_under(folder) if folder and folder.is_dir() else []
        if not (folder and any(map(may_be_image, files))) or any(file.stem == "metadata" for file in files):
            yield from super()._tables(wanted)
            return
        require(
            data.val_table is None and data.test_table is None,
            "A folder of images goes with no other table. Put its images in subfolders called train, val and test.",
        )
        column = _PROMPTS[0] if data.prompt_column in ("auto", None) else data.prompt_column
        yield folder_table(folder, data.image_column, column), [folder], None

    def require(self, table: DataTable) -> None:
        """Prompts go to the teacher and decide the splits, whether or not the student reads them."""
        table.require([self.options.image_column], FIX_COLUMNS)
        if self.options.prompt_column == "auto":
            self._prompt_column = self._prompt_column or next(filter(table.has, _PROMPTS), None)

    def unrated(self, source: Source) -> Example:
        data = self.options
        return replace(
            self.example(source, source.row[data.image_column], data.image_column, data.id_column), mos=math.nan
        )

    def setup(self, stage: str | None = None) -> None:
        if self.splits:
            return
        super().setup(stage)
        for name in self.dimensions:  # Too few rows are refused before the teacher is paid.
            self.split(name, "train")
            self.split(name, "test")
        rated = self._label()
        self.teacher.release()
        self.stop_for_problems(bool(rated))
        for name, splits in self.splits.items():
            self.splits[name] = {key: split.only(rated) for key, split in splits.items()}
            require(
                not metrics.collapsed(np.array([example.mos for example in rated if example.dimension == name])),
                f"The teacher gives every image almost the same {name}, which leaves a student nothing to learn. "
                "Check its question, its phrases or its range, or add images that differ more.",
            )

    def _label(self) -> list[Example]:
        """Return the examples that got a rating. Unless bad rows are skipped, the first without one ends the asking."""
        asking, rated = defaultdict(list), list[Example]()
        for example in (each for name in self.dimensions for each in self.split(name, "all").examples):
            asking[self.sample_name(example)].append(example)
        names = list(asking)
        for index, label in self.teacher.label([self.samples[name] for name in names], self._record_file):
            examples = asking[names[index]]
            with self.problems.at(examples[0].place):
                if isinstance(label, InputError):
                    raise BadRow(REFUSED, str(label))
                for example in examples:
                    self.rate(example, label)
                self.labels[names[index]] = label
                rated += examples
            self.stop_for_problems(True)
        if unlabelled := len(names) - len(self.labels):
            log.warning("Leaving out %d rows that the teacher could not judge, which skipped.csv lists.", unlabelled)
        return rated


class StudentDimension(QuestionSettings):
    high: Phrases | None = None
    """Phrases for the top of the scale, from which a dual encoder starts. By default a teacher's own words."""
    low: Phrases | None = None
    """Phrases for the bottom of the scale."""


class DistilledImages(DistilledTables):
    """Images, and perhaps their prompts. The table's other columns are the teacher's metadata."""

    Dimension = StudentDimension

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        known = [*self.teacher.dimensions, FUSED]
        for name in self.dimensions.keys() - set(known):
            raise unknown("dimension of the teacher", name, known)
        self.labels_depend_on_prompts = self.teacher.needs_prompts

    def read(self) -> Split:
        rows = Split()
        for source in self.sources([self.options.image_column]):
            require(
                self._prompt_column or not self.teacher.needs_prompts,
                f"The teacher reads prompts, and {source.table.path} has none. Give them in a column called prompt, "
                "or in a .txt file beside each image. To learn only what needs none, set data.prompt_column=null.",
            )
            with self.problems.at(source.row.place):
                example = self.unrated(source)
                cells = {name: source.row[name] for name in source.table.columns}
                others = {
                    name: cell
                    for name, cell in cells.items()
                    if column_key(name) != column_key(self.options.image_column)
                }
                self.samples[example.place] = others | {"image": example.image, "prompt": example.prompt}
                rows.examples += [replace(example, dimension=name) for name in self.dimensions]
        return self.finish(rows)

    def rate(self, example: Example, label: Label) -> None:
        is_reward = example.dimension == FUSED or len(self.teacher.dimensions) == 1
        example.mos = 1 + 4 * (label.reward if is_reward else min(max(label.dimensions[example.dimension], 0), 1))


class StudentEdit(QuestionSettings):
    question: str | None = QUESTION
    """`{prompt}` stands for the instruction. Only a vision-language model reads the rest."""
    words: list[str] = ["No", "Yes"]
    """Two words, or five from worst to best."""


class DistilledEdits(DistilledTables, EditsDataModule):
    """Sources, instructions and results."""

    task, default_dimensions = "edit", ("edit",)
    Options, Dimension = EditTableOptions, StudentEdit  # type: ignore[assignment]

    def check_scales(self) -> None:
        require(len(self.dimensions) == 1, "A student of edits has one dimension, which learns the teacher's reward.")

    def read(self) -> Split:
        rows = Split()
        for source in self.sources([self.options.image_column]):
            with self.problems.at(source.row.place):
                example = replace(self.unrated(source), dimension=self.dimension)
                source_file = example.earlier[0].path
                self.samples[example.place] = {"image": example.image, "source": source_file, "prompt": example.prompt}
                rows.examples.append(example)
        return self.with_views(self.finish(rows))

    def rate(self, example: Example, label: Label) -> None:
        """The student multiplies by the measured reward itself, so it must not learn a teacher's a second time."""
        learned = None if self.teacher.is_described else label.dimensions.get("learned")
        example.mos = 1 + 4 * (label.reward if learned is None else learned)
