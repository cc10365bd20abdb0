"""What every reward is: a schema of one sample, and one loop from samples to results."""

import hashlib
import json
import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch
from typing_extensions import Self

from sa_iqa.errors import InputError
from sa_iqa.files import digest
from sa_iqa.images.intake import as_sequence, read_ahead
from sa_iqa.models.devices import choose_batch_size, choose_device, dtype_name
from sa_iqa.models.dimension import Dimension
from sa_iqa.models.features import Features, Inputs
from sa_iqa.models.manifest import MANIFEST, Manifest
from sa_iqa.models.model import Model
from sa_iqa.models.prediction import Prediction
from sa_iqa.models.stored import StoredModel
from sa_iqa.portable import Lock
from sa_iqa.rewards.alarm import Alarm, Reading
from sa_iqa.rewards.diversity import Appearance
from sa_iqa.rewards.faults import apart, of_image
from sa_iqa.rewards.fusion import fuse, normalise, stored_shares
from sa_iqa.rewards.sample import Prompts, Sample, identity, is_text, per_image
from sa_iqa.sources import locate
from sa_iqa.tasks import TASKS, get_task

log = logging.getLogger(__name__)

Info = dict[str, Any]
Metadata = Mapping[str, Any] | Sequence[Mapping[str, Any] | None] | None
Weights = Mapping[str, float] | None


@dataclass(frozen=True)
class Result:
    """One sample's judgement."""

    reward: float
    """From 0 to 1."""
    dimensions: dict[str, float]
    """Each from 0 to 1."""
    row: dict[str, Any]
    """What a table shows: a value or None for each of the reward's ``columns``."""
    details: Any = None
    """The task's own result. Where ``_has_results`` is set it is a dataclass, for a call's ``info["results"]``."""
    drift: float | None = None
    unusually_high: bool = False
    appearance: Appearance | None = field(default=None, repr=False, compare=False)


