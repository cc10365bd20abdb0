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
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.checks import BAD_IMAGE
from sa_iqa.data_modules.derived import Record, remembered, store_image, stored_image
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.user_tables import question_of
from sa_iqa.errors import InputError, first_few
from sa_iqa.files import digest
from sa_iqa.images.detection import Detector
from sa_iqa.images.intake import read_image
from sa_iqa.images.outputs import find_outputs
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.settings.schema import Settings
from sa_iqa.tasks.scale.genscale.levels import Judgement, read_levels
from sa_iqa.tasks.scale.genscale.questions import Questions
from sa_iqa.tasks.scale.genscale.reading import load_benchmark
from sa_iqa.tasks.scale.measure import Invalid, MeasuredPair, ObjectPair, PairMeasurer
from sa_iqa.tasks.scale.views import SLOTS, cut_views, word_measurement

log = logging.getLogger(__name__)


class ScaleQuestions(RewardDataModule):
    """What GenScale's images and the composites share."""

    def __init__(self, settings: Settings, device: torch.device) -> None:
        super().__init__(settings, device)
        self.slots, self.folder = SLOTS, settings.cache.folder() / "scale"
        self.questions = {
            name: question_of(name, dimension, named=True) for name, dimension in settings.dimensions.items()
        }
        self.mix = torch.eye(len(SLOTS)).tolist()
        self.measurer = measurer_of(settings, device)

    def record(self, image: Image.Image, pair: ObjectPair, seen: MeasuredPair, notes: dict[str, Any]) -> Record:
        views = [store_image(view, self.folder) for view in cut_views(image, seen, self.settings.backbone.image_size)]
        notes = notes | {"measured_factor": seen.ratio / pair.ratio.value}
        return {"views": views, "prompt": word_measurement(pair, seen), "notes": notes}

    def example(self, record: Record, place: str, split: str | None) -> Example:
        *earlier, last = (stored_image(name, self.folder) for name in record["views"])
        known: dict[str, Any] = {name: record[name] for name in ("prompt", "group", "notes")}
        known["seen"] = tuple(record.get("seen", ()))
        return Example(
            record["id"], self.dimension, last.path, place, split, record["label"], earlier=tuple(earlier), **known
        )


def measurer_of(settings: Settings, device: torch.device) -> PairMeasurer:
    return PairMeasurer(
        Segmenter(settings.segmenter.name, settings.segmenter.config, device),
        Detector(settings.detector.name, settings.detector.open_name, device),
    )


class GenScale(ScaleQuestions):
    def read(self) -> Split:
        data = self.settings.data
        if not (data.table and data.images):
            raise InputError(
                "GenScale holds prompts, not judged images. To evaluate a generator, run eval.py with "
                "outputs.NAME=DIR. To train, give data.images=DIR with its levels in data.table=FILE, "
                "or use data=coco or data=demo."
            )
        entries, sizes, _ = load_benchmark(data)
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

        rows, settings = Split(), self.settings
        for file, pairs in progress(asked.items(), "Measuring"):
            key = [digest(file), pairs, settings.backbone.image_size, settings.segmenter, settings.detector]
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
