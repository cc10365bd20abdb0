"""``kind: mix``: the weighted mean of other rewards, any of which may have a veto."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import tee
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
import torch
from pydantic import Field
from torch import Tensor

from sa_iqa.errors import InputError
from sa_iqa.models.manifest import MANIFEST
from sa_iqa.rewards.base import Info, Result, Reward, Weights
from sa_iqa.rewards.described import DescribedReward
from sa_iqa.rewards.description import Description, DimensionName, Options, Weight, is_description
from sa_iqa.rewards.loading import load_described, load_stored
from sa_iqa.rewards.sample import Sample
from sa_iqa.rewards.sharing import SharedPass, sharing_groups
from sa_iqa.settings import Section, require
from sa_iqa.settings.schema import Share
from sa_iqa.tasks import DEFAULT_TASK

_SERVED = "sa_iqa.integrations.served:ServedReward"
_LEAST_SPREAD = 1e-4
"""A part that varies less than this within a group counts as constant there."""


class Part(Section):
    reward: Any
    weight: Weight = 1
    at_least: Share = 0
    dimensions: list[str] = []
    revision: str | None = None


class Mix(Description):
    parts: dict[DimensionName, Part] = Field(min_length=1)
    normalise: bool = False


@dataclass(frozen=True)
class MixResult:
    prompt: str | None
    vetoed_by: list[str]
    parts: dict[str, dict[str, float]]
    """Each part's own dimensions, from 0 to 1."""


class MixReward(DescribedReward):
    """Its dimensions are its parts. A stream gives their plain weighted mean, since only a call knows the groups."""

    _has_results = True

    def __init__(self, values: Mapping[str, Any], options: Options) -> None:
        mix = Mix.of(values)
        chosen = options.pick(mix.parts)
        self.parts = parts = {name: _load_part(name, part, options) for name, part in chosen.items()}
        tasks = {part.task for part in parts.values()} - {DEFAULT_TASK}
        require(len(tasks) < 2, f"parts for {' and '.join(sorted(tasks))} take different inputs. Mix them apart.")
        super().__init__(next(iter(tasks), DEFAULT_TASK), {name: each.weight for name, each in chosen.items()}, options)
        self._floors, self.compares_groups = {name: each.at_least for name, each in chosen.items()}, mix.normalise
        self.keeps_metadata = any(part.schema.keeps_metadata() for part in parts.values())
        self._readers = [name for name, part in parts.items() if part.schema.prompt_field in part.required]
        self._has_gradients = all(part.has_gradients for part in parts.values())
        self._passes = {
            tuple(group): SharedPass(group) if len(group) > 1 else next(iter(group.values()))
            for group in sharing_groups(parts)
        }
        self._models += dict.fromkeys([*parts.values(), *self._passes.values()])
        described = {
            name: each.model_dump(include={"weight", "at_least", "dimensions"})
            | {"reward": parts[name].description or str(each.reward), "sha256": parts[name].fingerprint}
            for name, each in chosen.items()
        }
        self.description = {"kind": mix.kind, "normalise": mix.normalise, "parts": described}

    @property
    def columns(self) -> dict[str, type]:
        return {**dict.fromkeys(self.parts, float), "vetoed_by": str}

    @property
    def batch_size(self) -> int:
        return max(part.batch_size for part in self.parts.values())

    def check_prompt(self, prompt: str | None) -> None:
        for part in self.parts.values():
            part.check_prompt(prompt)

    def stream(self, samples: Iterable[Mapping[str, Any] | Sample | InputError]) -> Iterator[Result | InputError]:
        """Each part reads the samples at its own pace, so a judge's requests are under way while a model works."""
        own, *copies = tee(map(self._apart, samples), 1 + len(self._passes))
        streams = [
            reward.stream(_for_schema(reward.schema, copy))
            for reward, copy in zip(self._passes.values(), copies, strict=True)
        ]
        for given, *results in zip(own, *streams, strict=True):
            yield given if isinstance(given, InputError) else self._joined(given[1], results)

    def summarise(self, results: Sequence[Result], weights: Weights = None) -> tuple[np.ndarray, Info]:
        """The alarm watches the plain mean, since a normalised one never collapses or saturates."""
        values = torch.tensor([[each.dimensions[name] for name in self.parts] for each in results], dtype=torch.float64)
        values, prompts = values.view(-1, len(self.parts)), [each.details.prompt for each in results]
        rewards, plain = self._combined(values, weights, prompts), self._combined(values, weights).tolist()
        _, info = super().summarise([replace(each, reward=mean) for each, mean in zip(results, plain, strict=True)])
        return rewards.float().numpy(), info

    def _apart(self, given: Mapping[str, Any] | Sample | InputError) -> Any:
        try:
            return given if isinstance(given, InputError) else self._checked(given).apart()
        except InputError as error:
            return error

    def _joined(self, prompt: str | None, results: Sequence[Result | InputError]) -> Result | InputError:
        judged: dict[str, Result] = {}
        for names, result in zip(self._passes, results, strict=True):
            if isinstance(result, InputError):
                return InputError(f"{' and '.join(names)}: {result}")
            judged |= result.details if len(names) > 1 else {names[0]: result}
        return self._result_of(prompt, judged)

    def _result_of(self, prompt: str | None, judged: Mapping[str, Result]) -> Result:
        values = {name: judged[name].reward for name in self.parts}
        vetoed_by = [name for name, value in values.items() if value < self._floors[name]]
        return Result(
            0.0 if vetoed_by else self._result(values).reward,
            values,
            values | {"vetoed_by": " ".join(vetoed_by) or None},
            MixResult(prompt, vetoed_by, {name: judged[name].dimensions for name in self.parts}),
            max((each.drift for each in judged.values() if each.drift is not None), default=None),
            any(each.unusually_high for each in judged.values()),
            appearance=next((each.appearance for each in judged.values() if each.appearance), None),
        )

    def _combined(self, values: Tensor, weights: Weights, prompts: Sequence[str | None] | None = None) -> Tensor:
        """From ``(n, parts)`` float64 to ``(n,)``. With no ``prompts``, nothing is normalised."""
        shares, floors = (values.new_tensor(list(each.values())) for each in (self._shares(weights), self._floors))
        normalised = self.compares_groups and prompts
        mean = (_within_groups(values, prompts or ()) @ shares).sigmoid() if normalised else values @ shares
        return torch.where((values < floors).any(1), 0, mean.clamp(0, 1))

    def _with_gradients(self, images: Tensor, prompts: list[str], weights: Weights) -> tuple[Tensor, list[Result]]:
        judged: dict[str, tuple[Tensor, list[Result]]] = {}
        reward: Any
        for names, reward in self._passes.items():
            if len(names) > 1:
                judged |= reward.with_gradients(images, prompts)
            else:
                judged[names[0]] = reward.rewards_with_gradients(images, prompts=prompts)
        values = torch.stack([judged[name][0].cpu().double() for name in self.parts], 1)
        results = [
            self._result_of(prompt, {name: found[index] for name, (_, found) in judged.items()})
            for index, prompt in enumerate(prompts)
        ]
        return self._combined(values, weights, prompts).float(), results

    @property
    def _without_gradients(self) -> str:
        return f"The part {next(name for name, part in self.parts.items() if not part.has_gradients)}"


