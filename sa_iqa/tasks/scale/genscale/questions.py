"""From an entry's ratios to the pairs that a judge is asked, with their lengths and any boxes that the user has."""

from pathlib import Path

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import Box, Size, read_boxes
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import read_table
from sa_iqa.tasks.scale.genscale.entries import Entry
from sa_iqa.tasks.scale.measure import ObjectPair
from sa_iqa.tasks.scale.names import human_part, name_key
from sa_iqa.tasks.scale.ratio import Ratio
from sa_iqa.tasks.scale.sizes import Sizes

BOXES = "boxes.csv"
_COLUMNS = ["task_id", "object", "left", "top", "right", "bottom"]
_TWICE = Fault("An object with two boxes", "Keep one.")


def anchor_length(entry: Entry, ratio: Ratio, sizes: Sizes) -> float:
    """The entry's ratio is the truth, so one length settles both."""
    if part := human_part(ratio.target):
        return entry.product_cm or part[1] / ratio.value
    try:
        return sizes.of(ratio.anchor)
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from None


class Questions:
    """For one folder of images. Its ``boxes.csv``, if it has one, stands in for the detectors."""

    def __init__(self, folder: Path, sizes: Sizes) -> None:
        self._sizes, self._boxes, problems = sizes, dict[tuple[str, str], tuple[Box, str]](), Problems()
        file = folder / BOXES
        for row in read_table(file, _COLUMNS).require(_COLUMNS, "Rename its columns.") if file.is_file() else ():
            with problems.at(row.place):
                if (key := (row.text("task_id").upper(), name_key(row.text("object")))) in self._boxes:
                    raise BadRow(_TWICE, " ".join(key))
                self._boxes[key] = Box(*(row.number(side) for side in _COLUMNS[2:])), row.place
        if problems:
            raise problems.error("")

    def pair(self, entry: Entry, ratio: Ratio, size: Size) -> ObjectPair:
        boxes = self._box(entry, ratio.anchor, size), self._box(entry, ratio.target, size)
        reference = entry.plan.reference if entry.plan and entry.is_planned(ratio.anchor, ratio.target) else None
        return ObjectPair(ratio, anchor_length(entry, ratio, self._sizes), boxes, reference=reference)

    def _box(self, entry: Entry, name: str, size: Size) -> Box | None:
        if (key := (entry.id, name_key(name))) not in self._boxes:
            return None
        box, place = self._boxes[key]
        try:
            return read_boxes([box], size)[0]
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
