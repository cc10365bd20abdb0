"""The one call that all three rewards answer, on which the trainers' adapters and the server are built."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch

from sa_iqa.errors import InputError
from sa_iqa.images.intake import ImageSource, as_sequence
from sa_iqa.rewards.alarm import Alarm, Reading
from sa_iqa.rewards.arguments import Prompts, per_image, prompt_list
from sa_iqa.rewards.fusion import normalise

Info = dict[str, Any]
Metadata = Mapping[str, Any] | Sequence[Mapping[str, Any] | None] | None


class Sample(NamedTuple):
    image: ImageSource
    prompt: str | None
    metadata: Mapping[str, Any]


@dataclass(frozen=True)
class Outcome:
    reward: float
    dimensions: dict[str, float]
    drift: float | None = None
    unusually_high: bool = False
    result: dict[str, Any] | None = None


class Reward(ABC):
    _KIND: ClassVar[str]
    _KEYS: ClassVar[tuple[str, ...]] = ()
    """The metadata that it reads."""

    def __init__(self) -> None:
        self._alarm = Alarm()

    @property
    @abstractmethod
    def dimensions(self) -> tuple[str, ...]:
        """The parts that ``weights`` can name."""

    @abstractmethod
    def _outcomes(self, samples: Sequence[Sample]) -> list[Outcome]: ...

    def __call__(
        self,
        images: Any,
        *,
        prompts: Prompts = None,
        metadata: Metadata = None,
        weights: Mapping[str, float] | None = None,
    ) -> tuple[np.ndarray, Info]:
        """Return ``(N,)`` float32 rewards from 0 to 1, and a dictionary with each dimension and the hacking alarm.

        Args:
            images: as for ``score``, or uint8 NHWC NumPy.
            prompts: one text for each image, or one for all. For an edit it is the instruction.
            metadata: a mapping for each image, or one for all, with the keywords of ``score``. Others are ignored.
            weights: average these dimensions, in place of the reward's own fusion.
        """
        pictures = [_channels_first(image) for image in _split(images)]
        rows = per_image("metadata", metadata, len(pictures), lambda value: isinstance(value, Mapping))
        if wrong := [type(row).__name__ for row in rows if not isinstance(row, Mapping | None)]:
            raise InputError(f"An image's metadata is a mapping, not {wrong[0]}.")
        samples = zip(pictures, prompt_list(prompts, len(pictures)), [row or {} for row in rows], strict=True)
        return self._report(self._outcomes([Sample(*sample) for sample in samples]), weights)

    def _report(self, outcomes: Sequence[Outcome], weights: Mapping[str, float] | None) -> tuple[np.ndarray, Info]:
        rewards = [outcome.reward for outcome in outcomes]
        if weights is not None:
            shares = normalise(weights, self.dimensions)
            rewards = [sum(each.dimensions[name] * share for name, share in shares.items()) for each in outcomes]
        info: Info = {"dimensions": {name: [each.dimensions[name] for each in outcomes] for name in self.dimensions}}
        if self._KEYS:
            info["results"] = [outcome.result for outcome in outcomes]
        readings = [Reading(own, each.drift, each.unusually_high) for own, each in zip(rewards, outcomes, strict=True)]
        return np.array(rewards, np.float32).clip(0, 1), info | self._alarm.check(readings)

    def _columns(self, samples: Sequence[Sample], needed: Sequence[str]) -> dict[str, list[Any]]:
        """Gather each key that any sample has. A ``datasets`` row holds None for the keys that it lacks."""
        columns = {key: [sample.metadata.get(key) for sample in samples] for key in self._KEYS}
        for key in needed:
            for index, value in enumerate(columns[key]):
                if value is None:
                    raise InputError(
                        f"The metadata of image {index} has no {key!r}, which the {self._KIND} reward needs."
                    )
        if "source" in columns:
            columns["source"] = [_channels_first(source) for source in columns["source"]]
        return {key: values for key, values in columns.items() if any(value is not None for value in values)}


def _split(images: Any) -> Sequence[Any]:
    return [images] if isinstance(images, np.ndarray) and images.ndim == 3 else as_sequence(images)


def _channels_first(image: Any) -> Any:
    if not isinstance(image, np.ndarray):
        return image
    if image.dtype != np.uint8 or image.ndim != 3 or image.shape[2] != 3:
        raise InputError(f"A NumPy image must be uint8 (height, width, 3), not {image.dtype} {image.shape}.")
    return torch.from_numpy(image.copy()).permute(2, 0, 1)