def _for_schema(schema: type[Sample], samples: Iterable[Any]) -> Iterator[dict[str, Any] | InputError]:
    return (each if isinstance(each, InputError) else schema.gather(*each) for each in samples)


def _within_groups(values: Tensor, prompts: Sequence[str | None]) -> Tensor:
    """Give each column a mean of 0 and a deviation of 1 among the rows of each prompt."""
    groups, standard = defaultdict(list), torch.zeros_like(values)
    for index, prompt in enumerate(prompts):
        groups[prompt].append(index)
    require(
        len(groups) < len(prompts),
        "normalise compares the images of one prompt, and no prompt in this call has two. "
        "Pass each prompt's images in one call, or set normalise: false.",
    )
    for rows in groups.values():
        centred = values[rows] - values[rows].mean(0)
        standard[rows] = centred / (centred.square().mean(0) + _LEAST_SPREAD**2).sqrt()
    return standard


def _load_part(name: str, part: Part, options: Options) -> Reward:
    given, options = part.reward, replace(options, dimensions=tuple(part.dimensions))
    try:
        require(isinstance(given, str | Mapping), f"reward is {given!r}. Give a name, a file, a URL or a mapping.")
        is_url = isinstance(given, str) and re.match("https?://", given)
        if not (is_url or is_description(given)):
            is_beside = Path(options.find(given), MANIFEST).is_file()  # Any other folder may be called starter.
            reward = load_stored(options.find(given) if is_beside else given, options, part.revision)
        else:
            require(not part.revision, "revision is for a Hub id. Remove it.")
            reward = resolve_name(_SERVED)(given, options) if is_url else load_described(given, options)
        require(not reward.compares_groups, "it normalises its own parts. Set normalise on the outer mix alone.")
    except InputError as error:
        raise InputError(f"parts.{name}: {error}") from error.__cause__
    return reward