class Reward:
    """Judges samples of one schema. One instance can serve several threads.

    A subclass names its ``task`` and its ``schema``. That is enough for a stored model whose image slots are named
    like the schema's images. Any other overrides :meth:`_prepare` and :meth:`_judge`.

    It can be moved, copied and pickled. For that, a subclass lists its other models in ``_models``, takes its locks
    from ``sa_iqa.portable``, and keeps no closure in an attribute. What it remembers of its inputs goes into an
    ``InputCache``.

    Loading runs the model's load check: it must score a fixed image as it did when it was saved.

    Args:
        model: a model folder, a Hub id or a built-in name. By default the built-in model of the class's task.
        revision: a Hub branch, tag or commit.
        dimensions: load only these.
        dimension: load only this one.
        base: the backbone's folder, for a model that was trained on a local one.
        device: by default this process's GPU if there is one, or else the CPU.
        dtype: float32 or bfloat16. By default the one that it was trained in on a GPU that has it, or else float32.
        batch_size: samples per forward pass. By default 8 on a CPU, and on a GPU as many as its free memory allows.
    """

    task: str
    """Its name in the registry."""
    schema: type[Sample]
    _default: ClassVar[str | None] = None
    """The built-in model that it loads by default."""
    _stored: StoredModel | None = None
    left_out: tuple[str, ...] = ()
    """The dimensions that ``load_reward`` did not load, for want of prompts."""
    is_whole = True
    """False if the stored reward counts one of those."""
    description: Mapping[str, Any] | None = None
    """If a YAML file or a mapping described it: the settings that decide its scores, as JSON. They hold no secret."""
    compares_groups = False
    """Whether a call's rewards depend on its other images of the same prompt. A stream's never do."""
    _batches_ahead: ClassVar[float] = 2
    _has_results: ClassVar[bool] = False

    def __init__(
        self,
        model: str | os.PathLike[str] | Model | None = None,
        *,
        revision: str | None = None,
        dimensions: Sequence[str] | None = None,
        dimension: str | None = None,
        base: str | os.PathLike[str] | None = None,
        device: str | torch.device | None = None,
        dtype: str | torch.dtype | None = None,
        batch_size: int | None = None,
    ) -> None:
        if batch_size is not None and batch_size < 1:
            raise InputError(f"batch_size is {batch_size}, but must be at least 1.")
        names = [dimensions] if isinstance(dimensions, str) else list(dimensions or ())
        names += [dimension] if dimension else []
        self.model: Any = model if isinstance(model, Model) else None
        """Its ``Model``, or None for a task's bare rule."""
        name = None if isinstance(model, Model) else self._default if model is None else os.fspath(model)
        if name is not None and not is_rule(name, self.task):
            self._stored = StoredModel(locate(name, revision))
            specs = Manifest.read(folder := self._stored.folder()).select(names or None, self.task)
            moved = Path(base) if base else None
            self.model = Model.load(folder, choose_device(device), specs, dtype_name(dtype), moved)
            self._stored.folder()  # Another run may have finished while it loaded.
        elif name and (revision or names or base or dtype):
            raise InputError(f"{name} loads no model, so it takes no revision, dimension, base or dtype.")
        self._asked: Mapping[str, Dimension] = self.model.dimensions if self.model else {}
        self._device = self.model.encoder.device if self.model else choose_device(device)
        self._given_batch_size, self._alarm = batch_size, Alarm()
        self._models: list[Any] = []
        """All else that moves with it: models that load on use, a judge, or a mix's parts."""
        self._lock = Lock()
        """Held around any use of ``_models``."""

    @classmethod
    def from_pretrained(cls, model: str | os.PathLike[str], **options: Any) -> Self:
        """Load a model folder, a Hub id or a built-in name. It takes the class's own keywords."""
        return cls(model, **options)

    @property
    def folder(self) -> Path | None:
        """The model folder that it was loaded from. Once another model has replaced that one, this is an error."""
        return self._stored.folder() if self._stored else None

    @property
    def fingerprint(self) -> str:
        """It changes with its model's files or its description. A bare rule has only its task's name."""
        if folder := self.folder:
            text = repr([digest(folder / file) for file in (MANIFEST, *Manifest.read(folder).files)])
        elif self.description:
            text = json.dumps(self.description, sort_keys=True)
        else:
            return self.task
        return hashlib.sha256(text.encode()).hexdigest()

    @property
    def has_gradients(self) -> bool:
        return hasattr(self, "rewards_with_gradients")

    @property
    def usage(self) -> dict[str, int]:
        """The requests and tokens that its judges have used since it was loaded. With no judge it is empty."""
        total = Counter[str]()
        for model in self._models:
            total.update(getattr(model, "usage", {}))
        return dict(total)

    @property
    def fitted_images(self) -> list[torch.Tensor]:
        """The fingerprints of the training images, for each of its dimensions and parts that keeps them."""
        own = [each.fitted_images for each in self._asked.values() if each.fitted_images is not None]
        return own + [known for part in self._models if isinstance(part, Reward) for known in part.fitted_images]

    @property
    def device(self) -> torch.device:
        """Where its models run. Images may lie anywhere."""
        return self._device

    @property
    def batch_size(self) -> int:
        """Samples per forward pass: as given, or else as many as its device has room for now."""
        side = self.model.encoder.preprocessing.image_size if self.model else 1024
        images = max((len(dimension.spec.image_slots) for dimension in self._asked.values()), default=1)
        return self._given_batch_size or choose_batch_size(self.device, images * side**2)

    def to(self, device: str | int | torch.device) -> Self:
        """Move it in place, in the precision that it has, and return it."""
        if not isinstance(device, str | int | torch.device):
            raise InputError(
                f"A reward's to() takes a device, not {device}. Set a precision by from_pretrained(dtype=)."
            )
        chosen = choose_device(f"cuda:{device}" if isinstance(device, int) else device)
        with self._lock:
            for model in self._models:
                model.to(chosen)
        if self.model:
            self.model.to(chosen)
        self._device = chosen
        return self

    @property
    def dimensions(self) -> tuple[str, ...]:
        """The parts that ``weights`` can name."""
        return tuple(self._asked)

    @property
    def columns(self) -> dict[str, type]:
        """The keys of each result's ``row``, and their types. By default, each dimension's score from 1 to 5."""
        return dict.fromkeys(self.dimensions, float)

    @property
    def required(self) -> tuple[str, ...]:
        """The fields that every sample must have. The prompt is one if a loaded dimension reads it."""
        prompt = self.schema.prompt_field if self._prompt_readers else None
        return tuple(name for name, field in self.schema.model_fields.items() if field.is_required() or name == prompt)

    def check_prompt(self, prompt: str | None) -> None:
        """Refuse a prompt that the model cannot read, such as one that is too long."""
        if self._prompt_readers:
            self.model.check_prompt(prompt)

    def stream(self, samples: Iterable[Mapping[str, Any] | Sample | InputError]) -> Iterator[Result | InputError]:
        """Yield each sample's result, in order and in flat memory, while threads decode the next ones.

        A bad sample gives its error in place of a result, and the others go on. An error among the samples passes
        through, so that a reader can keep its own in order.
        """
        size = self._samples_together
        ready = self._prepared(samples, max(2, int(self._batches_ahead * size)))
        while batch := list(islice(ready, size)):
            judged = iter(apart(self._judge, [each for each in batch if not isinstance(each, InputError)]))
            yield from (each if isinstance(each, InputError) else next(judged) for each in batch)

    def _prepared(self, samples: Iterable[Mapping[str, Any] | Sample | InputError], ahead: int) -> Iterator[Any]:
        memo: dict[Any, Any] = {}

        def prepare(given: Any) -> Any:
            try:
                return given if isinstance(given, InputError) else self._prepare(self._checked(given), memo)
            except InputError as error:
                return InputError(str(error))  # The traceback would keep the decoded image alive.

        return read_ahead(prepare, samples, ahead)

    @property
    def _samples_together(self) -> int:
        """How many :meth:`_judge` gets at once."""
        return self.batch_size

    def __call__(
        self, images: Any, *, prompts: Prompts = None, metadata: Metadata = None, weights: Weights = None
    ) -> tuple[np.ndarray, Info]:
        """Return ``(N,)`` float32 rewards from 0 to 1, and a dictionary with each dimension and the hacking alarm.

        Args:
            images: paths, PIL images, or NumPy or tensors: channels first or last, uint8 or float in [0, 1].
            prompts: one text for each image, or one for all. For an edit it is the instruction.
            metadata: a mapping for each image, or one for all, with the schema's other fields. More keys are ignored.
            weights: average these dimensions, in place of the reward's own fusion.
        """
        pictures = as_sequence(images)
        texts = per_image("prompts", prompts, len(pictures), is_text)
        rows = per_image("metadata", metadata, len(pictures), lambda value: isinstance(value, Mapping))
        if wrong := [type(row).__name__ for row in rows if not isinstance(row, Mapping | None)]:
            raise InputError(f"An image's metadata is a mapping, not {wrong[0]}.")
        samples = list(map(self.schema.gather, pictures, texts, [row or {} for row in rows]))
        return self.summarise(self._results(samples), weights)

    def summarise(self, results: Sequence[Result], weights: Weights = None) -> tuple[np.ndarray, Info]:
        """Turn a batch's results into what a call returns."""
        rewards = [result.reward for result in results]
        if weights is not None:
            shares = normalise(weights, self.dimensions)
            rewards = [sum(each.dimensions[name] * share for name, share in shares.items()) for each in results]
        info: Info = {"dimensions": {name: [each.dimensions[name] for each in results] for name in self.dimensions}}
        if self._has_results:
            info["results"] = [asdict(each.details) for each in results]
        if usage := self.usage:
            info["usage"] = usage
        readings = [
            Reading(value, each.drift, each.unusually_high, each.appearance)
            for value, each in zip(rewards, results, strict=True)
        ]
        return np.array(rewards, np.float32).clip(0, 1), info | self._alarm.check(readings)

    def _prepare(self, sample: Any, memo: dict[Any, Any]) -> Any:
        """Do one sample's decoding, on one of several threads. ``memo`` lasts as long as the stream."""
        prompt = getattr(sample, sample.prompt_field, None)
        self.check_prompt(prompt)
        slots = next(iter(self._asked.values())).spec.image_slots
        return [sample.read(name, self.model.encoder.prepare) for name in slots], prompt

    def _judge(self, batch: list[Any]) -> Sequence[Result | InputError]:
        """Judge a batch of what :meth:`_prepare` returned."""
        with self.model.lock:
            inputs = self._inputs(batch)
            return self._results_of(self.model.predict(inputs, self._asked), inputs)

    def _inputs(self, batch: list[Any]) -> list[Inputs]:
        encoded = iter(self.model.encoder.encode([image for images, _ in batch for image in images]))
        return [Inputs(Features.together(list(islice(encoded, len(images)))), text) for images, text in batch]

    def _results_of(self, predictions: dict[str, Prediction], inputs: Sequence[Inputs]) -> list[Result]:
        scores, shares = torch.stack([each.score.detach() for each in predictions.values()], 1), self._shares(None)
        rows = [dict(zip(predictions, row, strict=True)) for row in scores.tolist()]
        units = [{name: (score - 1) / 4 for name, score in row.items()} for row in rows]
        rewards = fuse(dict(zip(predictions, scores.unbind(1), strict=True)), shares).tolist()
        return list(map(Result, rewards, units, rows))

    @property
    def _prompt_readers(self) -> list[str]:
        return [name for name, dimension in self._asked.items() if dimension.spec.question.reads_prompt]

    def _shares(self, weights: Weights) -> dict[str, float]:
        if weights is None:
            weights = stored_shares({name: dimension.spec.weight for name, dimension in self._asked.items()})
        return normalise(weights, self.dimensions)

    def _checked(self, given: Mapping[str, Any] | Sample) -> Sample:
        sample = given if isinstance(given, Sample) else self.schema.of(given)
        if (readers := self._prompt_readers) and getattr(sample, sample.prompt_field, None) is None:
            name = sample.prompt_field
            fix = f"Give each image its {name}" + ", or load the other dimensions alone" * (len(self.dimensions) > 1)
            raise InputError(f"The question of {', '.join(readers)} holds the image's {name}. {fix}.")
        return sample

    def _results(self, given: Sequence[Mapping[str, Any]]) -> list[Result]:
        """Judge a whole call, or raise its first error."""
        groups: dict[object, dict[int, Sample]] = {}
        for index, values in enumerate(given):
            try:
                sample = self._checked(values)
            except InputError as error:
                raise of_image(error, index, len(given)) from None
            groups.setdefault(identity(getattr(sample, sample.shared_field)), {})[index] = sample
        samples, results = {index: sample for group in groups.values() for index, sample in group.items()}, {}
        for index, result in zip(samples, self.stream(samples.values()), strict=True):
            if isinstance(result, InputError):
                raise of_image(result, index, len(given))
            results[index] = result
        return [results[index] for index in range(len(given))]


def is_rule(name: str, task: str) -> bool:
    """Whether a name stands for a task's bare rule, which needs no model. A model folder of that name wins."""
    return task in TASKS and name in get_task(task).built_in and not Path(name, MANIFEST).is_file()


def log_usage(reward: Reward) -> None:
    if usage := reward.usage:
        log.info("Judge: %s.", ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in usage.items()))
