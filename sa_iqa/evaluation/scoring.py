"""Running a scorer over a DataModule's examples, through the feature cache."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
import torch
from PIL import Image

from sa_iqa.console import progress
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.derived import store_image, stored_image
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.sa_bench import SABench
from sa_iqa.evaluation.predictions import NOTE, TAG, Predictions
from sa_iqa.evaluation.summary import Figures, summarise
from sa_iqa.models.cache import FeatureCache
from sa_iqa.models.features import Features
from sa_iqa.models.manifest import DimensionSpec
from sa_iqa.models.scorer import Answer, Scorer
from sa_iqa.runs.processes import Ranks
from sa_iqa.tasks.rating.probes import probe_warnings, run_probes, swap_prompts
from sa_iqa.tasks.rating.reference_files import CHANCE
from sa_iqa.tasks.scale.ratio import PLAUSIBLE
from sa_iqa.tasks.scale.views import GREY

T = TypeVar("T")


class Evaluator:
    """Processes take batches in turn, and each ends with all of the results."""

    def __init__(self, scorer: Scorer, data: RewardDataModule, ranks: Ranks) -> None:
        self.scorer, self.data, self.settings, self.ranks = scorer, data, data.settings, ranks
        folder = self.settings.cache.folder() if self.settings.cache.enabled and not self.settings.lora.vision else None
        self.cache = FeatureCache(scorer.backbone, folder, self.settings.training.batch_size)
        self._untrained: dict[str, dict[str, np.ndarray]] = {}

    def fill_cache(self, split: Split) -> None:
        self.cache.fill((example.file for example in split.examples), self.ranks.rank, self.ranks.world)
        self.ranks.gather(None)

    def score_untrained(self) -> None:
        """Keep the backbone's scores for the report, before its own weights are trained."""
        for name, spec in self.scorer.dimensions.items():
            split = self.data.split(name, self.settings.evaluation.split)
            self._untrained[name] = {"score_untrained": self.score(spec, split.examples)}

    def scores(
        self, spec: DimensionSpec, examples: Sequence[Example], every_part: bool = False
    ) -> dict[str, np.ndarray]:
        """Return ``score_pred`` and each part that ran. ``every_part`` runs all, and the untrained backbone."""
        specs = [spec]
        if every_part and (spec.adapter or spec.readout):
            specs.append(DimensionSpec(question=spec.question))
        answers = self._answers(specs, examples, every_part)
        parts: dict[str, list[torch.Tensor | None]] = {
            "score_pred": [answer[0].score for answer in answers],
            "score_adapter": [answer[0].adapter for answer in answers if spec.adapter],
            "score_readout": [answer[0].readout for answer in answers],
            "score_untrained": [answer[1].score for answer in answers if len(answer) > 1],
        }
        if every_part and spec.kind == "scale":
            parts |= self._scale_notes(spec, examples, answers)
        if every_part and isinstance(self.data, SABench):
            chances = torch.cat([answer[0].probabilities for answer in answers])
            parts |= {f"{CHANCE}{level}": [own] for level, own in enumerate(chances.T, 1)}
        ran = {name: [batch for batch in batches if batch is not None] for name, batches in parts.items()}
        return {name: torch.cat(batches).double().numpy() for name, batches in ran.items() if batches}

    def _answers(self, specs: list[DimensionSpec], examples: Sequence[Example], every_part: bool) -> list[list[Answer]]:
        return self._map(
            lambda batch, images: self.scorer.answer(specs, images, [example.prompt for example in batch], every_part),
            examples,
        )

    def _map(self, work: Callable[[Sequence[Example], list[Features]], T], examples: Sequence[Example]) -> list[T]:
        size, ranks = self.cache.batch_size, self.ranks
        batches = [examples[start : start + size] for start in range(0, len(examples), size)]
        own = progress(batches[ranks.rank :: ranks.world], "Scoring")
        return ranks.joined([work(batch, self.cache.get([example.file for example in batch])) for batch in own])

    def _scale_notes(
        self, spec: DimensionSpec, examples: Sequence[Example], answers: list[list[Answer]]
    ) -> dict[str, list[torch.Tensor | None]]:
        """Shown only grey, the judge gives what it takes from the measured lengths in its question."""
        folder = self.settings.cache.folder() / "scale"
        grey = stored_image(store_image(Image.new("RGB", (64, 64), GREY), folder), folder)
        blind = [replace(e, image=grey.path, digest=grey.digest, earlier=(grey,) * len(e.earlier)) for e in examples]
        judges = {
            "level": [answer[0] for answer in answers],
            "untrained_level": [answer[1] for answer in answers if len(answer) > 1],
            "grey_level": [answer[0] for answer in self._answers([spec], blind, False)],
        }
        notes: dict[str, list[torch.Tensor | None]] = {
            NOTE + name: [answer.probabilities.argmax(1) + 1 for answer in own] for name, own in judges.items()
        }
        return notes | {NOTE + "reward": [answer.probabilities[:, PLAUSIBLE - 1] for answer in judges["level"]]}

    def score(self, spec: DimensionSpec, examples: Sequence[Example]) -> np.ndarray:
        return self.scores(spec, examples)["score_pred"]

    def statistics(self, split: Split) -> torch.Tensor:
        """Return each example's statistics, of the layers that a readout may use."""
        end = self.settings.readout.layers and self.settings.readout.layers + 1
        rows = self._map(lambda _, images: torch.stack([own.statistics[:end].cpu() for own in images]), split.examples)
        return torch.cat(rows) if rows else torch.empty(0)

    def evaluate(self) -> tuple[Predictions, dict[str, Figures]]:
        """Score each dimension's evaluation split once, and probe the model on it."""
        rows: list[dict[str, Any]] = []
        pairs, trust = [], {}
        for name, spec in self.scorer.dimensions.items():
            split = self.data.split(name, self.settings.evaluation.split)
            self.fill_cache(split)
            scores = self.scores(spec, split.examples, every_part=True) | self._untrained.get(name, {})
            rows += [
                _row(example) | {column: values[index] for column, values in scores.items()}
                for index, example in enumerate(split.examples)
            ]
            pairs += [(name, pair.first.id, pair.second.id, pair.preference) for pair in split.pairs]
            trust[name] = self._probe(spec, split.examples, scores["score_pred"])
        predictions = Predictions.of(rows, pairs)
        summary = summarise(predictions)
        for name, figures in summary.items():
            figures |= {"split": self.settings.evaluation.split, "synthetic": self.data.synthetic} | trust.get(name, {})
            figures["warnings"] += probe_warnings(figures)
        return predictions, summary

    def _probe(self, spec: DimensionSpec, examples: Sequence[Example], scores: np.ndarray) -> Figures:
        settings, score = self.settings, partial(self.score, spec)
        figures: Figures = {"blend": spec.blend} if spec.adapter or spec.readout else {}
        if spec.kind == "rating" and (count := settings.evaluation.probe_images):
            figures["probes"] = run_probes(score, examples, scores, count, settings.seed, settings.cache.folder())
            if spec.question.reads_prompt and (swap := swap_prompts(score, examples, scores, settings.seed)):
                figures["prompt_swap"] = swap
        return figures


def _row(example: Example) -> dict[str, Any]:
    own = {name: getattr(example, name) for name in ("id", "dimension", "mos", "sd", "raters", "group", "prompt")}
    own |= {"image": str(example.image)} | {TAG + name: value for name, value in example.tags.items()}
    return own | {NOTE + name: value for name, value in example.notes.items()}
