"""Any reward as a source of labels, with a record of its answers from which a stopped run goes on."""

import gc
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sa_iqa.data_modules.derived import cache_key
from sa_iqa.errors import InputError
from sa_iqa.evaluation.asking import ONLY_WITHIN_A_CALL, Answer, Fields, ask
from sa_iqa.files import digest
from sa_iqa.rewards.base import log_usage
from sa_iqa.rewards.loading import load_reward
from sa_iqa.settings import require

log = logging.getLogger(__name__)


class Label(NamedTuple):
    """What is kept of an answer."""

    reward: float
    dimensions: dict[str, float]
    level: float | None
    """The expected one, from a teacher of scale."""
    seconds: float | None

    @staticmethod
    def of(answer: Answer) -> "Label":
        result, chances = answer.result, getattr(answer.result.details, "probabilities", None)
        level = float(np.dot(chances, range(1, 6))) if chances else getattr(result.details, "level", None)
        return Label(result.reward, result.dimensions, level, answer.seconds)


class Teacher:
    """``given`` and ``with_prompts`` are as for ``load_reward``."""

    def __init__(self, given: Any, with_prompts: bool = True) -> None:
        self._reward: Any = load_reward(given, with_prompts=with_prompts)
        require(not self._reward.compares_groups, ONLY_WITHIN_A_CALL)
        self.task, self.dimensions = self._reward.task, tuple(self._reward.dimensions)
        self.needs_prompts = self._reward.schema.prompt_field in self._reward.required
        described = self._reward.description or {}
        self.name, self._identity = _public_name(given, described), cache_key(self._reward.fingerprint, self.dimensions)
        self.is_described, entries = bool(described), _entries(described)
        self.phrases = {name: ends for name, entry in entries.items() if (ends := _phrases(entry))}
        """``high`` and ``low`` of the dimensions that words decide."""
        vetoes = any(entry.get("at_least") for entry in entries.values())
        self.weights = {} if vetoes else {name: entry["weight"] for name, entry in entries.items()}
        """Of its dimensions, if its reward is known to be no more than their weighted mean."""

    def label(self, samples: Sequence[Fields], record: Path) -> Iterator[tuple[int, Label | InputError]]:
        """Yield each sample's position with its label. Only those that ``record`` lacks are asked for, and added."""
        keys, known = [self._key(sample) for sample in samples], _read(record)
        missing = [index for index, key in enumerate(keys) if key not in known]
        if len(missing) < len(keys):
            log.info("%d of the teacher's %d answers are in %s already.", len(keys) - len(missing), len(keys), record)
        yield from ((index, known[key]) for index, key in enumerate(keys) if key in known)
        answers = ask(self._reward, [samples[index] for index in missing], "Asking the teacher")
        for index, answer in zip(missing, answers, strict=True):
            label = answer if isinstance(answer, InputError) else Label.of(answer)
            if isinstance(label, Label):
                with record.open("a", encoding="utf-8") as file:
                    file.write("\n" + json.dumps([keys[index], *label]))  # A kill may have cut the last line.
            yield index, label
        log_usage(self._reward)

    def release(self) -> None:
        """Leave its memory to the student."""
        self._reward = None
        gc.collect()

    def _key(self, sample: Fields) -> str:
        values = {name: digest(value) if isinstance(value, Path) else value for name, value in sample.items()}
        return cache_key(self._identity, values)


def _read(record: Path) -> dict[str, Label]:
    known = {}
    for line in record.read_bytes().splitlines() if record.exists() else ():
        with suppress(ValueError, TypeError):  # The teacher is asked again for a line that was cut.
            key, *values = json.loads(line)
            known[key] = Label(*values)
    return known


def _public_name(given: Any, described: Mapping[str, Any]) -> str:
    """For the model card, so it holds no folder and no URL."""
    if not described:
        return _last_part(given)
    inside = described.get("function") or (described["kind"] != "words" and described.get("model"))
    about = f"{described['kind']}: {_last_part(inside or ', '.join(_entries(described)))}"
    return about if isinstance(given, Mapping) else f"{Path(given).name} ({about})"


def _entries(described: Mapping[str, Any]) -> Mapping[str, Any]:
    """The settings of each dimension, or of each part of a mix."""
    return described.get("dimensions") or described.get("parts") or {}


def _phrases(entry: Mapping[str, Any]) -> dict[str, list[str]]:
    """The two ends of a dimension of words, or of a part that is no more than that."""
    if isinstance(part := entry.get("reward"), Mapping) and part.get("kind") == "words" and len(_entries(part)) == 1:
        return _phrases(*_entries(part).values())
    return {end: entry[end] for end in ("high", "low") if end in entry}


def _last_part(name: str) -> str:
    path = Path(name).expanduser()
    if not (path.is_absolute() or path.exists()):
        return name
    return f"{path.parent.name}/{path.name}" if path.name == "model" else path.name
