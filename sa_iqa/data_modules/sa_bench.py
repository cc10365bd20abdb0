"""SA-BENCH: per dimension and split, a JSONL of prompts joined to a CSV of ratings by the image's file stem."""

import logging
import os
import re
import statistics
from collections import Counter
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar

from pydantic import Field

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.checks import REPEATED_ID
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.errors import InputError, first_few, unknown
from sa_iqa.models.manifest import Question
from sa_iqa.settings.schema import RATING_WORDS, SA_BENCH_DIMENSIONS, DataSettings, DimensionSettings
from sa_iqa.sources import locate_data
from sa_iqa.tables.problems import BadRow, Fault
from sa_iqa.tables.reading import read_table
from sa_iqa.tables.rows import Row

log = logging.getLogger(__name__)

NO_RATING = Fault("A JSONL row with no CSV row", "Add its id to the CSV, or remove it.")
NOT_ONE_IMAGE = Fault("A row without exactly one image", "List one path under images.")
BAD_RESPONSE = Fault("A response with no rating word", f"End it with one of {', '.join(RATING_WORDS)}.")
OTHER_WORDING = Fault("A wording unlike the dimension's other rows", "Use one query and one answer stem for all.")

_OTHER_DATA = "Set data.root= to a copy of SA-BENCH, or try data=demo."


class SABenchOptions(DataSettings):
    hub_id: str = "gaoyuan-ai/SA-BENCH"
    """The data set to download when `root` is not given."""
    prompt: int = Field(4, ge=1, le=4)
    """Which of the four wordings to read."""


class SABenchDataModule(RewardDataModule):
    """SA-BENCH's interiors. Its files give each dimension its columns and its wording."""

    task, Dimension, default_dimensions = "rating", DimensionSettings, SA_BENCH_DIMENSIONS
    Options: ClassVar[type[DataSettings]] = SABenchOptions

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        for name in self.dimensions.keys() - SA_BENCH_DIMENSIONS:
            raise unknown("SA-BENCH dimension", name, SA_BENCH_DIMENSIONS)
        self.origin = {"dataset": self.options.hub_id, "sa_bench": True}

    def root(self) -> Path:
        data = self.options
        if data.root is None:
            return self._download()
        if not (Path(data.root) / "annotations").is_dir():
            raise InputError(f"{data.root} has no annotations folder. {_OTHER_DATA}")
        return Path(data.root)

    def _patterns(self, dimension: str, split: str) -> tuple[str, str]:
        start = f"annotations/{dimension}_*_{split}"
        return f"{start}.csv", f"{start}_prompt{self.options.prompt}.jsonl"

    def _download(self) -> Path:
        names, hub_id = self.dimensions, self.options.hub_id
        patterns = [pattern for name in names for split in ("train", "test") for pattern in self._patterns(name, split)]
        patterns += [f"images/{name}/*" for name in names]
        log.info("Fetching %s from %s.", ", ".join(names), hub_id)
        return locate_data(hub_id, patterns, _OTHER_DATA)

    def read(self) -> Split:
        root, rows = self.root(), Split()
        self.test_tables = {name: _one_file(root, self._patterns(name, "test")[0]) for name in self.dimensions}
        for dimension in self.dimensions:
            found = [item for split in ("train", "test") for item in self._read_split(root, dimension, split)]
            for (text, stem), _ in Counter(wording for _, wording in found).most_common(1):
                self.questions[dimension] = Question(text=text, stem=stem, words=RATING_WORDS)
                for example, wording in found:
                    if wording == (text, stem):
                        rows.examples.append(example)
                    else:
                        self.problems.add(example.place, OTHER_WORDING, f"it has {wording[0]!r} and {wording[1]!r}")
        return rows

    def _read_split(self, root: Path, dimension: str, split: str) -> list[tuple[Example, tuple[str, str]]]:
        csv_file, jsonl_file = (_one_file(root, pattern) for pattern in self._patterns(dimension, split))
        ratings = self._ratings(csv_file, dimension)
        columns = ["query", "response", "images"]
        found, asked = [], set()
        for row in read_table(jsonl_file, columns).require(columns, "Use SA-BENCH's own files."):
            with self.problems.at(row.place):
                image = _image(row, root)
                asked.add(image.stem)
                if image.stem not in ratings:
                    raise BadRow(NO_RATING, f"{image.stem} is not in {csv_file.name}")
                wording, rating = _wording(row), ratings[image.stem]
                with self.problems.at(rating.place):
                    example = Example(image.stem, dimension, image, row.place, split)
                    _rate(example, rating)
                    found.append((example, wording))
        if unused := [name for name in ratings if name not in asked]:
            log.warning(
                "%d rows of %s have no JSONL row and are not used: %s.", len(unused), csv_file, first_few(unused)
            )
        return found

    def _ratings(self, file: Path, dimension: str) -> dict[str, Row]:
        columns = ["id", f"{dimension}_score_mos"]
        ratings: dict[str, Row] = {}
        for row in read_table(file, columns).require(columns, "Use SA-BENCH's own column names."):
            with self.problems.at(row.place):
                if (first := ratings.setdefault(row.text("id"), row)) is not row:
                    raise BadRow(REPEATED_ID, f"{row.text('id')} is also at {first.place}")
        return ratings


def _one_file(root: Path, pattern: str) -> Path:
    files = sorted(root.glob(pattern))
    if len(files) != 1:
        found = first_few([file.name for file in files]) or "none"
        raise InputError(f"{root} must hold one file like {pattern}, but has {found}. {_OTHER_DATA}")
    return files[0]


def _image(row: Row, root: Path) -> Path:
    paths = row.items("images")
    if len(paths) != 1 or not isinstance(paths[0], str):
        raise BadRow(NOT_ONE_IMAGE, f"images is {paths}")
    path = PurePosixPath(paths[0].strip().replace("\\", "/"))
    # Not resolved: in a Hub snapshot each file is a link to a blob, whose name is no id.
    return Path(os.path.normpath(root.joinpath(*path.parts[path.parts[:1] == ("SA-BENCH",) :])))


def _wording(row: Row) -> tuple[str, str]:
    if not (question := Question.of_row(row.text("query"), row.text("response"))):
        raise BadRow(BAD_RESPONSE, f"response is {row.text('response')!r}")
    return question.text, question.stem


def _rate(example: Example, row: Row) -> None:
    example.mos = row.number(f"{example.dimension}_score_mos", 1, 5)
    raters = [column for column in row.cells if re.fullmatch(rf"{example.dimension}_score_\d+", column)]
    scores = [score for column in raters if (score := row.optional_number(column, 1, 5)) is not None]
    if len(scores) > 1:
        example.sd, example.raters = statistics.stdev(scores), len(scores)
    if row.has("model"):
        example.tags["model"] = row.text("model")
