"""The one scoring path, shared by training, evaluation and rewards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from sa_iqa.models.adapters import Adapters
from sa_iqa.models.backbones.vision_language import Backbone, Prefix
from sa_iqa.models.drift import DriftReference
from sa_iqa.models.features import Features
from sa_iqa.models.language_model import LanguageModel
from sa_iqa.models.levels import expected_level, soft_labels
from sa_iqa.models.manifest import UNNAMED, DimensionSpec
from sa_iqa.models.namer import Namer
from sa_iqa.models.readout import Readout

# A two-word answer gives one number, its log-odds. These turn it into a bell over the levels, whose centre it moves.
_ODDS_SCALE, _BELL_WIDTH = 0.5, 0.75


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
        self.lock = self.adapters.lock
        self.tuned: LanguageModel | None = None
        """Set where the language model's own weights were trained."""

    def check_prompt(self, prompt: str | None) -> None:
        for spec in self.dimensions.values():
            if spec.question.reads_prompt:
                self.backbone.chat.text_ids(spec.question, prompt)

    def texts(self, spec: DimensionSpec, images: Sequence[Features], prompts: Sequence[str | None]) -> list[list[int]]:
        """Return the tokens that follow each image, to the end of the answer stem."""
        with torch.autocast("cpu", enabled=False):
            seen = self.namers[spec.namer].describe(images, spec.names) if spec.namer else [UNNAMED] * len(images)
        return [self.backbone.chat.text_ids(spec.question, *each) for each in zip(prompts, seen, strict=True)]

    def states(
        self,
        spec: DimensionSpec,
        images: Sequence[Features],
        texts: Sequence[list[int]],
        last: int = 1,
        prefix: Prefix | None = None,
    ) -> Tensor:
        """Return the language model's ``(batch, last, width)`` states at the end of each text."""
        if spec.shared_prefix and prefix is None:
            prefix = self._prefix(images)
        self.adapters.activate(spec.adapter)
        if spec.adapter in self.adapters.in_tower:
            images = self.backbone.encode_again(images)
        if spec.shared_prefix and prefix is not None:
            return self.backbone.read_after(prefix, texts, last)
        return self.backbone.read(images, texts, last)

    def logits(self, spec: DimensionSpec, states: Tensor) -> Tensor:
        """Turn :meth:`states` into ``(batch, 5)`` float32 logits, worst level first."""
        head, words = self.backbone.model.get_output_embeddings(), self.backbone.chat.word_ids(spec.question)
        # Half precision would tie similar images, leaving RL no advantage.
        with torch.autocast(states.device.type, enabled=False):
            logits = (states[:, -1, None].float() * head.weight[words].float()).sum(-1)
            if head.bias is not None:
                logits = logits + head.bias[words]
            if len(words) == 5:
                return logits
            offsets = torch.arange(-2.0, 3, device=states.device)
            return _ODDS_SCALE * logits.diff() * offsets - offsets.square() / (2 * _BELL_WIDTH**2)

    def answer(
        self,
        specs: Iterable[DimensionSpec],
        images: Sequence[Features],
        prompts: Sequence[str | None],
        every_part: bool = False,
        gradients: bool = False,
    ) -> list[Answer]:
        """Judge a batch on each dimension. An adapter with no share in the score runs only for ``every_part``."""
        answers, prefix = [], None
        with self.lock, torch.set_grad_enabled(gradients), torch.autocast(self.backbone.device.type, enabled=False):
            for spec in specs:
                levels, scores, error = None, None, 0.0
                if spec.blend > 0 or (every_part and spec.adapter):
                    if spec.shared_prefix and prefix is None:
                        prefix = self._prefix(images)
                    states = self.states(spec, images, self.texts(spec, images, prompts), prefix=prefix)
                    levels = self.logits(spec, states).softmax(-1).cpu()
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

    def _prefix(self, images: Sequence[Features]) -> Prefix:
        self.adapters.activate(None)
        return self.backbone.read_prefix(images)
