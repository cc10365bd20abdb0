"""The reward for rated dimensions."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from sa_iqa.errors import InputError
from sa_iqa.images.intake import as_sequence
from sa_iqa.models.drift import DriftReference
from sa_iqa.models.finetuned import finetuned_scorer
from sa_iqa.models.levels import spread
from sa_iqa.models.manifest import Question
from sa_iqa.models.scorer import Answer, Scorer
from sa_iqa.rewards.arguments import Images, Prompts, prompt_list
from sa_iqa.rewards.base import Info, Outcome, Reward, Sample
from sa_iqa.rewards.fusion import fuse, normalise
from sa_iqa.rewards.loading import check_options, choose_device, open_scorer
from sa_iqa.settings.schema import REFERENCE_SYSTEM
from sa_iqa.sources import locate


@dataclass(frozen=True)
class Distribution:
    """One dimension's judgement of N images, as float32 tensors on the CPU."""

    score: Tensor
    """``(N,)``, from 1 to 5."""
    probabilities: Tensor
    """``(N, 5)``, from the worst level to the best. Their expected level is the score."""
    spread: Tensor
    """``(N,)``: their standard deviation, in levels."""


@dataclass(frozen=True)
class _Read:
    answers: dict[str, list[Answer]]
    drifts: list[float]

    @property
    def scores(self) -> dict[str, Tensor]:
        none = torch.empty(0, dtype=torch.float32)
        return {name: torch.cat([none, *(answer.score for answer in own)]) for name, own in self.answers.items()}


