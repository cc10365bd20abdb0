"""Putting instances in rows, from left to right, and picking the one that a reference means."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import Box
from sa_iqa.images.detection import Found
from sa_iqa.tasks.edit.references import ORDINALS, Reference

_APART = 0.3
"""Neighbours' centres must lie this share of the narrower one's width apart."""
_LEVEL = 0.25
"""Neighbours in a row must share this much of the lower one's height."""
_FIX = "Give boxes and a target, or reword the instruction."


def in_rows(boxes: Sequence[Box], count: int) -> list[list[int]]:
    """Return the indices of each of ``count`` rows, from the top and from the left, if they are beyond doubt."""
    down = sorted(range(len(boxes)), key=lambda index: boxes[index].centre[1])
    rows = [down]
    if count == 2:
        heights = np.array([boxes[index].centre[1] for index in down])
        gaps = np.diff(heights)
        cut = int(gaps.argmax()) + 1 if len(gaps) else 0
        usual = float(np.median([box.height for box in boxes]))
        if not cut or gaps.max() < max(0.25 * usual, np.ptp(heights[:cut]), np.ptp(heights[cut:])):
            raise InputError(f"The {len(boxes)} instances do not form two clear rows. {_FIX}")
        rows = [down[:cut], down[cut:]]
    rows = [sorted(row, key=lambda index: boxes[index].centre[0]) for row in rows]
    for left, right in (pair for row in rows for pair in pairwise(boxes[index] for index in row)):
        if min(left.bottom, right.bottom) - max(left.top, right.top) < _LEVEL * min(left.height, right.height):
            raise InputError(f"The {len(boxes)} instances do not stand in one row. Name the row, or give a target.")
        if right.centre[0] - left.centre[0] < _APART * min(left.width, right.width):
            raise InputError(f"Two instances stand one behind the other, so their order is ambiguous. {_FIX}")
    return rows


def pick(reference: Reference, boxes: Sequence[Box]) -> int:
    """Return the index of the box that the reference means."""
    subject, position = reference.subject, reference.position
    if not boxes:
        raise InputError(f"No {subject!r} was found in the source. {_FIX}")
    row = in_rows(boxes, 2 if reference.row else 1)[-1 if reference.row == "bottom" else 0]
    there = f"{f'The {reference.row} row' if reference.row else 'The source'} holds {len(row)} of {subject!r}"
    if position is None:
        if len(row) % 2 == 0:
            raise InputError(f"{there}, so none is in the middle. {_FIX}")
        return row[len(row) // 2]
    if position > len(row):
        raise InputError(f"{there}, so there is no number {position} from the {reference.side}. {_FIX}")
    if reference.of_two and len(row) > 2:
        raise InputError(f'{there}, so "{reference.side}" is ambiguous. Write "{reference.side}most".')
    return row[position - 1 if reference.side == "left" else -position]


def pick_found(reference: Reference, found: Sequence[Found]) -> tuple[list[Box], int]:
    """Return the detected boxes from the left, and the target among them. A doubtful find must not move the target."""
    boxes, possible = sorted((f.box for f in found if f.certain), key=lambda box: box.centre), [f.box for f in found]
    target = pick(reference, boxes)
    if possible[pick(reference, possible)] != boxes[target]:
        raise InputError(
            f"The detector is sure of {len(boxes)} of {reference.subject!r} and unsure of {len(found) - len(boxes)} "
            f"more, which would change the target. {_FIX}"
        )
    return boxes, target


def word_reference(subject: str, position: int, count: int, side: str, row: str | None) -> str:
    """Word the reference to the instance at ``position``, from 0 at the left, in a row of ``count``."""
    place = position if side == "left" else count - 1 - position
    words = f"the {ORDINALS[place]} {subject} from the {side}" if place else f"the {side}most {subject}"
    return f"{words} in the {row} row" if row else words
