"""Making a case folder's masks with SAM2, and auditing them."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import combinations
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from sa_iqa import __version__
from sa_iqa.console import progress
from sa_iqa.errors import InputError
from sa_iqa.files import digest, write_json, write_jsonl
from sa_iqa.images.boxes import EmptyMask, fit, read_mask
from sa_iqa.images.drawing import save_picture
from sa_iqa.images.intake import read_image
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.tasks.edit.cases import layout
from sa_iqa.tasks.edit.cases.case import Case

_AUDIT_SIDE = 1024
_IN_ONE_PIECE, _MOST_OVERLAP, _MOST_OUTSIDE = 0.8, 0.1, 0.05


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
        write_jsonl(root / layout.MASK_ROWS, rows)
        record = {"model": segmenter.name, "revision": segmenter.revision(), "config": segmenter.config}
        record |= {"device": str(segmenter.device), "finished": datetime.now(UTC).isoformat(timespec="seconds")}
        versions = {"sa-iqa": __version__} | {name: version(name) for name in ("torch", "transformers")}
        write_json(root / layout.MASK_RUN, record | {"masks": len(rows), "versions": versions})
    return len(rows)


def audit_masks(root: Path, cases: Sequence[Case]) -> list[dict[str, str]]:
    """Write and return the findings. A clean audit does not replace looking at the overlays."""
    findings = [
        {"case_id": case.id, "instance_id": case.instances[index].id, "finding": finding, "detail": detail}
        for case in progress(cases, "Auditing masks")
        for index, finding, detail in _findings(case)
    ]
    write_json(root / layout.MASK_AUDIT, {"masks": sum(len(case.masks) for case in cases), "findings": findings})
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
