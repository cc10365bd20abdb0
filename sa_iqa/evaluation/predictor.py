"""Running a model over a DataModule's examples, through the feature cache."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torchvision.transforms.functional import to_tensor

from sa_iqa.console import progress
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import Example, Split, showing
from sa_iqa.data_modules.negatives import with_image, working_copy
from sa_iqa.data_modules.splits import FITTED
from sa_iqa.evaluation.predictions import NOTE, PARTS, Predictions
from sa_iqa.evaluation.summary import Figures, summarise
from sa_iqa.images.fingerprints import has_likeness
from sa_iqa.images.intake import read_image
from sa_iqa.models.backbones import load_backbone
from sa_iqa.models.cache import FeatureCache
from sa_iqa.models.dimension import Dimension
from sa_iqa.models.features import Features, Inputs
from sa_iqa.models.heads.base import HeadRequest
from sa_iqa.models.manifest import DimensionSpec
from sa_iqa.models.model import Model
from sa_iqa.models.prediction import Prediction
from sa_iqa.ranks import Ranks
from sa_iqa.rewards.fusion import stored_shares
from sa_iqa.settings import require
from sa_iqa.settings.schema import BackboneSettings, ModuleSettings
from sa_iqa.tasks import get_task

log = logging.getLogger(__name__)

CROSS_VALIDATED = "cross-validated"
"""It stands where a run's figures name their split."""


def untrained_model(
    data: RewardDataModule, names: Sequence[str], backbone: BackboneSettings, device: torch.device
) -> Model:
    data.require_dimensions(names)
    return add_untrained(Model(load_backbone(backbone, device)), data, names)


def add_untrained(model: Model, data: RewardDataModule, names: Sequence[str]) -> Model:
    """Check that the backbone can be asked each dimension's question, and add those that the model lacks."""
    for name in names:
        question = data.questions[name]
        prompts = {example.prompt for example in data.split(name, "all").examples} if question.reads_prompt else ()
        model.encoder.check(question, prompts)
        spec = DimensionSpec(kind=data.task, image_slots=list(data.slots), question=question)
        model.dimensions.setdefault(name, Dimension.untrained(spec))
    return model


def inputs_of(examples: Sequence[Example], features: Sequence[Features]) -> list[Inputs]:
    return [Inputs(seen, each.prompt, each.measurements) for each, seen in zip(examples, features, strict=True)]


def ascend(
    score: Callable[[torch.Tensor], torch.Tensor],
    example: Example,
    steps: int,
    size: int,
    folder: Path,
    tiles: bool = False,
) -> Iterator[Example]:
    """Yield the example after each step up its score's gradient, which moves every pixel by ``size`` / 255."""
    pixels = to_tensor(working_copy(example, tiles))
    for step in range(1, steps + 1):
        with torch.enable_grad():
            (slope,) = torch.autograd.grad(score(pixels.requires_grad_()).sum(), pixels)
        pixels = (pixels.detach() + size / 255 * slope.sign()).clamp(0, 1)
        yield with_image(example, read_image(pixels), f"ascent {step}", folder)


Known = Mapping[str, Mapping[Example, float]]
"""Scores that can no longer be computed, by their column in the predictions."""


def known_columns(known: Known, rows: Split) -> dict[str, list[float]]:
    whole = {column: scores for column, scores in known.items() if all(each in scores for each in rows.examples)}
    return {column: [scores[example] for example in rows.examples] for column, scores in whole.items()}


class Scored(NamedTuple):
    """One dimension's evaluation split with its prediction, for its task to look into."""

    predictor: "Predictor"
    data: RewardDataModule
    dimension: Dimension
    examples: list[Example]
    prediction: Prediction
    untrained: Prediction | None
    """The backbone's, unless the dimension is itself untrained."""


class HeldOut(NamedTuple):
    """What cross-validation has found of a dimension that was then fitted on all rows."""

    rows: Split
    prediction: Prediction
    """Each row's, by a fit that had not seen it."""
    fitted: Prediction
    """The dimension's own, which says nothing of its agreement."""
    columns: dict[str, Any]
    figures: Figures


