"""The reward for rated dimensions."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from sa_iqa.errors import InputError
from sa_iqa.modeling.levels import spread
from sa_iqa.modeling.scorer import Answer, Scorer
from sa_iqa.rewards.arguments import Images
from sa_iqa.rewards.fusion import fuse, normalise
from sa_iqa.rewards.loading import choose_device, open_scorer
from sa_iqa.vision.intake import as_sequence

Prompts = str | Sequence[str] | None


@dataclass(frozen=True)
class Distribution:
    """One dimension's judgement of N images, as float32 tensors on the CPU."""

    score: Tensor
    """``(N,)``, from 1 to 5."""
    probabilities: Tensor
    """``(N, 5)``, from the worst level to the best. Their expected level is the score."""
    spread: Tensor
    """``(N,)``: their standard deviation, in levels."""


class RewardModel:
    """Scores images on each dimension of a trained model. One instance can serve several threads.

    Images are paths, PIL images, or an NCHW tensor that is uint8 or float in [0, 1]. Prompts are one text for
    each image, or a single text for all; only a dimension whose question holds the prompt needs them.
    """

    def __init__(self, scorer: Scorer, *, batch_size: int = 8) -> None:
        """Use :meth:`from_pretrained`."""
        self._scorer, self._batch_size = scorer, batch_size

    @classmethod
    def from_pretrained(
        cls,
        model: str | os.PathLike[str],
        *,
        revision: str | None = None,
        dimensions: Sequence[str] | None = None,
        device: str | torch.device | None = None,
        dtype: str | torch.dtype | None = None,
        batch_size: int = 8,
    ) -> "RewardModel":
        """Load a model, and check that it gives the probe score that was stored with it.

        Args:
            model: a model folder or a Hub id.
            revision: a Hub branch, tag or commit.
            dimensions: load only these.
            device: by default CUDA if there is one, or else the CPU.
            dtype: float32 or bfloat16. By default float32 on a CPU, and elsewhere the one that it was trained in.
            batch_size: images per forward pass.
        """
        scorer = open_scorer(model, "rating", revision, dimensions, choose_device(device), dtype, batch_size)
        return cls(scorer, batch_size=batch_size)

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(self._scorer.dimensions)

    def score(self, images: Images, *, prompts: Prompts = None) -> dict[str, Tensor]:
        """Return, for each dimension, ``(N,)`` float32 scores from 1 to 5 on the CPU. Higher is better."""
        return self._scores(images, prompts, self.dimensions)

    def distribution(self, images: Images, *, prompts: Prompts = None) -> dict[str, Distribution]:
        """Like :meth:`score`, with each image's five probabilities and their spread."""
        results = {}
        for name, answers in self._answers(images, prompts, self.dimensions).items():
            probabilities = torch.cat([torch.empty(0, 5), *(answer.probabilities for answer in answers)])
            results[name] = Distribution(_join(answers), probabilities, spread(probabilities))
        return results

    def reward(self, images: Images, *, prompts: Prompts = None, weights: Mapping[str, float] | None = None) -> Tensor:
        """Return the ``(N,)`` weighted mean of the dimensions, from 0 to 1, by ``weights`` or else the stored ones."""
        if weights is None:
            weights = {name: spec.weight for name, spec in self._scorer.dimensions.items()}
        weights = normalise(weights, self.dimensions)
        return fuse(self._scores(images, prompts, [name for name, weight in weights.items() if weight]), weights)

    def _scores(self, images: Images, prompts: Prompts, names: Sequence[str]) -> dict[str, Tensor]:
        return {name: _join(answers) for name, answers in self._answers(images, prompts, names).items()}

    def _answers(self, images: Images, prompts: Prompts, names: Sequence[str]) -> dict[str, list[Answer]]:
        sources, scorer = as_sequence(images), self._scorer
        specs = [scorer.dimensions[name] for name in names]
        if prompts is None and (readers := [name for name in names if scorer.dimensions[name].question.reads_prompt]):
            raise InputError(
                f"The question of {', '.join(readers)} holds the image's prompt. Pass prompts=, "
                "or load the other dimensions alone with from_pretrained(..., dimensions=[...])."
            )
        texts = _per_image(prompts, len(sources))
        answers: dict[str, list[Answer]] = {name: [] for name in names}
        with scorer.lock:
            for index, features in enumerate(scorer.backbone.encode_batches(sources, self._batch_size)):
                batch = texts[index * self._batch_size : (index + 1) * self._batch_size]
                for name, answer in zip(names, scorer.answer(specs, features, batch), strict=True):
                    answers[name].append(answer)
        return answers


def _join(answers: Sequence[Answer]) -> Tensor:
    return torch.cat([torch.empty(0, dtype=torch.float32), *(answer.score for answer in answers)])


def _per_image(prompts: Prompts, count: int) -> Sequence[str | None]:
    if prompts is None or isinstance(prompts, str):
        return [prompts] * count
    texts = list(prompts)
    if len(texts) != count:
        raise InputError(f"There are {count} images and {len(texts)} prompts. Give one prompt for each image.")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"prompts[{index}] is {type(text).__name__}, but must be text.")
    return texts
