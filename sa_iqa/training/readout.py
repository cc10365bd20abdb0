"""All that one dimension learns from the vision tower's statistics: its readout and its drift reference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from sa_iqa.console import progress
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.errors import InputError
from sa_iqa.models.drift import DriftReference, directions
from sa_iqa.models.readout import Readout
from sa_iqa.training.ridge import CHUNK, PENALTIES, UNTUNED_PENALTY, Linear, Ridge, Targets
from sa_iqa.training.shrinkage import Prior, Shrinkage

Statistics = Callable[[Sequence[Example]], Tensor]
"""Gives ``(n, layers + 1, 2, width)`` statistics for a few examples."""

MIN_PROMPT_BLEND = 0.25
"""The readout never sees the prompt, so a question that holds one keeps at least this much of its adapter."""
UNTUNED_BLEND, UNTUNED_ERROR = 0.5, 0.75
"""What stands where there is no validation split to choose on."""
_AXES, _DRIFT_ROWS = 32, 2000
_DEVIATIONS = 3
"""The drift limit lies this many of validation's standard deviations above its median."""


class Fitted(NamedTuple):
    readout: Readout | None
    val_scores: Tensor | None
    """The readout's scores on validation, from before it was refitted on those rows."""
    drift: DriftReference | None
    """None with fewer than two validation images, which cannot show what is usual."""
    shrinkage: Shrinkage | None
    """How the readout went on from its prior, if it had one."""


def fit_readout_and_drift(
    statistics: Statistics,
    scratch: Path,
    train: Split,
    val: Split,
    *,
    made_up: Split | None = None,
    with_readout: bool = True,
    refit: bool = False,
    prior: Prior | None = None,
) -> Fitted:
    """Fit on every row, in time linear in them. Each example's statistics are asked for once.

    Args:
        scratch: A folder on a disk, which holds the statistics while the call lasts.
        made_up: Altered images. They train the readout, and do not count as usual for drift.
        refit: Whether the validation rows join the last fit, once they have made their choices.
        prior: The readout of an earlier model, to go on from.
    """
    usual = torch.randperm(len(train), generator=torch.Generator().manual_seed(0))[:_DRIFT_ROWS]
    if with_readout:
        train += made_up or Split()
    else:
        train, usual = Split([train.examples[index] for index in usual]), torch.arange(len(usual))
    scratch.mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=scratch) as file:
        rows = _RowFile.write(file, statistics, train.examples + val.examples)
        val_rows, targets = replace(rows, part=rows.part[len(train) :]), Targets.of(val)
        readout, scores, shrinkage = None, None, None
        if prior:
            known = train + val if refit else train
            shrinkage = Shrinkage.choose(rows.first(len(known)), known, prior)
            readout = _shrunk(shrinkage, rows, train)
        elif with_readout:
            penalty, unlimited, readout = _fit(rows, train, val)
        if readout:
            scores = val_rows.map(readout)
        # Before the refit, so that validation images are as new to the reference as a policy's will be.
        drift = _fit_drift(rows[usual], val_rows, scores, readout) if len(val) > 1 else None
        if shrinkage and refit and val:
            readout = _shrunk(shrinkage, rows, train + val)
        elif readout and refit and len(targets):
            (linear,) = Ridge(rows, Targets.of(train + val, unlimited)).solve([penalty])
            readout = Readout(*linear, readout.error)
    return Fitted(readout, scores, drift, shrinkage)


def fit_linear(statistics: Statistics, scratch: Path, train: Split, val: Split, importance: Tensor) -> Readout:
    """Fit a ridge regression alone, on rows of any shape, with the penalty that does best on validation."""
    scratch.mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=scratch) as file:
        rows = _RowFile.write(file, statistics, train.examples + val.examples)
        return _fit(rows, train, val, importance)[2]


def refit_linear(
    statistics: Statistics, scratch: Path, train: Split, importance: Tensor, prior: Prior
) -> tuple[Linear, Shrinkage]:
    """Go on from an earlier regression of that kind."""
    scratch.mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=scratch) as file:
        rows = _RowFile.write(file, statistics, train.examples)
        shrinkage = Shrinkage.choose(rows, train, prior, importance)
        return shrinkage.fit(rows, train, importance), shrinkage


def fit_blend(
    adapter: Tensor | None, readout: Tensor | None, val: Split, reads_prompt: bool = False
) -> tuple[float, Tensor]:
    """Return the adapter's share that does best on validation, and the highest score that it gives there.

    ``adapter`` and ``readout`` are scores on ``val``, or None where the dimension lacks that part.
    """
    least, targets = MIN_PROMPT_BLEND * reads_prompt, Targets.of(val)
    if adapter is None or readout is None:
        share, scores = (1.0, adapter) if readout is None else (least, readout)
    else:
        mixes = {step / 20: torch.lerp(readout, adapter.cpu().float(), step / 20) for step in range(21)}
        best = min(mixes, key=lambda share: targets.error(mixes[share])) if len(targets) else UNTUNED_BLEND
        scores = mixes[share := max(best, least)]
    return share, _top(scores)


