"""What is made from a case folder and kept in it: SAM2's masks, their audit, and pictures for checking by eye."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timezone
from importlib.metadata import version
from itertools import combinations
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw

from sa_iqa import __version__
from sa_iqa.console import progress
from sa_iqa.errors import InputError
from sa_iqa.files import atomic, digest, set_aside, write_json, write_text
from sa_iqa.images.boxes import EmptyMask, fit, read_mask, shrink
from sa_iqa.images.drawing import BLUE, GREEN, ORANGE, mark, save_picture, sheet, tint
from sa_iqa.images.intake import read_image
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.tables.text import read_text
from sa_iqa.tasks.edit.cases import layout
from sa_iqa.tasks.edit.cases.layout import Case

_AUDIT_SIDE, _SIDE, _PER_SHEET = 1024, 1280, 12
_IN_ONE_PIECE, _MOST_OVERLAP, _MOST_OUTSIDE = 0.8, 0.1, 0.05


class _Writer:
    """Replaces a file only if it wrote that file itself, since a data set comes with files of the same names."""

    def __init__(self, root: Path) -> None:
        self._record = root / layout.WRITTEN
        self._digests = set(read_text(self._record).split()) if self._record.exists() else set()

    @contextmanager
    def file(self, path: Path) -> Iterator[Path]:
        with atomic(path) as temporary:
            yield temporary
            if (new := digest(temporary)) not in self._digests:
                self._digests.add(new)
                with self._record.open("a") as record:
                    print(new, file=record)
            if path.exists() and digest(path) not in self._digests:
                set_aside(path)

    def picture(self, image: Image.Image, path: Path) -> None:
        with self.file(path) as temporary:
            save_picture(image, temporary)

    def json(self, path: Path, value: Any) -> None:
        with self.file(path) as temporary:
            write_json(temporary, value)


def make_masks(root: Path, cases: Sequence[Case], segmenter: Segmenter, overwrite: bool) -> int:
    """Write a full-size mask for each instance that has none, or for all, and count them."""
    rows: list[dict[str, Any]] = []
    for case in progress(cases, "Segmenting"):
        if not (wanted := [index for index in range(len(case.instances)) if overwrite or index not in case.masks]):
            continue
        source = read_image(case.source)
        segments = segmenter.segment(
            source, [case.boxes[i] for i in wanted], [case.points[i] for i in wanted], source.size
        )
        for index, (mask, confidence) in zip(wanted, segments, strict=True):
            instance = case.instances[index]
            files = [layout.instance_mask(root, case.id, instance.id)]
            files += [layout.target_mask(root, case.id, job.pair) for job in case.jobs if job.target == index]
            for file in files:
                save_picture(Image.fromarray(mask), file)
            rows.append(
                {
                    "case_id": case.id,
                    "instance_id": instance.id,
                    "mask": files[0].relative_to(root).as_posix(),
                    "mask_sha256": digest(files[0]),
                    "box_xyxy": instance.box,
                    "points": instance.points,
                    "pixels": int(mask.sum()),
                    "confidence": confidence,
                }
            )
    if rows:
        record = {"model": segmenter.name, "revision": segmenter.revision(), "config": segmenter.config}
        # Each row names its model, since the record of the run is of the last one alone.
        lines = read_text(root / layout.MASK_ROWS).splitlines() if (root / layout.MASK_ROWS).exists() else []
        write_text(root / layout.MASK_ROWS, "\n".join([*lines, *(json.dumps(row | record) for row in rows), ""]))
        record |= {
            "device": str(segmenter.device),
            "finished": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        }
        versions = {"sa-iqa": __version__} | {name: version(name) for name in ("torch", "transformers")}
        _Writer(root).json(root / layout.MASK_RUN, record | {"masks": len(rows), "versions": versions})
    return len(rows)


def audit_masks(root: Path, cases: Sequence[Case]) -> list[dict[str, str]]:
    """Write and return the findings. A clean audit does not replace looking at the overlays."""
    findings = [
        {"case_id": case.id, "instance_id": case.instances[index].id, "finding": finding, "detail": detail}
        for case in progress(cases, "Auditing masks")
        for index, finding, detail in _findings(case)
    ]
    _Writer(root).json(
        root / layout.MASK_AUDIT, {"masks": sum(len(case.masks) for case in cases), "findings": findings}
    )
    return findings


def _findings(case: Case) -> Iterator[tuple[int, str, str]]:
    size = case.size or read_image(case.source).size
    small, masks = fit(size, _AUDIT_SIDE), {}
    for job in case.jobs:
        if job.target not in case.masks:
            yield job.target, "missing", f"the target of {job.pair} has no mask"
    for index, file in sorted(case.masks.items()):
        try:
            masks[index] = mask = read_mask(file, size, small)
        except InputError as error:
            yield index, "empty" if isinstance(error, EmptyMask) else "unusable", str(error)
            continue
        pieces = np.bincount(cv2.connectedComponents(mask.astype(np.uint8))[1][mask])[1:]
        if (largest := pieces.max() / pieces.sum()) < _IN_ONE_PIECE:
            yield index, "fragmented", f"the largest of its {len(pieces)} pieces holds {largest:.0%}"
        box = case.boxes[index].resized(size, small).grown(0.02, 2).filled(small)
        if (outside := (mask & ~box).sum() / mask.sum()) > _MOST_OUTSIDE:
            yield index, "out_of_box", f"{outside:.0%} of it lies outside its box"
    for (index, first), (other, second) in combinations(masks.items(), 2):
        if (shared := (first & second).sum() / min(first.sum(), second.sum())) > _MOST_OVERLAP:
            yield index, "overlapping", f"it shares {shared:.0%} with {case.instances[other].id}"


def draw_overlays(root: Path, cases: Sequence[Case]) -> int:
    """Write every overlay and sheet, and count the sheets. Masks are shown for the targets that have one."""
    waiting: dict[str, list[tuple[Image.Image | None, str]]] = defaultdict(list)
    pages, writer = defaultdict[str, int](int), _Writer(root)
    for case in progress(cases, "Drawing overlays"):
        for family, file, image, caption in _pictures(root, case):
            if file:
                writer.picture(image, file)
            waiting[family].append((shrink(image, 400), caption))
        for family, cells in waiting.items():
            while len(cells) >= _PER_SHEET or (cells and case is cases[-1]):
                pages[family] += 1
                writer.picture(
                    sheet(cells[:_PER_SHEET], 4), root / "contact_sheets" / f"{family}_{pages[family]:02d}.jpg"
                )
                del cells[:_PER_SHEET]
    return sum(pages.values())


def _pictures(root: Path, case: Case) -> Iterator[tuple[str, Path | None, Image.Image, str]]:
    source = read_image(case.source)
    small = shrink(source, _SIDE)
    boxes = [box.resized(source.size, small.size) for box in case.boxes]
    yield "dataset_sources", None, small, case.id

    numbered = small.copy()
    for index, instance in enumerate(case.instances):
        colour = BLUE if instance.row == case.instances[0].row else ORANGE
        mark(numbered, boxes[index], f"{instance.row} {case.position(index)}".strip(), colour)
    yield "instance_order_audit", layout.order_overlay(root, case), numbered, f"{case.id}: {len(boxes)} instances"

    for job in case.jobs:
        caption, boxed = f"{case.id} {job.pair}: {job.expression}", small.copy()
        mark(boxed, boxes[job.target], job.pair, GREEN)
        for x, y in case.instances[job.target].points:
            ImageDraw.Draw(boxed).circle(
                (x * small.width / source.width, y * small.height / source.height), 6, GREEN, "black"
            )
        yield "sam2_target_boxes", layout.job_picture(root, "target_boxes", case, job), boxed, caption
        if file := case.masks.get(job.target):
            mask = read_mask(file, source.size, small.size)
            yield (
                "sam2_overlays",
                layout.job_picture(root, "mask_overlays", case, job),
                tint(small, mask, GREEN),
                caption,
            )
            yield "sam2_binary_masks", None, Image.fromarray(mask).convert("RGB"), caption
