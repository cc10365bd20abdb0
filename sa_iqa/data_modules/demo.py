"""``data=demo``: synthetic rooms, written in SA-BENCH's layout and read by its reader."""

from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from sa_iqa.console import progress
from sa_iqa.data_modules.sa_bench import SABenchDataModule, SABenchOptions
from sa_iqa.files import atomic, write_csv, write_jsonl
from sa_iqa.settings import require
from sa_iqa.settings.schema import RATING_WORDS, SA_BENCH_DIMENSIONS
from sa_iqa.tasks.rating.rooms import Faults, draw_room

_VERSION = 1
"""Raise it whenever the rooms or their wording change."""
_TAGS = {"distortion": "2k", "harmony": "7k", "layout": "6k", "lighting": "3k"}
_DEFINITIONS = {
    "distortion": (
        "Distortion is how far shapes depart from their true form.",
        "In a room, check that walls, floors and window frames run straight, that furniture keeps a believable "
        "shape, and that no surface looks bent, melted or rippled.",
    ),
    "harmony": (
        "Harmony is how well colours and styles belong together.",
        "In a room, check that the walls, the floor and the furniture share one palette, that no piece clashes "
        "with its neighbours, and that the whole feels calm.",
    ),
    "layout": (
        "Layout is how things are placed in relation to each other.",
        "In a room, check that furniture stands upright on the floor, that pieces leave each other enough "
        "space, and that the arrangement is balanced and easy to use.",
    ),
    "lighting": (
        "Lighting is how light and shadow fall across a scene.",
        "In a room, check that light spreads evenly over the walls and furniture, that no area is lost in "
        "glare or deep shadow, and that the mood feels natural.",
    ),
}


class DemoOptions(SABenchOptions):
    demo_rooms: int = Field(160, ge=8)
    """Rooms per dimension. A quarter of them are the test split."""


class DemoDataModule(SABenchDataModule):
    """Synthetic rooms whose ratings follow from the faults that they were drawn with."""

    Options = DemoOptions

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        require(not self.options.root, "data=demo draws its own rooms. Remove data.root or data=demo.")
        self.synthetic = True

    def root(self) -> Path:
        rooms, seed = self.options.demo_rooms, self.options.split_seed
        root = self.cache_dir / "demo" / f"v{_VERSION}-seed{seed}-rooms{rooms}"
        for dimension in self.dimensions:
            write_rooms(root, dimension, rooms, seed)
        return root


def demo_query(dimension: str, prompt: int) -> str:
    """Word the question as each of SA-BENCH's prompts is built: bare, tagged, then with one of two definitions."""
    question = f"Please rate the {dimension} of this interior image."
    general, specific = _DEFINITIONS[dimension]
    definition = {3: f" {general}", 4: f" {general} {specific}"}.get(prompt, "")
    return f"<image>{f'<{dimension}>' if prompt > 1 else ''}{question}{definition}"


def demo_stem(dimension: str) -> str:
    return f"The {dimension} of this image is "


def write_rooms(root: Path, dimension: str, rooms: int, seed: int) -> None:
    """Write one dimension's images and annotations, unless they are there. The full CSV comes last, as the mark."""
    start = root / "annotations" / f"{dimension}_{_TAGS[dimension]}"
    if Path(f"{start}_full.csv").exists():
        return
    rows = [_write_room(root, dimension, index, seed) for index in progress(range(rooms), f"Drawing {dimension} rooms")]
    header = ["id", *(f"{dimension}_score_{name}" for name in (1, 2, 3, "mos", "mos_int"))]
    for split, part in (("train", rows[rooms // 4 :]), ("test", rows[: rooms // 4])):
        write_csv(Path(f"{start}_{split}.csv"), header, part)
        for prompt in range(1, 5):
            records = [
                {
                    "query": demo_query(dimension, prompt),
                    "response": f"{demo_stem(dimension)}{RATING_WORDS[row[-1] - 1]}.",
                    "images": [f"SA-BENCH/images/{dimension}/images/{row[0]}.jpg"],
                }
                for row in part
            ]
            write_jsonl(Path(f"{start}_{split}_prompt{prompt}.jsonl"), records)
    write_csv(Path(f"{start}_full.csv"), header, rows)


def _write_room(root: Path, dimension: str, index: int, seed: int) -> tuple[str, float, float, float, float, int]:
    key = (seed, SA_BENCH_DIMENSIONS.index(dimension), index)
    rng = np.random.default_rng((*key, 1))
    # The other faults are present too, so the model has to tell them apart.
    strengths = {name: rng.random() if name == dimension else 0.6 * rng.random() ** 2 for name in SA_BENCH_DIMENSIONS}
    name = f"{dimension}_{index:04d}"
    with atomic(root / "images" / dimension / "images" / f"{name}.jpg") as path:
        draw_room(key, Faults(**strengths)).save(path, "JPEG", quality=92)
    first, second, third = (5 - 4 * strengths[dimension] + rng.normal(0, 0.3, 3)).clip(1, 5).round(1).tolist()
    mos = round((first + second + third) / 3, 4)
    return name, first, second, third, mos, round(mos)
