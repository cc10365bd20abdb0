"""What every benchmark's DataModule shares: the checks, the splits and the loaders."""

import hashlib
import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from operator import attrgetter

import torch
from pytorch_lightning import LightningDataModule
from torch import Generator
from torch.utils.data import DataLoader, Dataset

from sa_iqa.data_modules import checks
from sa_iqa.data_modules import negatives as made
from sa_iqa.data_modules.batches import Batches
from sa_iqa.data_modules.examples import Split
from sa_iqa.data_modules.splits import make_splits
from sa_iqa.errors import InputError, unknown
from sa_iqa.images.alterations import ALTERATIONS, RESIZED
from sa_iqa.models.manifest import Question
from sa_iqa.settings.schema import Settings
from sa_iqa.tables.problems import Problems

log = logging.getLogger(__name__)


class RewardDataModule(LightningDataModule, ABC):
    """A subclass implements :meth:`read`. The loaders serve the dimensions in ``served``."""

    def __init__(self, settings: Settings, device: torch.device) -> None:
        super().__init__()
        self.settings, self.device = settings, device
        self.synthetic = settings.data.synthetic
        self.dimension = next(iter(settings.dimensions))
        self.served = [self.dimension]
        self.slots: Sequence[str] = ("image",)
        self.mix: Sequence[Sequence[float]] = ((1.0,),)
        """The namer's views, as a weight for each slot."""
        self.problems = Problems()
        self.questions: dict[str, Question] = {}
        self.splits: dict[str, dict[str, Split]] = {}

    @abstractmethod
    def read(self) -> Split:
        """Return every row's examples, fill ``questions``, and record bad rows in ``problems``."""

    def setup(self, stage: str | None = None) -> None:
        if self.splits:
            return
        settings = self.settings
        for name in settings.training.negatives:
            if name not in (known := ALTERATIONS.keys() - RESIZED):
                raise unknown("probe in training.negatives", name, known)
        rows = self._check(self.read())
        for name in settings.dimensions:
            own = rows.only(example for example in rows.examples if example.dimension == name)
            for tag, value in settings.data.hold_out.items():
                if value not in (values := {example.tags[tag] for example in own.examples}):
                    raise unknown(f"value of data.hold_out.{tag}", value, values)
            self.splits[name] = make_splits(own, settings.data, settings.seed)

    def _check(self, rows: Split) -> Split:
        data, problems = self.settings.data, self.problems
        examples = checks.check_one_split(rows.examples, attrgetter("image"), checks.SHARED_IMAGE, problems)
        examples = checks.check_ids(examples, problems)
        if data.group_column:
            examples = checks.check_one_split(examples, attrgetter("group"), checks.SHARED_GROUP, problems)
        examples = checks.check_images(examples, problems)
        self.stop_for_problems(bool(examples))
        if problems:
            log.warning("Leaving out %d bad rows, which skipped.csv lists.", len(problems))
        checks.warn_of_copies(examples)
        return rows.only(examples)

    def stop_for_problems(self, any_left: bool) -> None:
        if self.problems and not (self.settings.data.skip_bad_rows and any_left):
            raise self.problems.error("To leave them out instead, set data.skip_bad_rows=true." if any_left else "")

    def split(self, dimension: str, name: str) -> Split:
        """Return a split that a run cannot do without. ``all`` joins the three."""
        splits = self.splits[dimension]
        split = sum(splits.values(), Split()) if name == "all" else splits[name]
        if not split or (split.examples[0].mos is None and not split.pairs):
            raise InputError(
                f"The {name} split of {dimension} has no {'pairs' if split else 'rows'}. Rows that share a group, "
                "prompt or image stay together, so add rows of other groups, name the splits with data.split_column, "
                "or raise data.limit."
            )
        return split

    def negatives(self, train: Split) -> Split:
        settings, training = self.settings, self.settings.training
        return made.negatives(
            train, training.negatives, training.negatives_each, settings.seed, settings.cache.folder()
        )

    def fingerprint(self) -> str:
        """Hash all that training reads, to tell whether a checkpoint still belongs to this data."""
        rows: list[object] = [self.questions]
        for split in (split for splits in self.splits.values() for split in splits.values()):
            rows += [[(e.id, e.digest, e.mos, e.sd, e.prompt, e.group) for e in split.examples], split.pair_indices()]
        return hashlib.sha256(repr(rows).encode()).hexdigest()

    def served_split(self, name: str) -> Split:
        return sum((self.splits[dimension][name] for dimension in self.served), Split())

    def train_dataloader(self) -> DataLoader[Split]:
        settings, rows = self.settings, Split()
        for dimension in self.served:
            train = self.splits[dimension]["train"]
            rows += train + self.negatives(train)
            rows += made.mismatches(train, settings.dimensions[dimension].mismatches, settings.seed)
        return _loader(Batches(rows, settings.training.batch_size, settings.seed))

    def val_dataloader(self) -> DataLoader[Split]:
        examples, size = self.served_split("val").examples, self.settings.training.batch_size
        batches = [Split(examples[start : start + size]) for start in range(0, len(examples), size)]
        return _loader(batches)

    def transfer_batch_to_device(self, batch: Split, device: object, dataloader_idx: int) -> Split:
        """A batch holds no tensors. The model fetches its images' features from the cache."""
        return batch


class _Ready(Dataset[Split]):
    """The sampler already yields whole batches."""

    def __getitem__(self, batch: Split) -> Split:
        return batch


def _loader(batches: Batches | list[Split]) -> DataLoader[Split]:
    # Without a generator of its own, a loader draws from the global one, at another point in a resumed run.
    return DataLoader(_Ready(), sampler=batches, batch_size=None, collate_fn=lambda batch: batch, generator=Generator())
