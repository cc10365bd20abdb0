"""Ordinal-reference cases as questions about edits: counterfactuals made here, and a user's rated outputs."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pydantic import Field

from sa_iqa.console import progress
from sa_iqa.data_modules.checks import BAD_IMAGE
from sa_iqa.data_modules.derived import CropsDataModule, Record, fingerprint, remembered, store_image, stored_image
from sa_iqa.data_modules.examples import SPLITS, Example, Split
from sa_iqa.data_modules.ratings import check_scale
from sa_iqa.errors import InputError, first_few
from sa_iqa.files import digest
from sa_iqa.images.boxes import Box, read_mask, shrink
from sa_iqa.images.intake import read_ahead, read_image
from sa_iqa.models.manifest import Manifest
from sa_iqa.settings import require
from sa_iqa.settings.schema import AbsolutePath, DataSettings, QuestionSettings
from sa_iqa.synthetic.stock import Cutout
from sa_iqa.tables.problems import BadRow, Fault
from sa_iqa.tables.reading import read_table
from sa_iqa.tasks.edit.alignment import Placement
from sa_iqa.tasks.edit.cases import layout
from sa_iqa.tasks.edit.cases.building import build_cases
from sa_iqa.tasks.edit.cases.case import Case, Job
from sa_iqa.tasks.edit.cases.counterfactuals import EditPainter
from sa_iqa.tasks.edit.cases.instructions import is_person, word
from sa_iqa.tasks.edit.cases.validation import load_cases
from sa_iqa.tasks.edit.measure import measure
from sa_iqa.tasks.edit.references import reshapes
from sa_iqa.tasks.edit.scene import Scene, Scenes
from sa_iqa.tasks.edit.views import SLOTS, WHOLE, cut_views

log = logging.getLogger(__name__)

_PAINTING_SIDE = 1280


NO_JOB = Fault("A row that belongs to no job", "Give a case_id of the case folder, and the pair A or B.")


class OrdinalOptions(DataSettings):
    val_fraction: float = Field(0.08, ge=0.001, le=0.9)
    """The share of the training cases that `data=coco` and `data=demo` keep for validation."""
    cases: int = Field(140, ge=3)
    """How many cases `data=coco` and `data=demo` build."""
    crops: bool = True
    """False shows the judge the whole images alone."""
    fields: dict[str, str] = {}
    """A case folder's own name for any of our fields, as in `data.fields.box_xywh=bbox`."""
    table: AbsolutePath | None = None
    """Editors' outputs with people's ratings: the columns `case_id`, `pair`, the image and the score."""
    columns: list[str] = []
    """Column names for a text table that has no header."""
    images: AbsolutePath | None = None
    """The folder that its image paths start from. By default the table's folder."""
    image_column: str = "image"
    """The column with an image's path."""
    image_suffix: str = ""
    """Added to each image cell, such as `.jpg`."""


class EditDimension(QuestionSettings):
    question: str | None = 'Asked: "{prompt}" Result: {seen}. Is it as asked? Answer yes or no.'
    """`{prompt}` stands for the instruction, and `{seen}` for the namer's words."""
    words: list[str] = ["No", "Yes"]
    """Two words, or five from worst to best."""
    column: str | None = None
    """The score's column in `data.table`. By default the dimension's name."""
    range: list[float] = [1, 5]
    """That score's lowest and highest value."""
    higher_is_better: bool = True
    """False where a lower score is better."""


