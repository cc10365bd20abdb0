"""GenScale as questions about scale: a generator's outputs, with the official judge's levels or a user's own."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import torch
from PIL import Image

from sa_iqa.console import progress
from sa_iqa.data_modules.checks import BAD_IMAGE
from sa_iqa.data_modules.derived import CropsDataModule, Record, remembered, store_image, stored_image
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.errors import InputError, first_few
from sa_iqa.files import digest
from sa_iqa.images.intake import read_image
from sa_iqa.images.outputs import find_outputs
from sa_iqa.settings.schema import AbsolutePath, DataSettings, QuestionSettings
from sa_iqa.tasks.scale import GENSCALE
from sa_iqa.tasks.scale.genscale.levels import Judgement, read_levels
from sa_iqa.tasks.scale.genscale.questions import Questions
from sa_iqa.tasks.scale.genscale.reading import load_benchmark
from sa_iqa.tasks.scale.measure import Invalid, MeasuredPair, ObjectPair, PairMeasurer
from sa_iqa.tasks.scale.ratio import LEVEL_WORDS
from sa_iqa.tasks.scale.views import SLOTS, cut_views, word_measurement

log = logging.getLogger(__name__)


class ScaleOptions(DataSettings):
    sizes: AbsolutePath | None = None
    """A table with `category_name` and `typical_len_cm`. By default GenScale's, or rough ones for COCO."""


class GenScaleOptions(ScaleOptions):
    hub_id: str = GENSCALE
    """The data set to download when `root` is not given."""
    table: AbsolutePath | None = None
    """Levels: the official judge's file, or a table with `task_id`, `anchor`, `target` and `level`."""
    images: AbsolutePath | None = None
    """The generator's outputs that those levels are about."""


class ScaleDimension(QuestionSettings):
    question: str | None = "{prompt} Scene: {seen}. Its true size?"
    """`{prompt}` stands for what was measured, and `{seen}` for the namer's words."""
    stem: str | None = "It is"
    """The answer up to its word."""
    words: list[str] = list(LEVEL_WORDS)
    """Five words, from far too small to far too large."""


class ScaleDataModule(CropsDataModule):
    """What GenScale's images and the composites share."""

    task, Dimension, default_dimensions = "scale", ScaleDimension, ("scale",)

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.slots, self.mix = SLOTS, torch.eye(len(SLOTS)).tolist()
        self.measurer = PairMeasurer(self.segmenter, self.detector)

    def record(self, image: Image.Image, pair: ObjectPair, seen: MeasuredPair, notes: dict[str, Any]) -> Record:
        views = [store_image(view, self.folder) for view in cut_views(image, seen, self.image_size)]
        notes = notes | {"measured_factor": seen.ratio / pair.ratio.value}
        return {"views": views, "prompt": word_measurement(pair, seen), "notes": notes}

    def example(self, record: Record, place: str, split: str | None) -> Example:
        *earlier, last = (stored_image(name, self.folder) for name in record["views"])
        known: dict[str, Any] = {name: record[name] for name in ("prompt", "group", "notes")}
        known["seen"] = tuple(record.get("seen", ()))
        return Example(
            record["id"], self.dimension, last.path, place, split, record["label"], earlier=tuple(earlier), **known
        )


class GenScaleDataModule(ScaleDataModule):
    """A generator's outputs for GenScale's prompts, with a level for each pair."""

    Options = GenScaleOptions

    def read(self) -> Split:
        data, self.origin = self.options, {"dataset": self.options.hub_id}
        if not (data.table and data.images):
            raise InputError(
                "GenScale holds prompts, not judged images. To evaluate a generator, run eval.py with "
                "outputs.NAME=DIR. To train, give data.images=DIR with its levels in data.table=FILE, "
                "or use data=coco or data=demo."
            )
        entries, sizes, _ = load_benchmark(data.root, data.hub_id, data.sizes)
        files = find_outputs(Path(data.images), [entry.id for entry in entries], f"{entries[0].id}.png")
        questions, by_image, left_out = Questions(Path(data.images), sizes), defaultdict(list), []
        for each in read_levels(Path(data.table), entries):
            if each.level is None:
                left_out.append(f"{each.entry.id} ({each.reason})")
            elif each.entry.id in files:
                by_image[files[each.entry.id]].append(each)
            else:
                self.problems.add(each.place, BAD_IMAGE, f"{data.images} has no image for {each.entry.id}")
        asked = {}
        for file, own in progress(by_image.items(), "Checking images"):
            try:
                size = read_image(file).size
            except InputError as error:
                self.problems.add(own[0].place, BAD_IMAGE, str(error))
            else:
                asked[file] = [questions.pair(each.entry, each.ratio, size) for each in own]
        self.stop_for_problems(bool(asked))

        rows = Split()
        for file, pairs in progress(asked.items(), "Measuring"):
            key = [digest(file), pairs, self.image_size, self.tools]
            records = remembered(self.folder, key, partial(self._measure, file, pairs))
            for each, record in zip(by_image[file], records, strict=True):
                if "invalid" in record:
                    left_out.append(f"{each.entry.id} ({record['invalid']})")
                else:
                    rows.examples.append(self.example(record | _label(each, record), each.place, None))
        if left_out:
            log.warning(
                "%d pairs are invalid or have no level, and are left out: %s.", len(left_out), first_few(left_out)
            )
        return rows

    def _measure(self, file: Path, pairs: list[ObjectPair]) -> Iterator[Record]:
        image = read_image(file)
        for pair, seen in zip(pairs, self.measurer.sight(image, pairs), strict=True):
            yield {"invalid": str(seen)} if isinstance(seen, Invalid) else self.record(image, pair, seen, {})


def _label(each: Judgement, record: Record) -> Record:
    assert each.level is not None
    notes = record["notes"] | {"true_level": int(each.level + 0.5), "layout": each.entry.scenario, "altered": "no"}
    return {"id": ", ".join(each.key), "label": each.level, "group": each.entry.group, "notes": notes}
