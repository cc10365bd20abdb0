"""What every DataModule shares: its settings, the checks, the splits and the loaders."""

import hashlib
import json
import logging
import os
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar

import numpy as np
import torch
from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader
from typing_extensions import Self

from sa_iqa.data_modules import checks
from sa_iqa.data_modules.batches import Loaders
from sa_iqa.data_modules.examples import Example, Split, mark_alike_by_design, showing
from sa_iqa.data_modules.splits import Division, make_splits, record_lost_pairs, without_fitted
from sa_iqa.errors import InputError, unknown
from sa_iqa.images.fingerprints import has_likeness
from sa_iqa.legacy.records import fingerprint_text
from sa_iqa.models.manifest import Manifest, Question
from sa_iqa.settings import require
from sa_iqa.settings.schema import (
    PROMPT_SLOT,
    CacheSettings,
    DataSettings,
    DimensionSettings,
    QuestionSettings,
    Settings,
)
from sa_iqa.tables.problems import Problems

log = logging.getLogger(__name__)

# These name columns or entries beside the dimensions in result files, or end the names of a model's files.
_RESERVED = re.compile(r"overall|path|error|reward|rank|group|prompt|id|row|.*-(namer|baseline|fitted)", re.IGNORECASE)
_ONLY_EXACT = (
    "The earlier model knows its training images only by their exact pixels, so copies that were saved again "
    "may be among the test rows."
)


