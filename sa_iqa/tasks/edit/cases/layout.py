"""A case, and its folder's file and field names. All that the data set's card leaves open is assumed only here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sa_iqa.errors import first_few, unknown
from sa_iqa.images.boxes import Box, Point, Size
from sa_iqa.tables.problems import BadRow, Fault
from sa_iqa.tables.rows import column_key

SLOT = "{target_expression}"
MOST_INSTANCES = 10
SPECS, MANIFEST = Path("metadata/case_specs.json"), Path("metadata/manifest.json")
JOBS, PRIVATE_JOBS = Path("metadata/baseline_jobs.jsonl"), Path("metadata/prompt_pairs_private.jsonl")
INVENTORY = Path("metadata/source_inventory.jsonl")
MASK_ROWS, MASK_RUN = Path("metadata/sam2_masks.jsonl"), Path("metadata/sam2_run.json")
MASK_AUDIT = Path("metadata/sam2_quality_audit.json")
WRITTEN = Path(".sa-iqa-written")
"""The digests of the derived files that sa-iqa wrote."""
JOB_FIELDS = ("case_id", "pair", "source_image", "prompt_full")
PLAIN_NAME = re.compile(r"\w[\w .+-]*")
"""Ids become file names."""

# Our name for each field, and the others under which it is found.
SPELLINGS = {
    "case_id": ("id",),
    "source_image": ("image", "image_path", "image_file", "file_name", "filename"),
    "prompt_template": ("template",),
    "subject": ("subject_class", "subject_name", "class_name", "category"),
    "instances": ("objects",),
    "instance_order": (),
    "instance_count": ("count", "num_instances"),
    "rows": (),
    "row": ("row_label", "row_id", "label"),
    "instance_id": ("id",),
    "box_xyxy": ("box", "bbox", "bbox_xyxy"),
    "box_xywh": ("bbox_xywh",),
    "box_relative": ("box_norm", "bbox_norm", "box_xyxy_norm", "bbox_xyxy_norm", "box_normalized", "bbox_normalized"),
    "points": ("point", "point_prompts", "point_prompt", "positive_points", "point_xy"),
    "targets": ("pairs", "prompt_pairs", "prompts"),
    "pair": ("pair_id",),
    "target_expression": (),
    "target_instance_id": (),
    "width": ("image_width",),
    "height": ("image_height",),
    "sha256": ("source_sha256", "image_sha256", "local_sha256"),
    "creator": ("credit", "author", "attribution"),
    "rights": ("license", "licence", "rights_statement"),
    "source_page": ("source_url", "url"),
    "split": (),
    "origin": (),
    "origin_fingerprints": (),
}
NO_FIELD = Fault(
    "A missing field", "Add it, or name the field that holds it: data.fields.NAME=FIELD, or --field NAME=FIELD."
)
BAD_FIELD = Fault("A field of the wrong form", "Correct it; docs/cases.md gives the layout.")


@dataclass(frozen=True)
class Instance:
    id: str
    box: Box
    row: str = ""
    points: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Job:
    pair: str
    """``A`` or ``B``."""
    expression: str
    target: int
    """An index into the case's instances."""


@dataclass(frozen=True)
class Case:
    id: str
    source: Path
    template: str
    instances: list[Instance]
    """Row by row, and from the left."""
    jobs: list[Job]
    place: str = ""
    """The file and entry that it came from."""
    subject: str = ""
    size: Size | None = None
    sha256: str | None = None
    count: int | None = None
    """The number of instances that the file states."""
    credit: str = ""
    split: str | None = None
    """None for a case that is for evaluation only."""
    origin: str = ""
    fingerprints: tuple[bytes, ...] = ()
    """Of the photographs that a built case was made from."""
    masks: dict[int, Path] = field(default_factory=dict)
    """The mask files that exist, by instance."""

    @property
    def boxes(self) -> list[Box]:
        return [instance.box for instance in self.instances]

    @property
    def points(self) -> list[list[Point]]:
        return [list(instance.points) for instance in self.instances]

    @property
    def mask_files(self) -> list[Path | None]:
        return [self.masks.get(index) for index in range(len(self.instances))]

    def prompt(self, job: Job) -> str:
        return self.template.replace(SLOT, job.expression)

    def row_of(self, index: int) -> list[int]:
        return [other for other, instance in enumerate(self.instances) if instance.row == self.instances[index].row]

    def position(self, index: int) -> int:
        """From 1 at the left of its row."""
        return self.row_of(index).index(index) + 1


class Fields:
    """Looks our fields up in a record. ``spelled`` gives a folder's own names for them."""

    def __init__(self, spelled: Mapping[str, str]) -> None:
        for name in spelled.keys() - SPELLINGS.keys():
            raise unknown("case field", name, SPELLINGS)
        taken = {column_key(theirs) for theirs in spelled.values()}
        self._keys = {
            name: [column_key(spelled[name])]
            if name in spelled
            else [key for key in (name, *others) if key not in taken]
            for name, others in SPELLINGS.items()
        }

    def get(self, record: Any, name: str) -> Any:
        if not isinstance(record, dict):
            raise BadRow(BAD_FIELD, f"{str(record)[:40]!r} is not an object with a {name}")
        cells = {column_key(key): value for key, value in record.items()}
        value = next((cells[key] for key in self._keys[name] if cells.get(key) not in (None, "")), None)
        return value.strip() if isinstance(value, str) else value

    def need(self, record: Any, name: str) -> Any:
        if (value := self.get(record, name)) is None:
            raise BadRow(NO_FIELD, f"no {name} among {first_few(list(record), most=20)}")
        return value


def instance_mask(root: Path, case_id: str, instance_id: str) -> Path:
    return root / "masks" / case_id / f"{instance_id}.png"


def target_mask(root: Path, case_id: str, pair: str) -> Path:
    return root / "masks" / f"{case_id}_{pair}.png"


def order_overlay(root: Path, case: Case) -> Path:
    return root / "previews" / "instance_order" / f"{case.id}.jpg"


def job_picture(root: Path, folder: str, case: Case, job: Job) -> Path:
    """``folder`` is ``mask_overlays`` or ``target_boxes``."""
    return root / folder / f"{case.id}_{job.pair}.jpg"