def _top(scores: Tensor | None) -> Tensor:
    return torch.tensor(5.0 if scores is None or not len(scores) else float(scores.max()))


@dataclass(frozen=True)
class _RowFile:
    """A part of a file of statistics. It is mapped anew for each read, so what has been read does not pile up."""

    file: IO[bytes]
    shape: tuple[int, ...]
    part: range

    @staticmethod
    def write(file: IO[bytes], statistics: Statistics, examples: Sequence[Example]) -> "_RowFile":
        for start in progress(range(0, len(examples), CHUNK), "Reading statistics"):
            chunk = statistics(examples[start : start + CHUNK]).detach().cpu().float()
            if not (sound := chunk.flatten(1).sum(1).isfinite()).all():
                place = examples[start + int(sound.int().argmin())].place
                raise InputError(f"{place}: the vision tower overflows on this image. Set backbone.dtype=float32.")
            file.write(chunk.contiguous().numpy().data)
        file.flush()
        return _RowFile(file, (len(examples), *chunk.shape[1:]), range(len(examples)))

    def __len__(self) -> int:
        return len(self.part)

    def __getitem__(self, indices: Tensor) -> Tensor:
        mapped = np.memmap(self.file, np.float32, "r", shape=self.shape)
        return torch.from_numpy(mapped[indices.numpy() + self.part.start])

    def first(self, count: int) -> "_RowFile":
        return replace(self, part=self.part[:count])

    def map(self, work: Callable[[Tensor], Tensor]) -> Tensor:
        return torch.cat([work(self[chunk]) for chunk in torch.arange(len(self)).split(CHUNK)])


def _fit(rows: _RowFile, train: Split, val: Split, importance: Tensor | None = None) -> tuple[float, Tensor, Readout]:
    """Return the penalty, the scores of a fit without the limits, and the fit with them. ``val``'s rows come last."""
    own, others = (replace(rows, part=part) for part in (rows.part[: len(train)], rows.part[len(train) :]))
    penalty, readout = _tune(Ridge(own, Targets.of(train), importance), others, Targets.of(val))
    scores = own.map(readout)
    if any(example.limit for example in train.examples):
        readout = Readout(*Ridge(own, Targets.of(train, scores), importance).solve([penalty])[0], readout.error)
    return penalty, scores, readout


def _shrunk(shrinkage: Shrinkage, rows: _RowFile, split: Split) -> Readout:
    errors = torch.tensor(list(shrinkage.errors.values()) or [UNTUNED_ERROR])
    return Readout(*shrinkage.fit(rows.first(len(split)), split), errors.square().mean().sqrt())


def _tune(ridge: Ridge, val: _RowFile, targets: Targets) -> tuple[float, Readout]:
    """Return the penalty that does best on validation, and its readout."""
    penalties = PENALTIES if len(targets) else (UNTUNED_PENALTY,)
    readouts = [Readout(*linear, torch.tensor(UNTUNED_ERROR)) for linear in ridge.solve(penalties)]
    if not len(targets):
        return penalties[0], readouts[0]
    errors = torch.tensor([targets.error(val.map(readout)) for readout in readouts])
    best = int(errors.argmin())
    return penalties[best], replace(readouts[best], error=errors[best].clone())


def _fit_drift(train: Tensor, val: _RowFile, val_scores: Tensor | None, readout: Readout | None) -> DriftReference:
    """Take the axes from ``train``, which is overwritten, and the limits from validation."""
    centre, scale = train.mean(0), train.std(0, correction=0) + 1e-3
    rows = train.sub_(centre).div_(scale).flatten(1)
    mixes = torch.linalg.eigh((rows @ rows.T).double()).eigenvectors[:, -min(_AXES, max(1, len(rows) // 4)) :]
    axes = (normalize(mixes.T.float() @ rows, torch.inf) * 127 + 127).round().to(torch.uint8)
    lever = (readout.weight * scale).flatten() if readout else torch.zeros(rows.shape[1])
    lever -= lever @ directions(axes).T @ directions(axes)
    reference = DriftReference(centre, scale, axes, lever, torch.zeros(2), torch.zeros(2), _top(val_scores))
    signals = val.map(reference.signals)
    usual = signals.median(0).values
    return replace(reference, usual=usual, limit=usual + _DEVIATIONS * signals.std(0))
