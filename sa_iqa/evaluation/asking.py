"""Asking any reward about many samples, and reading its answers as scores of rated examples."""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from sa_iqa.console import progress
from sa_iqa.data_modules.examples import Example, Split, showing
from sa_iqa.errors import InputError, first_few
from sa_iqa.rewards.base import Result, Reward
from sa_iqa.settings import require
from sa_iqa.tables.problems import Fault

log = logging.getLogger(__name__)

REFUSED = Fault("A row that the reward could not judge", "Deal with the reason below, or remove the row.")
ONLY_WITHIN_A_CALL = "This mix normalises within each call, so its scores cannot be compared. Set normalise: false."
_TIMED = 17
"""One sample warms a reward up, and the rest fill two batches on a CPU."""

Fields = Mapping[str, Any]
"""One sample, by the names in its reward's schema, with any other metadata."""


class Answer(NamedTuple):
    result: Result
    seconds: float | None
    """The wait since the answer before. The first of several has none, since a reward may load more models for it.
    Nor has any once a judge has answered from its cache."""


def ask(reward: Reward, samples: Sequence[Fields], description: str) -> Iterator[Answer | InputError]:
    """Yield each sample's answer in order, or the reason that it has none."""
    given, start = [_gathered(reward, **sample) for sample in samples], time.perf_counter()
    results = chain(reward.stream(given[:1]), reward.stream(given[1:]))
    for index, result in enumerate(progress(results, description, len(given))):
        if isinstance(result, InputError):
            yield result
        else:
            timed = (index or len(given) == 1) and not reward.usage.get("cached")
            yield Answer(result, time.perf_counter() - start if timed else None)
            start = time.perf_counter()


def _gathered(reward: Reward, /, image: Any, prompt: str | None = None, **metadata: Any) -> dict[str, Any]:
    return reward.schema.gather(image, prompt, metadata)


def time_for_an_image(reward: Reward, samples: Iterable[Fields]) -> float | None:
    """Time a reward on the first few samples, in seconds. None means that it can judge none of them."""
    answers = ask(reward, list(islice(samples, _TIMED)), "Timing")
    return seconds_per_image(each for each in answers if isinstance(each, Answer))


def seconds_per_image(answers: Iterable[Any]) -> float | None:
    waits = [answer.seconds for answer in answers if answer.seconds is not None]
    return fmean(waits) if waits else None


def ask_about(reward: Reward, examples: Sequence[Example], description: str = "Scoring") -> list[Answer]:
    """Every example is tried before any error is raised, so that a judge's answers are kept for the next run."""
    require(
        reward.schema.prompt_field not in reward.required or all(each.prompt for each in examples),
        "The reward reads each image's prompt. Name their column, as in data.prompt_column=prompt.",
    )
    answers: list[Any] = list(ask(reward, list(map(_sample_of, examples)), description))
    pairs = zip(examples, answers, strict=True)
    if failed := [f"{example.place}: {answer}" for example, answer in pairs if isinstance(answer, InputError)]:
        raise InputError(f"{len(failed)} of {len(answers)} images have no score. {first_few(failed, ' ', 3)}")
    return answers


def _sample_of(example: Example) -> Fields:
    """A table of edits notes the files that its crops came from."""
    if not example.earlier:
        return {**example.tags, "image": example.image, "prompt": example.prompt}
    require(
        {"source", "edit"} <= example.notes.keys(),
        "This data holds only crops, which are cut for a trained model. Use a table of rated edits, "
        "recipe=edit_contrasts, or GenScale's outputs.NAME=DIR.",
    )
    return {**example.tags, "image": example.notes["edit"], "source": example.notes["source"], "prompt": example.prompt}


def has_dimension(reward: Reward, name: str) -> bool:
    """Whether labels of this name are held against a dimension, and not the whole reward. A mix is always whole."""
    return name in reward.dimensions and (reward.description or {}).get("kind") != "mix"


def levels(reward: Reward, name: str | None, answers: Iterable[Answer]) -> np.ndarray:
    """Return the scores, from 1 to 5, that labels of this name are held against."""
    apart = name and has_dimension(reward, name)
    return 1 + 4 * np.array([result.dimensions[str(name)] if apart else result.reward for result, _ in answers])


def unseen(reward: Reward, rows: Split, name: str = "The reward") -> Split:
    """Leave out the images that the reward, or a part of it, is known to have been fitted on."""
    seen = set[Example]().union(*(showing(rows.examples, each.numpy()) for each in reward.fitted_images))
    require(len(seen) < len(rows), f"{name} was fitted on all of these images. Measure it on others.")
    if seen:
        log.warning("%s was fitted on %d of these images, which are left out.", name, len(seen))
    return rows.only(set(rows.examples) - seen)
