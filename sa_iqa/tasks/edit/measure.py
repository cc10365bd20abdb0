"""The measured reward: where an edit changed its source. It cannot tell what the change was."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from sa_iqa.tasks.edit.change import Change
from sa_iqa.tasks.edit.scene import Scene

CORRECT = "correct"
SPILLED = "spilled"
WRONG_INSTANCE = "wrong_instance"
UNCHANGED = "unchanged"
UNALIGNED = "unaligned"

INSTANCE_CHANGED, BACKGROUND_CHANGED = 0.03, 0.003
"""The shares of an instance, and of the image, from which they count as changed."""
_FEWEST_PIXELS = 12
_BLEED = 0.3
"""A neighbour's change may cover this share of an instance, since masks are unsure where two instances meet."""
_MARGIN, _RESHAPED_MARGIN = 0.05, 0.25
"""How far beyond its box an instance's own change may reach, as a share of the box."""
_ENOUGH, _RUINED = 0.1, 0.04
"""The shares of an instance, and of the background, over which the reward moves by a factor of e."""


@dataclass(frozen=True)
class Measurement:
    verdict: str
    reward: float
    instances: tuple[float, ...]
    """The changed share of each instance."""
    background: float
    changed: tuple[int, ...]
    """The instances that count as changed, the most changed first."""


def measure(scene: Scene, change: Change, target: int, reshaped: bool) -> Measurement:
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
    reward = _saturating(shares[target]) * math.exp(-background / _RUINED) * (0.5 if elsewhere else 1)
    reward *= math.prod(1 - 0.5 * _saturating(shares[index]) for index in others)
    if change.placement is None:
        verdict, reward = UNALIGNED, 0.0
    return Measurement(verdict, reward, tuple(shares.tolist()), background, tuple(changed))


def _saturating(share: float) -> float:
    """A shirt is a third of a person, and recolouring it is a whole edit."""
    return 1 - math.exp(-share / _ENOUGH)
