"""Cases for other programs: the public bundle that an editor may see, and a training set for Edit-R1."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from sa_iqa.files import new_folder, write_jsonl
from sa_iqa.images.boxes import shrink
from sa_iqa.images.intake import read_image
from sa_iqa.tasks.edit.cases import layout
from sa_iqa.tasks.edit.cases.layout import Case

_LARGEST_SQUARE, _PADDING = 2048, (128, 128, 128)


def public_jobs(case: Case, image: str) -> list[dict[str, str]]:
    return [
        dict(zip(layout.JOB_FIELDS, (case.id, job.pair, image, case.prompt(job)), strict=True)) for job in case.jobs
    ]


def export_jobs(cases: Sequence[Case], output: Path) -> int:
    """Write the sources and the job list into a new folder, and count the jobs."""
    jobs = []
    with new_folder(output) as folder:
        (folder / "images").mkdir()
        for case in cases:
            image = f"images/{case.id}{case.source.suffix.lower()}"
            shutil.copyfile(case.source, folder / image)
            jobs += public_jobs(case, image)
        write_jsonl(folder / layout.JOBS.name, jobs)
    return len(jobs)


def export_edit_r1(cases: Sequence[Case], output: Path) -> dict[str, int]:
    """Pad each source to a square, so that Edit-R1's centre crop cuts nothing off. Count each split's jobs."""
    splits: dict[str, list[dict[str, Any]]] = {"train": [], "test": []}
    with new_folder(output) as folder:
        (folder / "images").mkdir()
        for case in cases:
            image = f"images/{case.id}.png"
            square, placed = _padded(case)
            square.save(folder / image)
            splits["train" if case.split in ("train", "val") else "test"] += [
                {"prompt": case.prompt(job), "image": image, "case_id": case.id, "pair": job.pair, "target": job.target}
                | placed
                for job in case.jobs
            ]
        for name, jobs in splits.items():
            write_jsonl(folder / f"{name}_metadata.jsonl", jobs)
    return {name: len(jobs) for name, jobs in splits.items()}


def _padded(case: Case) -> tuple[Image.Image, dict[str, Any]]:
    source = read_image(case.source)
    small = shrink(source, _LARGEST_SQUARE)
    square = Image.new("RGB", (max(small.size),) * 2, _PADDING)
    left, top = (square.width - small.width) // 2, (square.height - small.height) // 2
    square.paste(small, (left, top))

    def moved(x: float, y: float) -> list[float]:
        return [round(left + x * small.width / source.width, 2), round(top + y * small.height / source.height, 2)]

    return square, {
        "boxes": [moved(*box[:2]) + moved(*box[2:]) for box in case.boxes],
        "points": [[moved(*point) for point in points] for points in case.points],
        "source_size": square.size,
    }