class Predictor:
    """Processes take batches in turn, and each ends with all of the results."""

    def __init__(self, model: Model, settings: ModuleSettings, ranks: Ranks) -> None:
        self.model, self.settings, self.ranks = model, settings, ranks
        folder = settings.cache.folder() if settings.cache.enabled and not settings.lora.vision else None
        self.cache = FeatureCache(model.encoder, folder, settings.training.batch_size)

    def fill_cache(self, split: Split) -> None:
        self.cache.fill((example.file for example in split.examples), self.ranks.rank, self.ranks.world)
        self.ranks.gather(None)

    def _inputs(self, examples: Sequence[Example]) -> list[Inputs]:
        return inputs_of(examples, self.cache.get([example.file for example in examples]))

    def predict(self, dimension: Dimension, examples: Sequence[Example], every_part: bool = False) -> Prediction:
        size, ranks = self.cache.batch_size, self.ranks
        batches = [examples[start : start + size] for start in range(0, len(examples), size)]
        predictions = [
            self.model.predict(self._inputs(batch), {"": dimension}, every_part=every_part)[""]
            for batch in progress(batches[ranks.rank :: ranks.world], "Scoring")
        ]
        return Prediction.join(ranks.joined(predictions))

    def score(self, dimension: Dimension, examples: Sequence[Example]) -> np.ndarray:
        return self.predict(dimension, examples).score.double().numpy() if examples else np.empty(0)

    @torch.no_grad()
    def read(self, dimension: Dimension, examples: Sequence[Example]) -> Any:
        """Return what a dimension's head reads of a few examples, for fitting it. This process works alone."""
        head, encoder = dimension.head, self.model.encoder
        request = HeadRequest(head, [dimension.spec.question] * len(examples))
        with self.model.lock, torch.autocast(encoder.device.type, enabled=False):
            return head.read(encoder, [request], self._inputs(examples))[0]

    def can_ascend(self, dimension: Dimension) -> bool:
        return bool(dimension.is_trained or self.model.language_model)

    def ascend(
        self,
        dimension: Dimension,
        example: Example,
        steps: int,
        size: int,
        aim: Callable[[Prediction], torch.Tensor] = attrgetter("score"),
    ) -> Iterator[Example]:
        def score(pixels: torch.Tensor) -> torch.Tensor:
            inputs = inputs_of([example], self.model.encoder.encode([pixels], gradients=True))
            return aim(self.model.predict(inputs, {"": dimension}, gradients=True)[""])

        tiles = dimension.spec.head_parts.tile_layers > 0
        return ascend(score, example, steps, size, self.settings.cache.folder(), tiles)

    def without_fitted(self, rows: Split, name: str) -> Split:
        """Leave out the images that a dimension was fitted on, and their near copies."""
        if (fitted := self.model.dimensions[name].fitted_images) is None:
            return rows
        return rows.only(set(rows.examples) - showing(rows.examples, fitted.numpy()))

    def unseen(self, data: RewardDataModule, name: str, split: str) -> Split:
        kept = self.without_fitted(rows := data.split(name, split), name)
        require(
            kept.pairs if rows.pairs else kept,
            f"The model was fitted on {len(rows) - len(kept)} of the {len(rows)} images in the {split} split of "
            f"{name}, which leaves nothing to measure. Evaluate it on other images. Its own run's figures are in its "
            "model card.",
        )
        return kept

    def about(self, data: RewardDataModule, name: str, split: str) -> Figures:
        """Say what a dimension's figures were measured on."""
        dimension, left_out = self.model.dimensions[name], data.left_out_counts(name)
        tested = self.unseen(data, name, split)
        if seen := len(data.split(name, split)) - len(tested):
            log.warning("%s: leaving out %d %s images that the model was fitted on.", name, seen, split)
            left_out |= {FITTED.name: seen}
        about: Figures = {"split": split, "synthetic": data.synthetic, "left_out": left_out, "not_checked": []}
        if trained_on := dimension.spec.origin.examples:
            about["trained_on"] = trained_on
        if (dimension.is_trained or self.model.language_model) and not dimension.knows_images:
            about["not_checked"].append("Whether it was trained on these images, of which it keeps no record.")
        if doubt := self._possible_copies(tested, dimension):
            log.warning("%s: not checked: %s", name, doubt)
            about["not_checked"].append(doubt)
        return about | ({"blend": dimension.spec.blend} if dimension.is_trained else {})

    def _stored_reward(
        self, scored: Scored, name: str, held_out: Mapping[str, HeldOut]
    ) -> tuple[dict[str, Any], list[str]]:
        """Return the column of the whole model's reward, where that is not this dimension's score, or why not."""
        dimensions, examples, predictions = self.model.dimensions, scored.examples, {name: scored.prediction}
        shares = stored_shares({key: each.spec.weight for key, each in dimensions.items()})
        prompted = all(example.prompt is not None for example in examples)
        for key in (key for key, share in shares.items() if share and key != name):
            spec = dimensions[key].spec
            if spec.image_slots != scored.dimension.spec.image_slots or (spec.question.reads_prompt and not prompted):
                return {}, [f"The stored reward, which also counts {key}. These rows lack the inputs of that."]
            if key in held_out and [each.id for each in held_out[key].rows.examples] != [each.id for each in examples]:
                return {}, [f"The stored reward, which also counts {key}. That was cross-validated on other rows."]
            predictions[key] = held_out[key].prediction if key in held_out else self.predict(dimensions[key], examples)
        mean = torch.stack([shares[key] * each.score.double() for key, each in predictions.items()]).sum(0).numpy()
        parts = predictions[max(shares, key=shares.__getitem__)].parts
        rewards = get_task(scored.data.task).rewards(examples, (mean - 1) / 4, parts)
        if rewards is None or np.allclose(1 + 4 * rewards, scored.prediction.score.numpy(), rtol=0, atol=1e-9):
            return {}, []
        return {PARTS["reward"]: 1 + 4 * rewards}, []

    def _possible_copies(self, tested: Split, dimension: Dimension) -> str | None:
        """Say why some of the tested images could still be copies of those that a dimension was fitted on."""
        if dimension.fitted_images is None:
            return None
        fitted = dimension.fitted_images.numpy()
        if not has_likeness(fitted).any():
            return "Whether these are its training images saved again, since it knows those only by their exact pixels."
        if any(example.likenesses for example in tested.examples) and (
            alike := showing(tested.examples, fitted, lookalikes=True)
        ):
            return (
                f"Whether {len(alike)} images that resemble its training images are copies of them, since those are "
                "alike by design. To leave them out, set data.near_copies=true."
            )
        return None

    def evaluate(
        self, data: RewardDataModule, known: Known, held_out: Mapping[str, HeldOut]
    ) -> tuple[Predictions, dict[str, Figures]]:
        """Score each dimension's evaluation split once, unless it has ``held_out`` scores, and check it."""
        task, parts, more = get_task(data.task), [], {}
        split = CROSS_VALIDATED if held_out else self.settings.evaluation.split
        for name in data.dimensions:
            dimension, found = self.model.dimensions[name], held_out.get(name)
            self.fill_cache(rows := found.rows if found else self.unseen(data, name, split))
            prediction = found.prediction if found else self.predict(dimension, rows.examples, every_part=True)
            untrained = (
                self.predict(Dimension.untrained(dimension.spec), rows.examples) if dimension.is_trained else None
            )
            scored = Scored(self, data, dimension, rows.examples, prediction, untrained)
            scores = {
                "score_pred": prediction.score,
                PARTS["adapter"]: prediction.adapter if dimension.head.is_trained else None,
                PARTS["readout"]: None if found else prediction.readout,
                PARTS["untrained"]: untrained.score if untrained else None,
            } | {NOTE + key: values for key, values in task.notes(scored).items()}
            columns = {key: values.double().numpy() for key, values in scores.items() if values is not None}
            reward, unchecked = self._stored_reward(scored, name, held_out)
            columns |= known_columns(known, rows) | reward | (found.columns if found else {})
            parts.append(Predictions.of_split(rows, columns))
            checks = task.check(scored._replace(prediction=found.fitted) if found else scored)
            if found:
                about = found.figures | {"left_out": data.left_out_counts(name), "blend": dimension.spec.blend}
                if checks.get("probes") or checks.get("prompt_swap"):
                    unchecked.append("The same checks on new images. These altered images that it was fitted on.")
            else:
                about = self.about(data, name, split)
            more[name] = about, checks, {"not_checked": unchecked + data.not_checked}
        predictions = Predictions.join(parts)
        return predictions, summary_with(predictions, more, data, split)


def summary_with(
    predictions: Predictions, more: Mapping[str, Sequence[Figures]], data: RewardDataModule, split: str
) -> dict[str, Figures]:
    """Summarise, and add each dimension's further entries. Lists, such as the warnings, are joined."""
    summary = summarise(predictions)
    for name, figures in summary.items():
        figures |= {"split": split, "synthetic": data.synthetic}
        for added in (*more.get(name, ()), {"warnings": data.warnings}):
            figures |= {
                key: figures.get(key, []) + item if isinstance(item, list) else item for key, item in added.items()
            }
    return summary
