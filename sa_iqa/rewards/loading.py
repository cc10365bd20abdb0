"""What every reward's ``from_pretrained`` shares."""

import os
from collections.abc import Sequence

import torch

from sa_iqa.errors import InputError, unknown
from sa_iqa.models.backbones.vision_language import DTYPES
from sa_iqa.models.folder import load_scorer
from sa_iqa.models.scorer import Scorer
from sa_iqa.sources import locate


def check_options(dtype: str | torch.dtype | None, batch_size: int) -> str | None:
    """Return the precision's name."""
    precision = None if dtype is None else str(dtype).removeprefix("torch.")
    if precision is not None and precision not in DTYPES:
        raise unknown("dtype", precision, DTYPES)
    if batch_size < 1:
        raise InputError(f"batch_size is {batch_size}, but must be at least 1.")
    return precision


def open_scorer(
    model: str | os.PathLike[str],
    kind: str,
    revision: str | None,
    dimensions: Sequence[str] | None,
    device: torch.device,
    dtype: str | torch.dtype | None,
    batch_size: int,
) -> Scorer:
    precision = check_options(dtype, batch_size)
    names = [dimensions] if isinstance(dimensions, str) else dimensions or None
    return load_scorer(locate(os.fspath(model), revision), names, device, precision, kind)


def open_judge(
    model: str | os.PathLike[str],
    kind: str,
    revision: str | None,
    dimension: str | None,
    device: torch.device,
    dtype: str | torch.dtype | None,
    batch_size: int = 1,
) -> Scorer:
    """Open a model's one edit or scale dimension."""
    scorer = open_scorer(model, kind, revision, dimension, device, dtype, batch_size)
    if len(names := scorer.dimensions) > 1:
        raise InputError(f"{model} holds several {kind} judges. Pass dimension= one of: {', '.join(names)}.")
    return scorer


def choose_device(device: str | torch.device | None) -> torch.device:
    try:
        chosen = torch.device(device if device is not None else "cuda" if torch.cuda.is_available() else "cpu")
    except RuntimeError:
        raise InputError(f"Unknown device {device!r}. Use a name such as cpu, cuda or cuda:1.") from None
    if chosen.type == "cuda" and (chosen.index or 0) >= torch.cuda.device_count():
        raise InputError(f"There is no CUDA device {chosen.index or 0} on this machine. Use the device cpu.")
    return chosen
