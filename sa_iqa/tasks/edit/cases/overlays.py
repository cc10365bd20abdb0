"""Pictures for checking a case folder by eye: numbered instances, targets, masks, and contact sheets of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from sa_iqa.console import progress
from sa_iqa.images.boxes import read_mask, shrink
from sa_iqa.images.drawing import BLUE, GREEN, ORANGE, mark, save_picture, sheet, tint
from sa_iqa.images.intake import read_image
from sa_iqa.tasks.edit.cases import layout
from sa_iqa.tasks.edit.cases.case import Case

_SIDE, _PER_SHEET = 1280, 12


def draw_overlays(root: Path, cases: Sequence[Case]) -> int:
    """Write every overlay and sheet, and count the sheets. Masks are shown for the targets that have one."""
    waiting: dict[str, list[tuple[Image.Image | None, str]]] = defaultdict(list)
    pages: dict[str, int] = defaultdict(int)
    for case in progress(cases, "Drawing overlays"):
        for family, file, image, caption in _pictures(root, case):
            if file:
                save_picture(image, file)
            waiting[family].append((shrink(image, 400), caption))
        for family, cells in waiting.items():
            while len(cells) >= _PER_SHEET or (cells and case is cases[-1]):
                pages[family] += 1
                save_picture(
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
