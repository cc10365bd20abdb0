"""Pillow's Lanczos resize as two matrix products, so that gradients pass through it."""

from functools import lru_cache

import numpy as np
import torch
from PIL import Image
from torch import Tensor


def lanczos(pixels: Tensor, side: int) -> Tensor:
    """Stretch ``(3, height, width)`` floats in [0, 1] to a square. Like Pillow, it clips after each axis."""
    down, across = (torch.tensor(_weights(old, side), device=pixels.device) for old in pixels.shape[1:])
    return (down @ (pixels @ across.T).clamp(0, 1)).clamp(0, 1)


@lru_cache(8)
def _weights(old: int, new: int) -> np.ndarray:
    return np.asarray(Image.fromarray(np.eye(old, dtype=np.float32)).resize((old, new), Image.Resampling.LANCZOS))
