"""Real edits that nobody rated, with their counterfactuals and painted ones: what the built-in judge is trained on."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import Field

from sa_iqa.console import progress
from sa_iqa.data_modules.derived import Record, cache_key, coco_digests
from sa_iqa.data_modules.edit_tables import QUESTION, EditTableOptions, EditTables
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.ordinal import OrdinalDataModule
from sa_iqa.data_modules.user_tables import FIX_COLUMNS
from sa_iqa.errors import InputError
from sa_iqa.images.boxes import Box
from sa_iqa.images.intake import read_image
from sa_iqa.settings import require
from sa_iqa.settings.schema import AbsolutePath, QuestionSettings
from sa_iqa.synthetic.coco import coco_assets, read_coco
from sa_iqa.synthetic.cutouts import Assets, Cutout, split_origins
from sa_iqa.tables.reading import DataTable
from sa_iqa.tasks.edit.measure import measure
from sa_iqa.tasks.edit.scene import Edit, working_copy
from sa_iqa.tasks.edit.variants import Contrast, Variants, level
from sa_iqa.tasks.edit.views import cut_views

_BORROWING = ("another_instruction", "spilled", "unrelated")
_MOST_OTHERS = 2
"""How many of its photograph's other instructions an edit is judged against, beside another photograph's."""


class UnratedOptions(EditTableOptions):
    painted: AbsolutePath | None = None
    """A case folder, whose training cases are painted and trained on too."""
    cutouts: AbsolutePath | None = None
    """A COCO folder, whose objects are added to the sources as further sound edits."""
    test_fraction: float = Field(default=0.1, ge=0.001, le=0.9)
    """The share of the photographs kept for testing, where the data names none."""
    val_fraction: float = Field(default=0.1, ge=0.001, le=0.9)
    """The share of the training photographs kept for validation, where the data names none."""


class UnratedEdit(QuestionSettings):
    question: str | None = QUESTION
    """`{prompt}` stands for the instruction. Only a vision-language model reads the rest."""
    words: list[str] = ["No", "Yes"]
    """Two words, or five from worst to best."""
    parts: list[Literal["done", "kept", "flaws", "realism"]] = ["done", "kept", "flaws", "realism"]
    """Those of the judge that are fitted to the rules. The others stay as they are, until an epoch."""


class UnratedEditsDataModule(EditTables):
    """A table of sources, instructions and results, each of which is taken to be right. No other column is read."""

    Options, Dimension = UnratedOptions, UnratedEdit

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        require(len(self.dimensions) == 1, "Unrated edits train one dimension.")
        self._shared = {key: arguments[key] for key in ("cache_dir", "segmenter", "device") if key in arguments}
        self._drawn = dict[str, float]()

    def require(self, table: DataTable) -> None:
        table.require([self.options.image_column], FIX_COLUMNS)

    def setup(self, stage: str | None = None) -> None:
        super().setup(stage)
        self.drawn[self.dimension] |= self._drawn.keys()

    def read(self) -> Split:
        data, real = self.options, []
        for source in self.sources([data.image_column]):
            with self.problems.at(source.row.place):
                real.append(self.example(source, source.row[data.image_column], data.image_column, data.id_column))
        real = self.linked(self.finish(Split(real))).examples
        self.stop_for_problems(bool(real))
        # Counterfactuals borrow from other rows, so the splits come first.
        fractions = {"test": data.test_fraction, "val": data.val_fraction}
        self._drawn = {name: share for name, share in fractions.items() if all(edit.split != name for edit in real)}
        free = (str(edit.group) for edit in real if edit.split in (None, "train"))
        splits, peers = split_origins(free, self._drawn, data.split_seed), defaultdict(list)
        for edit in real:
            edit.split = splits.get(str(edit.group), edit.split)
            peers[edit.split].append(edit)
        examples = [each for edit in progress(real, "Making counterfactuals") for each in self._examples(edit, peers)]
        if data.painted:
            cases = OrdinalDataModule(
                root=data.painted, dimensions=[self.dimension], image_size=self.image_size, **self._shared
            )
            examples += cases.painted(("train", "val")).examples
        return Split(examples)

    @cached_property
    def _cutouts(self) -> tuple[dict[str, list[Cutout]], str]:
        """Those of each split, and a key that covers their photographs and masks."""
        if not self.options.cutouts:
            return {}, ""
        photographs = read_coco(root := Path(self.options.cutouts))
        assets, fractions = (
            coco_assets(photographs, people=True),
            {"test": self.options.test_fraction, "val": self.options.val_fraction},
        )
        require(assets.cutouts, f"{root} has no whole object to cut out. Add photographs, or remove data.cutouts.")
        splits = split_origins((each.origin for each in assets.cutouts), fractions, self.options.split_seed)
        by_split = {split: Assets(assets.cutouts).of(splits, split).cutouts for split in set(splits.values())}
        return by_split, cache_key(splits, *coco_digests(root, photographs))

    def _examples(self, real: Example, splits: dict[Any, list[Example]]) -> Iterator[Example]:
        seed = int(cache_key(self.options.split_seed, _identity(real)), 16)
        rng, peers = np.random.default_rng(seed), splits[real.split]
        # A split of one photograph borrows from the training rows, which gives nothing of its own away.
        others = [peer for peer in peers if peer.group != real.group] or splits["train"] * (real.split != "train")
        require(others, f"The {real.split} split holds one photograph, and counterfactuals need two. Add rows.")
        stranger = min(others[:: 1 + len(others) // 500], key=lambda peer: cache_key(seed, _identity(peer)))
        turns = [str(peer.prompt) for peer in peers if peer.group == real.group and peer is not real][:_MOST_OTHERS]
        asked, files = [*turns, str(stranger.prompt)], [real.earlier[0].path, real.image, stranger.image]
        key = [seed, real.prompt, asked, self._cutouts[1], real.split]
        try:
            records = self.records(key, files, partial(self._records, real, stranger, asked, rng))
        except InputError as error:
            raise InputError(f"{real.place}: {error}") from None
        for number, record in enumerate(records):
            made = replace(real, id=f"{real.id} {number} {record['notes']['outcome']}", dimension=self.dimension)
            made.prompt, made.mos, made.notes = record["prompt"], record["level"], {"real": real.id} | record["notes"]
            if made.notes["outcome"] in _BORROWING:
                made.notes["borrowed"] = str(stranger.group)
            yield self.show(made, record["views"])

    def _records(
        self, real: Example, stranger: Example, asked: list[str], rng: np.random.Generator
    ) -> Iterator[Record]:
        source, instruction = read_image(real.earlier[0].path), str(real.prompt)
        edit = self.compare(source, read_image(real.image), None)
        borrowed = str(stranger.prompt), working_copy(read_image(stranger.image))
        variants = Variants(edit.scene.comparer.pixels, edit.change, instruction, asked, borrowed, rng)
        yield from self._ask_both_ways(edit, variants.questions())
        cutouts = self._cutouts[0].get(str(real.split))
        for variant in chain(variants, variants.with_cutouts(cutouts) if cutouts else ()):
            edit = self.compare(variant.source or source, variant.image, None)
            yield from self._ask_both_ways(edit, variant.questions)

    def _ask_both_ways(self, edit: Edit, questions: list[Contrast]) -> Iterator[Record]:
        """A reversed edit is compared anew, as a reward would compare it, since its change may lie elsewhere."""
        for backwards, alike in groupby(questions, lambda question: question.backwards):
            yield from self._ask(self.compare(edit.image, edit.source, None) if backwards else edit, list(alike))

    def _ask(self, edit: Edit, questions: list[Contrast]) -> Iterator[Record]:
        shown: dict[tuple[Box, Box | None], dict[str, str]] = {}
        for question in questions:
            measured = measure(edit, question.instruction)
            if (crops := (measured.region, measured.second)) not in shown:
                views = cut_views(self.slots, edit, measured, False, self.image_size)
                shown[crops] = dict(zip(self.slots, (self.store(view).digest for view in views), strict=True))
            notes = {"outcome": question.outcome} | measured.notes
            yield {
                "prompt": question.instruction,
                "views": shown[crops],
                "level": level(question.labels),
                "notes": notes | question.labels,
            }


def _identity(edit: Example) -> list[str | None]:
    """What an edit shows and was asked. Its id may hold a path, and a table must train alike in any folder."""
    return [edit.prompt, *(picture.hex() for picture in edit.sources[1:])]