class RewardModel(Reward):
    """Scores images on each dimension of a trained model. One instance can serve several threads.

    Images are paths, PIL images, or an NCHW tensor that is uint8 or float in [0, 1]. Prompts are one text for
    each image, or a single text for all; only a dimension whose question holds the prompt needs them.
    """

    _KIND = "rating"

    def __init__(self, scorer: Scorer, *, batch_size: int = 8) -> None:
        """Use :meth:`from_pretrained`."""
        super().__init__()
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

    @classmethod
    def from_finetuned(
        cls,
        model: str | os.PathLike[str],
        *,
        prompts: Mapping[str, Mapping[str, Any]],
        processor: str | os.PathLike[str] | None = None,
        system: str | None = REFERENCE_SYSTEM,
        image_size: int | None = None,
        device: str | torch.device | None = None,
        dtype: str | torch.dtype | None = None,
        batch_size: int = 8,
    ) -> "RewardModel":
        """Load a fully fine-tuned transformers model that answers in rating words, such as SA-IQA's released one.

        Args:
            model: its folder or Hub id.
            prompts: for each dimension, a row of its SA-BENCH JSONL, with ``query`` and ``response``.
            processor: a native checkpoint whose config and processor stand in for the folder's.
            system: the system prompt that it was trained with.
            image_size: as ``backbone.image_size``. By default the model's own.
            device, dtype, batch_size: as for :meth:`from_pretrained`. A GPU's default is bfloat16.
        """
        precision, questions = check_options(dtype, batch_size), {}
        for name, row in prompts.items():
            query, response = (row.get(key) if isinstance(row, Mapping) else None for key in ("query", "response"))
            if not (
                isinstance(query, str) and isinstance(response, str) and (asked := Question.of_row(query, response))
            ):
                raise InputError(f"prompts[{name!r}] needs a query, and a response that ends in a rating word.")
            questions[name] = asked
        if not questions:
            raise InputError("prompts is empty. Give a query and a response for each dimension.")
        folder, twin = locate(os.fspath(model)), None if processor is None else os.fspath(processor)
        scorer = finetuned_scorer(folder, questions, choose_device(device), precision, twin, system, image_size)
        return cls(scorer, batch_size=batch_size)

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(self._scorer.dimensions)

    def score(self, images: Images, *, prompts: Prompts = None) -> dict[str, Tensor]:
        """Return, for each dimension, ``(N,)`` float32 scores from 1 to 5 on the CPU. Higher is better."""
        return self._read(images, prompts, self.dimensions).scores

    def distribution(self, images: Images, *, prompts: Prompts = None) -> dict[str, Distribution]:
        """Like :meth:`score`, with each image's five probabilities and their spread."""
        read, results = self._read(images, prompts, self.dimensions), {}
        for name, scores in read.scores.items():
            probabilities = torch.cat([torch.empty(0, 5), *(answer.probabilities for answer in read.answers[name])])
            results[name] = Distribution(scores, probabilities, spread(probabilities))
        return results

    def reward(self, images: Images, *, prompts: Prompts = None, weights: Mapping[str, float] | None = None) -> Tensor:
        """Return the ``(N,)`` weighted mean of the dimensions, from 0 to 1, by ``weights`` or else the stored ones."""
        shares = self._shares(weights)
        return fuse(self._read(images, prompts, [name for name, share in shares.items() if share]).scores, shares)

    def differentiable(
        self, images: Tensor, *, prompts: Prompts = None, weights: Mapping[str, float] | None = None
    ) -> tuple[Tensor, Info]:
        """Like a call, for float NCHW in [0, 1]. The rewards lie on the images' device, and carry their gradient."""
        if not (isinstance(images, Tensor) and images.is_floating_point() and images.ndim == 4):
            raise InputError("Gradients need a float tensor of shape (N, 3, height, width), in [0, 1].")
        rewards, outcomes = self._with_gradients(images, prompts, weights)
        return rewards, self._report(outcomes, weights)[1]

    def _with_gradients(
        self, images: Tensor, prompts: Prompts, weights: Mapping[str, float] | None
    ) -> tuple[Tensor, list[Outcome]]:
        read = self._read(images, prompts, self.dimensions, gradients=True)
        return fuse(read.scores, self._shares(weights)).to(images.device), self._outcomes_of(read)

    def _shares(self, weights: Mapping[str, float] | None) -> dict[str, float]:
        stored = {name: spec.weight for name, spec in self._scorer.dimensions.items()}
        return normalise(stored if weights is None else weights, self.dimensions)

    def _outcomes(self, samples: Sequence[Sample]) -> list[Outcome]:
        prompts = [sample.prompt for sample in samples if sample.prompt is not None]
        given = prompts if len(prompts) == len(samples) else None
        return self._outcomes_of(self._read([sample.image for sample in samples], given, self.dimensions))

    def _outcomes_of(self, read: _Read) -> list[Outcome]:
        scores = {name: values.detach() for name, values in read.scores.items()}
        tops = {name: baseline.top_score for name, baseline in self._baselines(self.dimensions).items()}
        return [
            Outcome(
                reward,
                {name: (float(values[index]) - 1) / 4 for name, values in scores.items()},
                read.drifts[index] if tops else None,
                any(scores[name][index] > top for name, top in tops.items()),
            )
            for index, reward in enumerate(fuse(scores, self._shares(None)).tolist())
        ]

    def _baselines(self, names: Sequence[str]) -> dict[str, DriftReference]:
        specs = self._scorer.dimensions
        return {name: self._scorer.baselines[file] for name in names if (file := specs[name].baseline)}

    def _read(self, images: Images, prompts: Prompts, names: Sequence[str], gradients: bool = False) -> _Read:
        sources, scorer, size = as_sequence(images), self._scorer, self._batch_size
        specs = [scorer.dimensions[name] for name in names]
        if prompts is None and (readers := [name for name in names if scorer.dimensions[name].question.reads_prompt]):
            raise InputError(
                f"The question of {', '.join(readers)} holds the image's prompt. Pass prompts=, "
                "or load the other dimensions alone with from_pretrained(..., dimensions=[...])."
            )
        texts, read = prompt_list(prompts, len(sources)), _Read({name: [] for name in names}, [])
        encode = scorer.backbone.encode_tensors if gradients else scorer.backbone.encode_batches
        track = gradients and torch.is_grad_enabled()
        with scorer.lock:
            for index, features in enumerate(encode(sources, size)):
                batch = texts[index * size : (index + 1) * size]
                for name, answer in zip(names, scorer.answer(specs, features, batch, gradients=track), strict=True):
                    read.answers[name].append(answer)
                if baselines := self._baselines(names).values():
                    statistics = torch.stack([image.statistics for image in features])
                    read.drifts.extend(torch.stack([each.drift(statistics) for each in baselines]).amax(0).tolist())
        return read
