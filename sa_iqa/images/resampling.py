"""Pillow's resize on tensors, so that gradients pass through it. Memory is linear in the pixels."""

from collections.abc import Callable

import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

_FILTERS: dict[int, tuple[int, Callable[[Tensor], Tensor]]] = {
    Image.Resampling.BILINEAR: (1, lambda x: 1 - x),
    Image.Resampling.BICUBIC: (2, lambda x: (1 - x) * torch.where(x < 1, 1 + x - 1.5 * x**2, (x - 2) ** 2 / 2)),
    Image.Resampling.LANCZOS: (3, lambda x: x.sinc() * (x / 3).sinc()),
}
"""Each filter's reach, and its weight at a distance within that."""


def stretch(image: Image.Image | Tensor, side: int, resample: int) -> Image.Image | Tensor:
    """Stretch an image, or ``(3, height, width)`` floats in [0, 1], to a square, by one of Pillow's filters."""
    if isinstance(image, Image.Image):
        return image.resize((side, side), resample)
    # Like Pillow, it clips after each axis, and shortens a tall strip before widening it.
    pixels: Tensor = image
    for axis in (1, 2) if pixels.shape[1] > max(100 * pixels.shape[2], side) else (2, 1):
        lines = pixels.movedim(axis, 0)
        sources, weights = (own.to(lines.device) for own in _taps(len(lines), side, resample))
        mixed = functional.embedding_bag(sources, lines.flatten(1), mode="sum", per_sample_weights=weights)
        pixels = mixed.unflatten(1, lines.shape[1:]).movedim(0, axis).clamp(0, 1)
    return pixels


def _taps(old: int, new: int, resample: int) -> tuple[Tensor, Tensor]:
    """Return ``(new, taps)``: the old lines that each new one mixes, and their weights."""
    (reach, kernel), width = _FILTERS[resample], max(1.0, old / new)
    centres = (torch.arange(new, dtype=torch.float64, device="cpu")[:, None] + 0.5) * old / new
    sources = (centres - reach * width).long() + torch.arange(int(2 * reach * width) + 2, device="cpu")
    distances = (sources + 0.5 - centres).abs() / width
    weights = kernel(distances) * ((distances < reach) & (sources >= 0) & (sources < old))
    return sources.clamp(0, old - 1), (weights / weights.sum(1, keepdim=True)).float()
