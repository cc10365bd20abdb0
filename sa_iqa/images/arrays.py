"""Images as diffusion code holds them: NumPy or torch, with channels first or last, as bytes or any float."""

from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor

from sa_iqa.errors import InputError
from sa_iqa.images.decoding import check_size

Array: TypeAlias = Tensor | np.ndarray

OVERSHOOT = 0.25
"""A VAE or a bicubic resize leaves values outside [0, 1]. Up to this far they are clamped."""
_CHANNELS = (1, 3)


def as_bytes(image: Array, batch: bool = False) -> Tensor:
    """Return ``(3, height, width)`` uint8 on the image's own device: the pixels that a saved file would hold.

    A ``batch`` has one more axis in front, here and in :func:`as_floats`, and is checked as a whole.
    """
    pixels = _checked(image.detach() if isinstance(image, Tensor) else image, batch)
    return _as_rgb((pixels * 255).round_().to(torch.uint8) if pixels.is_floating_point() else pixels)


def as_floats(image: Array, batch: bool = False) -> Tensor:
    """Return ``(3, height, width)`` float32 in [0, 1] on the image's own device, with its gradient."""
    pixels = _checked(image, batch)
    return _as_rgb(pixels if pixels.is_floating_point() else pixels / 255)


def _as_rgb(pixels: Tensor) -> Tensor:
    return pixels.expand(*pixels.shape[:-3], 3, -1, -1)


def _checked(image: Array, batch: bool) -> Tensor:
    if image.ndim == 4 and len(image) == 1 and not batch:
        image = image[0]
    first = _has_channels_first(image[0] if batch else image)
    pixels = _from_numpy(image) if isinstance(image, np.ndarray) else image
    pixels = pixels if first else pixels.movedim(-1, -3)
    check_size(pixels.shape[-1], pixels.shape[-2])
    if pixels.is_floating_point():
        return _clamped(pixels.float())
    if pixels.dtype != torch.uint8:
        raise _wrong_dtype(pixels.dtype)
    return pixels


def _has_channels_first(image: Array) -> bool:
    """Where both ends could be the channels, each library's own order holds."""
    first, last = (image.ndim == 3 and image.shape[axis] in _CHANNELS for axis in (0, -1))
    if not (first or last):
        other = image.ndim == 3 and {4, 16} & {image.shape[0], image.shape[-1]}
        raise InputError(
            f"An image has shape {tuple(image.shape)}, but must be (3, height, width) or (height, width, 3)."
            + " Decode latents with the VAE first, and pass RGBA as a PIL image." * bool(other)
        )
    return isinstance(image, Tensor) if first and last else first


def _from_numpy(image: np.ndarray) -> Tensor:
    # By name, since JAX's bfloat16 is none of NumPy's floats.
    if image.dtype != np.uint8 and "float" not in image.dtype.name:
        raise _wrong_dtype(image.dtype)
    # torch takes no array that is flipped, read-only or big-endian.
    return torch.from_numpy(image.astype(np.uint8 if image.dtype == np.uint8 else np.float32, order="C"))


def _wrong_dtype(dtype: object) -> InputError:
    return InputError(f"An image must be uint8, or float in [0, 1], not {dtype}. Convert it.")


def _clamped(pixels: Tensor) -> Tensor:
    span = torch.stack(pixels.detach().aminmax())
    low, high = span.tolist()
    if not np.isfinite([low, high]).all():
        raise InputError("An image holds NaN or infinity. The generator has diverged, or its VAE overflowed float16.")
    if low >= -OVERSHOOT and high <= 1 + OVERSHOOT:
        return pixels.clamp(0, 1)
    if low >= -OVERSHOOT and high <= 2:
        fix = "Clamp it, or divide by 255 if it is a dark image in 0 to 255"
    elif high > 2 and low >= -high / 4:
        fix = "If it is in 0 to 255, pass images / 255"
    else:
        fix = "If it is in [-1, 1], pass images / 2 + 0.5"
    raise InputError(f"A float image must lie in [0, 1], but this one spans {low:g} to {high:g}. {fix}.")