class OrdinalDataModule(CropsDataModule):
    """A case folder in ``root``; or with ``kind="coco"`` or ``"demo"``, cases that it builds."""

    task, Options, Dimension, default_dimensions = "edit", OrdinalOptions, EditDimension, ("edit",)

    def __init__(self, *, kind: str = "cases", **arguments: Any) -> None:
        super().__init__(kind=kind, **arguments)
        require(kind != "cases" or self.options.root, "Name the case folder in data.root=DIR, or use data=demo.")
        require(kind == "cases" or not self.options.table, "Rated outputs belong to a case folder. Remove data=.")
        check_scale(f"dimensions.{self.dimension}", "range", self.dimensions[self.dimension].range)
        self.synthetic = True
        self._show(SLOTS if self.options.crops else WHOLE)

    def suit(self, manifest: Manifest) -> None:
        super().suit(manifest)
        self._show(manifest.dimensions[self.dimension].image_slots)

    def _show(self, slots: Sequence[str]) -> None:
        # The last two slots are one thing before and after. The namer sees the result, and the difference.
        self.slots, self.mix = slots, [[0.0] * (len(slots) - 2) + weights for weights in ([0, 1], [-1, 1])]

    def read(self) -> Split:
        data = self.options
        cases = load_cases(self._case_folder(), data.fields)
        if frozen := [case.id for case in cases if case.split is None]:
            raise InputError(
                f"{data.root}: {len(frozen)} cases have no split ({first_few(frozen, most=3)}), so they are for "
                "evaluation only, with eval.py and outputs.NAME=DIR. Train on `sa-iqa cases build`'s cases, or give "
                'each of your own a "split".'
            )
        rated = self._read_rated(cases)
        self.stop_for_problems(bool(cases))
        scenes = Scenes(self.segmenter)
        log.info("Making and measuring edits of %d cases, or finding them in the cache.", len(cases))
        examples: list[Example] = []
        for split in SPLITS:
            own, start = [case for case in cases if case.split == split], len(examples)
            donors = [_donor(case) for case in own if case.masks and not is_person(case.subject)]
            for case in progress(own, f"Editing {split} cases"):
                if data.limit is not None and len(examples) - start >= data.limit:
                    break
                key: list[Any] = [case.id, case.jobs, [each.id for each in own], case.subject]
                records = self._remembered(case, key, partial(self._counterfactuals, case, donors, scenes))
                for job, file, level in rated[case.id]:
                    key = [job, case.template, digest(file), file.name, level]
                    records += self._remembered(case, key, partial(self._rated, case, job, file, level, scenes))
                examples += [self._example(case, number, record) for number, record in enumerate(records)]
        return Split(examples)

    def _read_rated(self, cases: Sequence[Case]) -> dict[str, list[tuple[Job, Path, float]]]:
        """Return each case's outputs, with their levels from 1 to 5."""
        data, problems = self.options, self.problems
        rated = defaultdict[str, list[tuple[Job, Path, float]]](list)
        if not data.table:
            return rated
        ((name, dimension),) = self.dimensions.items()
        columns, (low, high) = ["case_id", "pair", data.image_column, dimension.column or name], dimension.range
        jobs = {(case.id, job.pair): job for case in cases for job in case.jobs}
        table = read_table(Path(data.table), columns, data.columns)
        for row in table.require(columns, f"Name them in data.image_column and dimensions.{name}.column."):
            with problems.at(row.place):
                if (key := (row.text("case_id"), row.text("pair").upper())) not in jobs:
                    raise BadRow(NO_JOB, " ".join(key))
                share = (row.number(columns[-1], low, high) - low) / (high - low)
                file = Path(
                    data.images or table.path.parent, row.text(data.image_column).replace("\\", "/") + data.image_suffix
                )
                try:
                    read_image(file)
                except InputError as error:
                    raise BadRow(BAD_IMAGE, str(error)) from None
                rated[key[0]].append((jobs[key], file, 1 + 4 * (share if dimension.higher_is_better else 1 - share)))
        return rated

    def _case_folder(self) -> Path:
        data, seed = self.options, self.options.split_seed
        root = Path(data.root) if data.root else None
        if data.kind == "cases" and root:
            return root
        arguments = (data.cases, seed, data.val_fraction, data.test_fraction)
        annotations = root and (root / "instances.json").is_file() and digest(root / "instances.json")
        folder = self.folder / "cases" / fingerprint([annotations, arguments])
        if not (folder / layout.SPECS).exists():
            build_cases(folder, "coco" if root else "drawn", root, *arguments)
        return folder

    def _remembered(self, case: Case, key: list[Any], make: Callable[[], Iterator[Record]]) -> list[Record]:
        masks = [digest(file) for file in case.masks.values()]
        key = [*key, digest(case.source), case.instances, case.split, masks]
        shared = [self.options.split_seed, self.tools, self.image_size, self.options.kind]
        try:
            return remembered(self.folder, [*key, *shared], make)
        except InputError as error:
            raise InputError(f"{case.place}: {error}") from None

    def _scene(self, case: Case, source: Image.Image, size: tuple[int, int], scenes: Scenes) -> Scene:
        """Built cases are seen through SAM2's masks, as a caller's will be. A user's own masks win."""
        scale = np.divide(source.size, size)
        points = [[(x * scale[0], y * scale[1]) for x, y in own] for own in case.points]
        supplied = self.options.kind == "cases"
        masks = [read_mask(file, size, source.size) if file and supplied else None for file in case.mask_files]
        return scenes.prepare(source, [box.resized(size, source.size) for box in case.boxes], points, masks)

    def _counterfactuals(self, case: Case, donors: Sequence[Cutout], scenes: Scenes) -> Iterator[Record]:
        whole = read_image(case.source)
        source = shrink(whole, _PAINTING_SIDE)
        scene = self._scene(case, source, whole.size, scenes)
        masks = [
            read_mask(file, whole.size, source.size) if file else read_mask(found, scene.comparer.size, source.size)
            for file, found in zip(case.mask_files, scene.masks, strict=True)
        ]
        rng = np.random.default_rng(int(fingerprint([self.options.split_seed, case.id]), 16))
        painter = EditPainter(source, masks, case.subject or case.template, donors, rng)
        for job in case.jobs:
            testing = case.split == "test"
            made = list(
                painter.for_testing(job.target, job.pair == "A") if testing else painter.for_training(job.target)
            )
            texts = {
                ask: word(ask, job.expression, case.subject or case.template, rng) for each in made for ask in each.asks
            }
            tasks = [(each.image, [texts[ask] for ask in each.asks]) for each in made]
            for each, records in zip(made, read_ahead(partial(self._inspect, source, scene, job), tasks), strict=True):
                for ask, record in zip(each.asks, records, strict=True):
                    notes = {"asked": ask.kind, "outcome": each.outcome(ask), "expected": each.verdict}
                    yield record | {"level": each.level(ask), "seen": each.seen, "notes": record["notes"] | notes}

    def _rated(self, case: Case, job: Job, file: Path, level: float, scenes: Scenes) -> Iterator[Record]:
        source = read_image(case.source)
        scene = self._scene(case, source, source.size, scenes)
        (record,) = self._inspect(source, scene, job, (read_image(file), [case.prompt(job)]))
        yield record | {"level": level, "rated": file.name}

    def _inspect(
        self, source: Image.Image, scene: Scene, job: Job, task: tuple[Image.Image, list[str]]
    ) -> list[Record]:
        edit, instructions = task
        change = scene.comparer.compare(edit)
        measured = {
            reshaped: measure(scene, change, job.target, reshaped) for reshaped in set(map(reshapes, instructions))
        }
        arguments = scene, change.placement or Placement(), next(iter(measured.values())), job.target
        views = cut_views(SLOTS, source, edit, *arguments, self.image_size)
        files = {slot: store_image(view, self.folder) for slot, view in zip(SLOTS, views, strict=True)}
        return [
            {"pair": job.pair, "prompt": text, "views": files}
            | {"notes": {"verdict": measured[reshapes(text)].verdict, "measured": measured[reshapes(text)].reward}}
            for text in instructions
        ]

    def _example(self, case: Case, number: int, record: Record) -> Example:
        *earlier, last = (stored_image(record["views"][slot], self.folder) for slot in self.slots)
        job = f"{case.id}_{record['pair']}"
        return Example(
            id=f"{job}_{number} {record.get('rated') or record['notes']['outcome']}",
            dimension=self.dimension,
            image=last.path,
            earlier=tuple(earlier),
            place=case.place,
            split=case.split,
            mos=float(record["level"]),
            prompt=record["prompt"],
            # A batch compares the edits of one target, and an interval draws whole photographs.
            group=job if case.split == "train" else case.origin,
            tags={"labels": "rated" if "rated" in record else "synthetic"} if self.options.table else {},
            seen=tuple(record.get("seen", ())),
            notes={"job": job} | record["notes"],
        )


def _donor(case: Case) -> Cutout:
    def load() -> Image.Image:
        image = read_image(case.source)
        mask = read_mask(next(iter(case.masks.values())), image.size, image.size)
        image.putalpha(Image.fromarray(mask))
        return image.crop(Box.around(mask))

    return Cutout(case.subject or "different object", case.origin, case.credit, load)
