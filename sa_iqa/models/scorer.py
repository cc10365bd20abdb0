"""The one scoring path, shared by training, evaluation and rewards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from sa_iqa.models.adapters import Adapters
from sa_iqa.models.backbones import Backbone, Query
from sa_iqa.models.backbones.base import Solve
from sa_iqa.models.drift import DriftReference
from sa_iqa.models.features import Features
from sa_iqa.models.language_model import LanguageModel
from sa_iqa.models.levels import expected_level, soft_labels
from sa_iqa.models.manifest import UNNAMED, DimensionSpec, Manifest
from sa_iqa.models.namer import Namer
from sa_iqa.models.readout import Readout


@dataclass(frozen=True)
class Answer:
    """One dimension's judgement of a batch, in float32 on the CPU. A part that did not run is None."""

    blend: float
    levels: Tensor | None
    """``(n, 5)``: the adapter's probabilities."""
    readout: Tensor | None
    readout_error: float = 0.0

    @property
    def adapter(self) -> Tensor | None:
        return None if self.levels is None else expected_level(self.levels)

    @property
    def score(self) -> Tensor:
        # Rounding alone can take a mean of five levels past their ends.
        return self._mix(self.adapter, self.readout).clamp(1, 5)

    @property
    def probabilities(self) -> Tensor:
        """``(n, 5)``, whose expected level is the score."""
        if self.readout is None:
            return self._mix(self.levels, None)
        return self._mix(self.levels, soft_labels(self.readout, torch.full_like(self.readout, self.readout_error)))

    def _mix(self, adapter: Tensor | None, readout: Tensor | None) -> Tensor:
        if adapter is not None and readout is not None:
            return self.blend * adapter + (1 - self.blend) * readout
        only = readout if adapter is None else adapter
        assert only is not None
        return only


class Scorer:
    """A backbone and its dimensions. A dimension with neither adapter nor readout asks the untrained backbone."""

    def __init__(self, backbone: Backbone) -> None:
        self.backbone = backbone
        self.adapters = Adapters(backbone)
        self.dimensions: dict[str, DimensionSpec] = {}
        self.readouts: dict[str, Readout] = {}
        self.namers: dict[str, Namer] = {}
        self.baselines: dict[str, DriftReference] = {}
        self.fitted_on: dict[str, Tensor] = {}
        """``(n, bytes)`` uint8: the fingerprints of the images that a dimension was fitted on."""
        self.lock = self.adapters.lock
        self.tuned: LanguageModel | None = None
        """Set where the language model's own weights were trained."""

    def to(self, device: torch.device) -> None:
        """The readouts and the drift's references stay on the CPU, where they are used."""
        with self.lock:
            self.backbone.move(device)
            self.adapters.find_layers()

    def check_prompt(self, prompt: str | None) -> None:
        for spec in self.dimensions.values():
            if spec.question.reads_prompt:
                self.backbone.check(spec.question, [prompt])

    def level_logits(
        self, specs: Sequence[DimensionSpec], images: Sequence[Features], prompts: Sequence[str | None]
    ) -> Tensor:
        """Return ``(n, 5)`` logits, worst level first. Each row has its own spec, but all share one adapter."""
        shared = self._shared(images) if specs[0].shared_prefix else None
        return self.backbone.logits(self._adapted(specs[0], images), self._queries(specs, images, prompts), shared)

    def answer_entropy(
        self,
        specs: Sequence[DimensionSpec],
        images: Sequence[Features],
        prompts: Sequence[str | None],
        levels: Sequence[int] | Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Also return ``(n, 2)``: the summed cross-entropy of the answer for each level (1 to 5), and its length."""
        shared = self._shared(images) if specs[0].shared_prefix else None
        queries, wanted = self._queries(specs, images, prompts), [int(level) for level in levels]
        return self.backbone.answer_entropy(self._adapted(specs[0], images), queries, wanted, shared)

    @torch.no_grad()
    def fit_head(
        self, spec: DimensionSpec, images: Sequence[Features], prompts: Sequence[str | None], solve: Solve
    ) -> None:
        """Start a new adapter's head, on a backbone that has heads."""
        with self.lock, torch.autocast(self.backbone.device.type, enabled=False):
            self.backbone.fit_head(self._adapted(spec, images), self.queries(spec, images, prompts), solve)

    @torch.no_grad()
    def head_inputs(
        self, spec: DimensionSpec, images: Sequence[Features], prompts: Sequence[str | None]
    ) -> tuple[Any, Any]:
        """Return a dimension's head and what it reads of a batch, for a task that wants more than five logits."""
        with self.lock, torch.autocast(self.backbone.device.type, enabled=False):
            adapted = self._adapted(spec, images)
            return self.backbone.head, self.backbone.head_inputs(adapted, self.queries(spec, images, prompts))

    def manifest(self, specs: dict[str, DimensionSpec]) -> Manifest:
        return self.backbone.manifest(specs).model_copy(update={"language_model": bool(self.tuned)})

    def queries(self, spec: DimensionSpec, images: Sequence[Features], prompts: Sequence[str | None]) -> list[Query]:
        return self._queries([spec] * len(images), images, prompts)

    def answer(
        self,
        specs: Iterable[DimensionSpec],
        images: Sequence[Features],
        prompts: Sequence[str | None],
        every_part: bool = False,
        gradients: bool = False,
    ) -> list[Answer]:
        """Judge a batch on each dimension. An adapter with no share in the score runs only for ``every_part``."""
        answers, shared = [], None
        with self.lock, torch.set_grad_enabled(gradients), torch.autocast(self.backbone.device.type, enabled=False):
            for spec in specs:
                levels, scores, error = None, None, 0.0
                if spec.blend > 0 or (every_part and spec.adapter):
                    if spec.shared_prefix and shared is None:
                        shared = self._shared(images)
                    queries = self.queries(spec, images, prompts)
                    logits = self.backbone.logits(
                        self._adapted(spec, images), queries, shared if spec.shared_prefix else None
                    )
                    levels = logits.softmax(-1).cpu()
                if spec.readout:
                    readout = self.readouts[spec.readout]
                    scores, error = (
                        readout(torch.stack([image.statistics.cpu() for image in images])),
                        float(readout.error),
                    )
                answer = Answer(spec.blend, levels, scores, error)
                if not answer.score.isfinite().all():
                    raise RuntimeError("The model gave a score that is not a number. Its weights have diverged.")
                answers.append(answer)
        return answers

    def _queries(
        self, specs: Sequence[DimensionSpec], images: Sequence[Features], prompts: Sequence[str | None]
    ) -> list[Query]:
        queries = []
        with torch.autocast("cpu", enabled=False):
            for spec, image, prompt in zip(specs, images, prompts, strict=True):
                seen = self.namers[spec.namer].describe([image], spec.names)[0] if spec.namer else UNNAMED
                queries.append(Query(spec.question, prompt, seen))
        return queries

    def _shared(self, images: Sequence[Features]) -> Any:
        self.adapters.activate(None)
        return self.backbone.read_shared(images)

    def _adapted(self, spec: DimensionSpec, images: Sequence[Features]) -> Sequence[Features]:
        """Switch to the dimension's adapter, and return the features as it sees them."""
        self.adapters.activate(spec.adapter)
        return self.backbone.encode_again(images) if spec.adapter in self.adapters.in_tower else images
