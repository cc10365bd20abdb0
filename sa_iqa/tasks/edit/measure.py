"""The measured reward: where an edit changed its source, and which way it took the light and the frame."""

import math
from dataclasses import replace

import cv2
import numpy as np

from sa_iqa.tasks.edit.anywhere import measure_anywhere, measure_directed
from sa_iqa.tasks.edit.change import Change
from sa_iqa.tasks.edit.directions import moved
from sa_iqa.tasks.edit.instructions import Instruction, read_instruction
from sa_iqa.tasks.edit.measurement import (
    CORRECT,
    SPILLED,
    UNALIGNED,
    UNCHANGED,
    WRONG_INSTANCE,
    Measurement,
    saturating,
)
from sa_iqa.tasks.edit.orders import PART, REMOVE, REPLACE, TONES
from sa_iqa.tasks.edit.scene import Edit, Scene

INSTANCE_CHANGED, BACKGROUND_CHANGED = 0.03, 0.003
"""The shares of an instance, and of the image, from which they count as changed."""
_FEWEST_PIXELS = 12
_BLEED = 0.3
"""A neighbour's change may cover this share of an instance, since masks are unsure where two instances meet."""
_MARGIN, _RESHAPED_MARGIN = 0.05, 0.25
"""How far beyond its box an instance's own change may reach, as a share of the box."""
BACKGROUND_CHANGE_SCALE = 0.04
"""The share of the background over which the reward moves by a factor of e."""


def measure(edit: Edit, text: str) -> Measurement:
    scene, change, target, instruction = edit.scene, edit.change, edit.target, read_instruction(text)
    if target is not None:
        measured = _measure_instances(scene, change, target, reshapes(instruction))
        images = scene.comparer.pixels, change.aligned, scene.masks[target]
        ways = [moved(order.action, *images) for order in instruction.orders if order.action in TONES]
        measured = replace(measured, done=measured.done * math.prod(ways))
    else:
        measured = measure_directed(edit, instruction) if instruction.directed else measure_anywhere(edit, instruction)
    if change.placement is None:
        throughout = target is None and instruction.scope != PART
        return replace(measured, verdict=UNALIGNED, may_be_restyled=throughout and not change.blank)
    if instruction.describes:
        return measured
    lost = max(0, change.placement.lost - 0.005)
    uneven = max(0, change.uneven - 1) * (target is not None or instruction.scope == PART)
    return replace(measured, kept=measured.kept * math.exp(-0.15 * lost - lost**2 - 0.015 * uneven))


def reshapes(instruction: Instruction) -> bool:
    """Whether it removes or replaces its target, which may rightly reach beyond the target's mask."""
    return any(order.action in (REMOVE, REPLACE) for order in instruction.orders)


def _measure_instances(scene: Scene, change: Change, target: int, reshaped: bool) -> Measurement:
    """``reshaped`` allows for a removal or a replacement, which needs more room than the instance had."""
    count, labels = cv2.connectedComponents(change.changed.astype(np.uint8))
    # (instances, patches): how much of each connected patch of change lies in each instance.
    inside = np.stack([np.bincount(labels[mask], minlength=count)[1:] for mask in scene.masks])
    areas = scene.masks.sum((1, 2))[:, None]
    alone = scene.masks.sum(0) == 1
    apart = np.stack([np.bincount(labels[mask & alone], minlength=count)[1:] for mask in scene.masks])
    owner = (inside + apart).argmax(0) == np.arange(len(areas))[:, None]
    pixels = np.where(owner | (apart > _BLEED * areas), inside, 0).sum(1)
    shares = pixels / areas[:, 0]
    changed = [int(i) for i in np.argsort(-shares) if shares[i] >= INSTANCE_CHANGED and pixels[i] >= _FEWEST_PIXELS]

    explained = scene.masks.any(0)
    for index in changed:
        margin = _RESHAPED_MARGIN if reshaped else _MARGIN
        explained |= scene.boxes[index].grown(margin, 4).filled(scene.comparer.size)
    stray = int((change.changed & ~explained).sum())
    background = stray / max(1, int((~scene.masks.any(0)).sum()))
    others = [index for index in changed if index != target]
    elsewhere = bool(others) or stray >= BACKGROUND_CHANGED * explained.size

    verdict = ((UNCHANGED, WRONG_INSTANCE), (CORRECT, SPILLED))[target in changed][elsewhere]
    kept = math.exp(-background / BACKGROUND_CHANGE_SCALE) * (0.5 if elsewhere else 1)
    kept *= math.prod(1 - 0.5 * saturating(shares[index]) for index in others)
    of_target, each = float(shares[target]), tuple(shares.tolist())
    return Measurement(
        verdict, saturating(of_target), kept, of_target, background, scene.boxes[target], each, tuple(changed)
    )
