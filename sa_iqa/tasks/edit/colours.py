"""Plain colours: which one a phrase names, and which pixels show it. Shades and materials are not measured."""

from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml
from torch import Tensor

from sa_iqa.models.tagger import meanings

_SAME_NAME = 0.94
"""The cosine from which a phrase is a colour's name. Light blue lies just below."""
_LEEWAY = {"hue": 8, "saturation": 0.15, "value": 0.15}
"""How far outside its range a pixel no longer shows a colour at all."""


@cache
def _colours() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")))


@cache
def _names() -> dict[str, Tensor]:
    return {colour: meanings(entry["names"]) for colour, entry in _colours().items()}


def colour_named(phrase: str) -> str:
    """Return the colour's English name, or nothing."""
    (meaning,) = meanings([phrase.lower()])
    cosine, colour = max((float((names @ meaning).max()), colour) for colour, names in _names().items())
    return colour if cosine >= _SAME_NAME else ""


def showing(colour: str, image: np.ndarray) -> np.ndarray:
    """Return how well each pixel of a uint8 image shows a colour, from 0 to 1."""
    ranges, shown = _colours()[colour], np.ones(image.shape[:2], np.float32)
    channels = cv2.split(cv2.cvtColor(cv2.blur(image, (3, 3)).astype(np.float32) / 255, cv2.COLOR_RGB2HSV))
    for (name, leeway), channel in zip(_LEEWAY.items(), channels, strict=True):
        low, high = ranges[name]
        away = np.abs((channel - (low + high) / 2 + 180) % 360 - 180) - (high - low) / 2
        shown *= (1 - away / leeway).clip(0, 1)
    return shown
