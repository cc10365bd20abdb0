"""From a name, a YAML file or a mapping to its reward."""

import inspect
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import torch

from sa_iqa.errors import InputError, unknown
from sa_iqa.models.manifest import Manifest
from sa_iqa.rewards.base import Reward, is_rule
from sa_iqa.rewards.description import Options, is_description, read_description
from sa_iqa.settings import require
from sa_iqa.sources import locate
from sa_iqa.tasks import TASKS, get_task

KINDS = {
    "words": "sa_iqa.rewards.words:load_words",
    "judge": "sa_iqa.rewards.judge.loading:load_judge",
    "function": "sa_iqa.rewards.function:FunctionReward",
    "peer": "sa_iqa.rewards.peer:PeerReward",
    "mix": "sa_iqa.rewards.mix:MixReward",
}
"""Each is called with a description's values and the ``Options``, and is imported only then."""


def load_reward(
    name: str | os.PathLike[str] | Mapping[str, Any],
    *,
    revision: str | None = None,
    dimensions: Sequence[str] | None = None,
    base: str | os.PathLike[str] | None = None,
    device: str | torch.device | None = None,
    dtype: str | torch.dtype | None = None,
    batch_size: int | None = None,
    with_prompts: bool = True,
    **options: Any,
) -> Reward:
    """Open a built-in name, a model folder, a Hub id, or a YAML file or a mapping that has a ``kind``.

    The first three give a ``RewardModel``, an ``EditReward`` or a ``ScaleReward``. Only the last two can name code or
    a URL.

    Args:
        revision, dimensions, base, device, dtype, batch_size: as for those classes.
        with_prompts: false leaves out a stored model's dimensions that read one, unless they were asked for or are
            all there is.
        options: the keywords of the task's class, such as ``segmenter``. One that is None is not given.
    """
    asked = (dimensions,) if isinstance(dimensions, str) else tuple(dimensions or ())
    tools = {key: value for key, value in options.items() if value is not None}
    chosen = Options((), asked, device, dtype, batch_size, tools)
    if isinstance(name, Mapping) or is_description(name):
        require(not (revision or base), "revision and base are for a stored model. Set a revision in the description.")
        reward, name = load_described(name, chosen), "This reward" if isinstance(name, Mapping) else name
    else:
        reward = load_stored(os.fspath(name), chosen, revision, base, with_prompts)
    for key in tools.keys() - _keywords(reward.task):
        raise InputError(f"{name} is for the {reward.task} task, and has no use for --{key}, or {key}=. Change either.")
    return reward


def load_described(given: str | os.PathLike[str] | Mapping[str, Any], options: Options) -> Reward:
    if isinstance(given, Mapping):
        require(given.get("kind"), f"kind is missing. Add one of: {', '.join(KINDS)}.")
        if (kind := str(given["kind"])) not in KINDS:
            raise unknown("kind", kind, KINDS)
        return resolve_name(KINDS[kind])(given, options)
    file = (options.folder / Path(given).expanduser()).resolve()
    try:
        require(file not in options.files, "it is a part of itself. Remove that part.")
        return load_described(read_description(file), replace(options, files=(*options.files, file)))
    except InputError as error:
        raise InputError(f"{given}: {error}") from error.__cause__


def load_stored(
    name: str,
    options: Options,
    revision: str | None = None,
    base: str | os.PathLike[str] | None = None,
    with_prompts: bool = True,
) -> Reward:
    asked = list(options.dimensions)
    if task := next((task for task in TASKS if is_rule(name, task)), None):
        return _build(task, name, options, revision=revision, dimensions=asked, base=base)
    folder = locate(name, revision)
    specs = Manifest.read(folder).dimensions
    for missing in set(asked) - specs.keys():
        raise unknown("dimension in this model", missing, specs)
    wanted = asked or list(specs)
    if len({specs[each].kind for each in wanted}) > 1:
        raise InputError(f"{name} holds several tasks. Pick from {', '.join(wanted)} with dimensions= or --dimension.")
    names = [each for each in wanted if with_prompts or asked or not specs[each].question.reads_prompt] or wanted
    reward = _build(specs[names[0]].kind, folder, options, dimensions=names, base=base)
    reward.left_out = tuple(each for each in wanted if each not in names)
    reward.is_whole = not any(specs[each].weight for each in reward.left_out)
    return reward


def _build(task: str, model: str | os.PathLike[str], options: Options, **more: Any) -> Reward:
    shared = {"device": options.device, "dtype": options.dtype, "batch_size": options.batch_size}
    return get_task(task).reward_class(model, **shared, **more, **tools_for(task, options))


def tools_for(task: str, options: Options) -> dict[str, Any]:
    """Return those that a task's reward takes. The others may be for another part of a mix."""
    return {key: value for key, value in options.tools.items() if key in _keywords(task)}


def _keywords(task: str) -> Collection[str]:
    return inspect.signature(get_task(task).reward_class).parameters.keys()
