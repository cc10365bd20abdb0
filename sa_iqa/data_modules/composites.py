"""Synthetic scenes with known size errors, as questions about scale."""

import logging
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from sa_iqa.console import progress
from sa_iqa.data_modules.derived import Record, cache_key
from sa_iqa.data_modules.examples import Split
from sa_iqa.data_modules.genscale import INVALID_PAIR, ScaleDataModule, ScaleOptions
from sa_iqa.errors import first_few
from sa_iqa.synthetic import drawn
from sa_iqa.synthetic.coco import coco_assets
from sa_iqa.synthetic.cutouts import split_origins
from sa_iqa.tasks.scale.composites import SceneSampler, obscured
from sa_iqa.tasks.scale.measure import Invalid, MeasuredPair, ObjectPair
from sa_iqa.tasks.scale.ratio import BOUNDS, Ratio, level_of, position_of
from sa_iqa.tasks.scale.sizes import COCO_LENGTHS_CM, Sizes

log = logging.getLogger(__name__)

TEST_FACTORS = (0.3, 0.6, 1, 1.4, 2)
_EDGES = np.log([0.22, *BOUNDS, 2.6])
_OBSCURED_EVERY = 7
"""One scene in this many comes again with an object blurred or hidden, labelled as far from right."""


class CompositesOptions(ScaleOptions):
    scenes: int = Field(1500, ge=10)
    """The training scenes. A tenth as many validate, and as many test."""


class CompositesDataModule(ScaleDataModule):
    """Scenes composed of the objects in a COCO folder, or with no ``root`` of drawn ones."""

    Options = CompositesOptions

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        data, self.synthetic, self.drawn_splits = self.options, True, set(self.fractions)
        self._assets = coco_assets(self.coco[0]) if data.root else drawn.drawn_assets(20, data.split_seed)
        self.lengths: dict[str, float] = dict(COCO_LENGTHS_CM if data.root else drawn.LENGTHS_CM)
        self.lengths |= Sizes(Path(data.sizes)).lengths if data.sizes else {}
        if unknown := sorted({cutout.name for cutout in self._assets.cutouts} - self.lengths.keys()):
            log.warning("No length is known for %s, which are left out. Give it in data.sizes.", first_few(unknown))
        self._origins = split_origins((each.origin for each in self._assets.backdrops), self.fractions, data.split_seed)
        self.sampler = cache(self._sampler)

    def _sampler(self, split: str) -> SceneSampler:
        rng = np.random.default_rng(self.options.split_seed)
        return SceneSampler(self._assets.of(self._origins, split), self.lengths, rng)

    def read(self) -> Split:
        data, rows = self.options, Split()
        key = cache_key(self.coco[1], self.lengths, self._origins, data.split_seed)
        log.info("Composing and measuring scenes, or finding them in the cache.")
        # Each ten scenes hold every level once on one plane, and once in perspective.
        held_out = 10 * max(1, round(data.scenes / 100))
        for number, (split, count) in enumerate({"train": data.scenes, "val": held_out, "test": held_out}.items()):
            for index in progress(range(min(count, data.limit or count)), f"Composing {split} scenes"):
                place, rng = f"{split} scene {index}", np.random.default_rng((data.split_seed, number, index))
                for record in self.records([key, place], [], partial(self._scene, split, index, rng)):
                    if "invalid" in record:
                        self.unusable.add(place, INVALID_PAIR, record["invalid"])
                        continue
                    known = {name: record[name] for name in ("id", "mos", "group", "notes")}
                    sources = map(bytes.fromhex, record["sources"])
                    rows.examples.append(self.example(record, sources, place=place, split=split, **known))
        return rows

    def _scene(self, split: str, index: int, rng: np.random.Generator) -> Iterator[Record]:
        step, perspective = index % 5, index % 10 >= 5
        factor = TEST_FACTORS[step] if split == "test" else float(np.exp(rng.uniform(*_EDGES[step : step + 2])))
        composite, anchor, target, sources = self.sampler(split).sample(factor, perspective, rng)
        ratio = Ratio(anchor.name, target.name, self.lengths[target.name] / self.lengths[anchor.name])
        pair, name = ObjectPair(ratio, self.lengths[anchor.name], composite.loose_boxes(rng)), f"{split}_{index:05d}"
        versions = {"": composite}
        if index % _OBSCURED_EVERY == 0:
            hidden = index // _OBSCURED_EVERY % 2 == 1
            versions["hidden" if hidden else "blurred"] = obscured(composite, int(rng.integers(2)), hidden, rng)
        for altered, shown in versions.items():
            # SAM2's masks are within a percent or two of the exact ones, so only the test pays for them.
            (measured,) = self.measurer.measure(shown.image, [pair]) if split == "test" else [MeasuredPair(shown.masks)]
            if isinstance(measured, Invalid):
                yield {"invalid": f"{measured} {altered}".strip()}
                continue
            notes = {"scene": name, "true_level": level_of(factor), "true_factor": factor, "altered": altered or "no"}
            notes["layout"] = "perspective" if perspective else "one plane"
            yield self.record(shown.image, pair, measured, notes) | {
                "id": f"{name} {altered}".strip(),
                "mos": (1 if measured.ratio < ratio.value else 5) if altered else position_of(factor),
                "group": target.origin if split == "test" else name,
                "description": ["receding" if perspective else "flat", *(["obscured"] if altered else [])],
                "sources": sources,
            }
