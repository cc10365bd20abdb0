"""A case, whatever file it came from."""

from dataclasses import dataclass, field
from pathlib import Path

from sa_iqa.images.boxes import Box, Point, Size

SLOT = "{target_expression}"
MOST_INSTANCES = 10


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
