"""Measuring a reward that has no model folder, by calling it as a trainer would."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np
import torch

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import Example
from sa_iqa.data_modules.splits import FITTED
from sa_iqa.errors import InputError
from sa_iqa.evaluation.asking import ask_about, has_dimension, levels, seconds_per_image, unseen
from sa_iqa.evaluation.predictions import PARTS, Predictions
from sa_iqa.evaluation.predictor import Predictor, Scored, ascend, summary_with
from sa_iqa.evaluation.summary import Figures
from sa_iqa.models.dimension import Dimension
from sa_iqa.models.manifest import DimensionSpec, Question
from sa_iqa.models.prediction import Prediction
from sa_iqa.rewards.base import Reward, log_usage
from sa_iqa.settings.schema import RATING_WORDS, ModuleSettings
from sa_iqa.tasks import get_task

log = logging.getLogger(__name__)


class RewardPredictor:
    """It stands for a ``Predictor`` in a task's checks, for the labels called ``name``.

    Those are compared with the reward's dimension of that name, or else with the whole reward. A mix is always whole.
    """

    def __init__(self, reward: Reward, name: str, settings: ModuleSettings) -> None:
        self.reward, self.name, self.settings = reward, name, settings

    def score(self, dimension: Dimension | None, examples: Sequence[Example]) -> np.ndarray:
        return levels(self.reward, self.name, ask_about(self.reward, examples))

    def can_ascend(self, dimension: Dimension) -> bool:
        return self.reward.has_gradients and not self.reward.compares_groups

    def ascend(self, dimension: Dimension, example: Example, steps: int, size: int) -> Iterator[Example]:
        reward: Any = self.reward
        weights = {self.name: 1.0} if has_dimension(reward, self.name) else None

        def score(pixels: torch.Tensor) -> torch.Tensor:
            return reward.rewards_with_gradients(pixels[None], prompts=example.prompt, weights=weights)[0]

        return ascend(score, example, steps, size, self.settings.cache.folder())

    def evaluate(self, data: RewardDataModule) -> tuple[Predictions, list[Figures]]:
        given = data.split(self.name, self.settings.evaluation.split)
        answers = ask_about(self.reward, (rows := unseen(self.reward, given)).examples)
        scores, whole = (levels(self.reward, name, answers) for name in (self.name, None))
        self.seconds = seconds_per_image(answers)
        columns = {"score_pred": scores} | ({} if np.allclose(scores, whole) else {PARTS["reward"]: whole})
        unchecked = ["Whether its models were trained on these images, unless they keep a record of theirs."]
        unchecked += ["Its normalised reward. These figures are of the plain mean."] * self.reward.compares_groups
        fitted = {FITTED.name: len(given) - len(rows)} if len(rows) < len(given) else {}
        about = {"left_out": data.left_out_counts(self.name) | fitted, "not_checked": unchecked}
        return Predictions.of_split(rows, columns), [about, self._checks(data, rows.examples, scores)]

    def _checks(self, data: RewardDataModule, examples: list[Example], scores: np.ndarray) -> Figures:
        reads_prompt = self.reward.schema.prompt_field in self.reward.required
        question = Question(text=self.name, stem="", words=RATING_WORDS, reads_prompt=reads_prompt)
        dimension = Dimension.untrained(DimensionSpec(kind=data.task, question=question))
        prediction = Prediction(0, None, torch.from_numpy(scores))
        scored = Scored(cast(Predictor, self), data, dimension, examples, prediction, None)
        try:
            return get_task(data.task).check(scored)
        except InputError as error:  # A judge may refuse to rate a blank image, which says nothing against its figures.
            log.warning("%s: the hacking probes stopped. %s", self.name, error)
            return {"not_checked": [f"The hacking probes, which stopped. {error}"]}


def evaluate_reward(
    reward: Reward, data: RewardDataModule, settings: ModuleSettings
) -> tuple[Predictions, dict[str, Figures], float | None]:
    """The last is the time for an image, from the first dimension, since a judge answers the others from its cache."""
    predictors = [RewardPredictor(reward, name, settings) for name in data.dimensions]
    found = {each.name: each.evaluate(data) for each in predictors}
    predictions = Predictions.join([part for part, _ in found.values()])
    usage = {"usage": reward.usage} if reward.usage else {}
    log_usage(reward)
    more = {name: [*figures, usage] for name, (_, figures) in found.items()}
    return predictions, summary_with(predictions, more, data, settings.evaluation.split), predictors[0].seconds