class RewardDataModule(LightningDataModule, ABC):
    """A subclass declares its settings in ``Options`` and ``Dimension``, and implements :meth:`read`.

    Args:
        dimensions: each dimension's settings by its name, as under ``dimensions`` in a recipe, or the names alone.
        batch_size: by default the module's ``training.batch_size``.
        cache_dir: where images that are made or unpacked are kept. By default the feature cache's folder.
        options: the ``data.*`` settings.
    """

    task: ClassVar[str]
    Options: ClassVar[type[DataSettings]] = DataSettings
    Dimension: ClassVar[type[DimensionSettings]] = QuestionSettings
    default_dimensions: ClassVar[Sequence[str]] = ()
    model_labelled: ClassVar[bool] = False

    def __init__(
        self,
        *,
        dimensions: Mapping[str, Any] | Sequence[str] | None = None,
        batch_size: int | None = None,
        cache_dir: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        self.options: Any = self.Options.of(options, "data")
        self.dimensions = self.read_dimensions(dimensions or self.default_dimensions)
        require(
            self.dimensions,
            "Name at least one score, as in dimensions.quality.column=mos dimensions.quality.range=[1,5].",
        )
        self.dimension, self.batch_size = next(iter(self.dimensions)), batch_size
        self.cache_dir = CacheSettings.of({"dir": cache_dir}, "cache").folder()
        self.synthetic: bool = self.options.synthetic
        self.origin: dict[str, Any] = {}
        """What a model's card says of a public data set."""
        self.slots: Sequence[str] = ("image",)
        """The images that each question shows, in order."""
        self.can_read_prompts = True
        """False where the model will have no adapter. It is set before :meth:`setup`."""
        self.warnings: list[str] = []
        """Sentences that a run prints, and that its report and card repeat."""
        self.not_checked: list[str] = []
        """What its splits leave unknown, for the report and the card."""
        self.problems = Problems()
        """Bad rows, which stop a run unless ``data.skip_bad_rows`` is set."""
        self.set_aside: dict[str, Problems] = {}
        """For each dimension, the sound rows that are in no split."""
        self.parts: Mapping[str, RewardDataModule] = {}
        """Its sources, where it joins several."""
        self.drawn: dict[str, set[str]] = {}
        """For each dimension, the splits that the files did not give."""
        self.questions = {
            name: question_of(name, settings)
            for name, settings in self.dimensions.items()
            if isinstance(settings, QuestionSettings)
        }
        self.splits: dict[str, dict[str, Split]] = {}
        self.keep_whole: Callable[[Any, Mapping[str, Split]], Mapping[str, Division] | None] | None = None
        """A run sets it before :meth:`setup`. Given this and each dimension's rows, it may return those undivided."""
        self.is_whole = False
        """Whether it did. Every row is then in the training split, to be cross-validated."""
        self.fitted_before = set[Example]()
        """The examples that show an image which the model that training goes on from was fitted on."""
        self.loaders: Loaders | None = None
        """A module sets it, to be served its own dimension with cached features."""

    @classmethod
    def from_settings(cls, settings: Settings, device: torch.device, /, **more: Any) -> Self:
        """Build the DataModule of a run. A subclass passes what else it needs of the settings as ``more``."""
        data = cls(dimensions=settings.dimensions, cache_dir=settings.cache.dir, **dict(settings.data), **more)
        data.can_read_prompts = settings.lora.enabled or settings.training.whole_model
        return data

    @classmethod
    def read_dimensions(cls, given: Mapping[str, Any] | Sequence[str]) -> dict[str, Any]:
        names = [given] if isinstance(given, str) else given
        named = given if isinstance(given, Mapping) else {name: {} for name in names}
        for name in named:
            require(
                re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII),
                f"dimensions.{name}: a name starts with a letter, and holds letters, digits, _ and -.",
            )
            require(not _RESERVED.fullmatch(name), f"dimensions.{name}: result files use the name. Choose another.")
        return {name: cls.Dimension.of(settings, f"dimensions.{name}") for name, settings in named.items()}

    def match_model(self, manifest: Manifest) -> None:
        """Before :meth:`setup`, prepare to be read by a stored model."""

    def sources_of(self, dimension: str) -> list[str]:
        """Name the sources that rate a dimension."""
        return [name for name, part in self.parts.items() if dimension in part.dimensions]

    @abstractmethod
    def read(self) -> Split:
        """Return every row's examples, fill ``questions``, and record bad rows in ``problems``."""

    def setup(self, stage: str | None = None) -> None:
        if self.splits:
            return
        options, read = self.options, self.read()
        named_groups, hold_out = bool(getattr(options, "group_column", None)), getattr(options, "hold_out", {})
        rows = read.only(checks.check_rows(read.examples, self.problems, named_groups, options.near_copies))
        self.stop_for_problems(bool(rows))
        if self.problems:
            log.warning("Leaving out %d bad rows, which skipped.csv lists.", len(self.problems))
        record_lost_pairs(read, [rows], checks.BROKEN_PAIR, self.problems)
        tables = {name: rows.only(each for each in rows.examples if each.dimension == name) for name in self.dimensions}
        splits, whole = {}, self.keep_whole and self.keep_whole(self, tables)
        self.is_whole = bool(whole)
        for name, of_dimension in tables.items():
            for tag, value in hold_out.items():
                if value not in (values := {example.tags[tag] for example in of_dimension.examples}):
                    raise unknown(f"value of data.hold_out.{tag}", value, values)
            splits[name], self.drawn[name], self.set_aside[name] = (
                whole[name] if whole else make_splits(of_dimension, options, named_groups, hold_out)
            )
            for reason, count in Counter(problem.fault.name for problem in self.set_aside[name]).items():
                log.warning("%s: %d left out of %s, and listed in skipped.csv.", reason, count, name)
        for warning in self.warnings:
            log.warning("%s", warning[:1].upper() + warning[1:])
        self.splits = splits
        self._mark_alike_by_design()

    def _mark_alike_by_design(self) -> None:
        mark_alike_by_design(named for splits in self.splits.values() for named in splits.items())

    def keep_out_of_tests(self, pictures: np.ndarray) -> None:
        """After :meth:`setup`, take the pictures with these fingerprints out of validation and testing."""
        if len(pictures) and not has_likeness(pictures).any() and _ONLY_EXACT not in self.warnings:
            log.warning(_ONLY_EXACT)
            self.warnings.append(_ONLY_EXACT)
        for name, splits in self.splits.items():
            fitted, tested = showing(self.split(name, "all").examples, pictures), len(splits["test"])
            division = Division(splits, self.drawn[name], self.set_aside[name])
            self.splits[name] = without_fitted(division, fitted, self.options)
            require(
                self.splits[name]["test"] or not tested,
                f"The model was fitted on {len(fitted)} images of {name}, which leaves none to test on. Add rows with "
                "other images. To add a dimension on these ones, train it without model=, and use sa-iqa merge.",
            )
            if fitted - self.fitted_before:
                log.info(
                    "%s: the model was fitted on %d of these images, so they are not tested on.", name, len(fitted)
                )
            self.fitted_before |= fitted
        self._mark_alike_by_design()

    def require_dimensions(self, names: Sequence[str]) -> None:
        for name in set(names) - self.dimensions.keys():
            raise unknown("dimension in this data", name, self.dimensions)

    @property
    def left_out(self) -> Problems:
        """Every row and pair that is in no split, with its place and the reason."""
        every = Problems()
        for problem in chain(self.problems, *self.set_aside.values()):
            every.add(*problem)
        return every

    def left_out_counts(self, dimension: str) -> dict[str, int]:
        """Count ``left_out`` by reason. Bad rows count for every dimension."""
        return dict(Counter(problem.fault.name for problem in chain(self.problems, self.set_aside[dimension])))

    def stop_for_problems(self, any_left: bool) -> None:
        if self.problems and not (self.options.skip_bad_rows and any_left):
            raise self.problems.error("To leave them out instead, set data.skip_bad_rows=true." if any_left else "")

    def split(self, dimension: str, name: str) -> Split:
        """Return a split that a run cannot do without. ``all`` joins the three."""
        splits = self.splits[dimension]
        split = sum(splits.values(), Split()) if name == "all" else splits[name]
        if not split or (split.examples[0].mos is None and not split.pairs):
            lost = "".join(f" {reason}: {count} left out." for reason, count in self.left_out_counts(dimension).items())
            raise InputError(
                f"The {name} split of {dimension} has no {'pairs' if split else 'rows'}.{lost} Rows that share a group "
                "or show one picture stay together, so add rows of other groups, name the splits with "
                "data.split_column, or raise data.limit. If your pictures are alike by design, set "
                "data.near_copies=false."
            )
        return split

    def fingerprint(self) -> str:
        """Hash all that training reads, to tell whether a checkpoint still belongs to this data."""
        rows: list[object] = []
        for split in (split for splits in self.splits.values() for split in splits.values()):
            rows += [[(e.id, e.digest, e.mos, e.sd, _given(e), e.group) for e in split.examples], split.pair_indices()]
        return hashlib.sha256(fingerprint_text(self.questions, rows).encode()).hexdigest()

    def train_dataloader(self) -> DataLoader[Any]:
        return self._loader("train")

    def val_dataloader(self) -> DataLoader[Any]:
        return self._loader("val")

    def test_dataloader(self) -> DataLoader[Any]:
        return self._loader("test")

    def predict_dataloader(self) -> DataLoader[Any]:
        return self._loader("predict")

    def _loader(self, name: str) -> DataLoader[Any]:
        self.setup()
        loaders = self.loaders or Loaders.of_all(self.splits.values())
        return loaders.make(name, self.batch_size, self.options.num_workers)


def question_of(name: str, dimension: QuestionSettings) -> Question:
    subject, rates = name.replace("_", " "), len(dimension.words) == 5
    text = dimension.question or (f"Rate this image's {subject}." if rates else f"Is this image's {subject} good?")
    stem = dimension.stem if dimension.stem is not None else f"The {subject} is" if rates else ""
    wording = {"text": text, "stem": f"{stem.strip()} ".lstrip(), "words": dimension.words}
    return Question.model_validate(wording | {"reads_prompt": PROMPT_SLOT in text})


def _given(example: Example) -> str | None:
    """What a head is given beside the images, as text."""
    return example.prompt if example.measurements is None else json.dumps(example.measurements._asdict())
