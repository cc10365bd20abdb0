"""Learning while people rate: features for the rated items, and a cross-validated fit after each change."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from sa_iqa.data_modules.checks import check_rows
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.splits import undivided
from sa_iqa.errors import InputError
from sa_iqa.evaluation.predictor import Predictor, untrained_model
from sa_iqa.files import digest
from sa_iqa.images import fingerprints
from sa_iqa.models.cache import ImageFile
from sa_iqa.models.dimension import new_head
from sa_iqa.models.heads.linear import LinearHead
from sa_iqa.rate.jobs import Report
from sa_iqa.rate.study import FEWEST_TO_LEARN, Item, Study
from sa_iqa.rate.table import stamp_of
from sa_iqa.runs.processes import Processes
from sa_iqa.settings.load import load_settings
from sa_iqa.tables.problems import Problems
from sa_iqa.tasks import get_task
from sa_iqa.training.cross_validation import CrossValidation, can_cross_validate, cross_validate
from sa_iqa.training.dimension import readout_rows
from sa_iqa.training.fitting import Prior
from sa_iqa.training.starting_model import StartingModel

_BATCH, _IDLE_SECONDS = 4, 0.25


def learn(report: Callable[[Report], None], upcoming: Callable[[], Sequence[str] | None], study: Study) -> None:
    """Follow the table for as long as the server lasts. With nothing else to do, encode the ``upcoming`` images."""
    logging.disable(logging.WARNING)  # The page shows the progress, and training gives the warnings.
    torch.set_num_threads(max(1, torch.get_num_threads() - 1))  # The page keeps a core.
    learner, seen, encoded = Learner(study, report), None, set[str]()
    report({"doing": ""})
    while True:
        if (stamp := stamp_of(study.table)) != seen:
            seen = stamp
            try:
                report(learner.estimate() | {"doing": "", "error": None})
            except (InputError, OSError) as error:  # The next change may mend it.
                report({"doing": "", "error": str(error)})
        elif learner.predictor and (path := next((path for path in upcoming() or () if path not in encoded), None)):
            encoded.add(path)
            with suppress(InputError, OSError):  # The page names a bad image when it comes to it.
                learner.predictor.cache.fill([ImageFile(Path(path), digest(Path(path)))])
        else:
            time.sleep(_IDLE_SECONDS)


class Learner:
    """It reads the table as training will, and shares training's cache. Each image is decoded and described once."""

    def __init__(self, study: Study, report: Callable[[Report], None]) -> None:
        self._study, self._report = study, report
        settings = load_settings(study.training_settings(with_gaps=True), training=True)
        self._earlier = StartingModel(settings.model, settings.base) if settings.model else None
        if self._earlier:
            self._earlier.add_copies(study.dimensions, settings.task)
            settings = self._earlier.settings(settings, study.dimensions)
        self._settings, self._processes = settings, Processes(settings)
        self._data = get_task(settings.task).data_module(settings.data.kind).from_settings(settings, self._device)
        if self._earlier and self._earlier.holds(study.dimensions, settings.task):
            self._data.match_model(self._earlier.manifest)
        self.predictor: Predictor | None = None
        self._checked: dict[Path, Example] = {}
        self._features: dict[tuple[str, str, str | None], Tensor] = {}

    @property
    def _device(self) -> torch.device:
        return self._processes.device

    def estimate(self) -> Report:
        """Return each dimension's figures, and by item id what a fit without that item makes of it."""
        estimates, held_out = dict[str, Report](), dict[str, Report]()
        if not (splits := self._read()):
            return {"estimates": estimates, "held_out": held_out}
        predictor = self.predictor = self.predictor or self._load(splits)
        for name, rows in splits.items():
            labels = undivided(rows, self._data.options).splits["train"]
            if len(labels.pairs or labels.examples) < FEWEST_TO_LEARN:
                predictor.fill_cache(labels)
                continue
            features, prior, importance = self._describe(predictor, name, labels)
            if can_cross_validate(labels):
                self._report({"doing": "Fitting"})
                found = cross_validate(features, labels, prior, importance)
                estimates[name], held_out[name] = _figures(found, labels), _by_item(found, labels)
        return {"estimates": estimates, "held_out": held_out}

    def _read(self) -> dict[str, Split]:
        data = self._data
        if len(self._study.table.read_bytes().strip().splitlines()) < 2:
            return {}
        self._report({"doing": "Reading the answers"})
        data.problems, data.warnings = Problems(), []
        rows, good = data.read(), []
        for example in rows.examples:
            # An edit's fingerprint depends on the other rows, and its crops are small.
            if not example.earlier and (known := self._checked.get(example.image)):
                example.digest, example.fingerprint = known.digest, known.fingerprint
            elif not check_rows([example], data.problems, False, data.options.near_copies):
                continue
            self._checked[example.image] = example
            good.append(example)
        pictures = fingerprints.find_copies(fingerprints.stack(example.fingerprint for example in good))
        for example, picture in zip(good, pictures.tolist(), strict=True):
            example.picture = picture
        splits = {name: rows.only(each for each in good if each.dimension == name) for name in data.dimensions}
        return splits if all(splits.values()) else {}

    def _load(self, splits: dict[str, Split]) -> Predictor:
        self._report({"doing": "Loading the image model. Its first use downloads it"})
        data, settings, names = self._data, self._settings, list(splits)
        data.splits = {name: {"train": split} for name, split in splits.items()}
        load = self._earlier.load if self._earlier else untrained_model
        model = load(data, names, settings.backbone, self._device)
        model.encoder.check_training(settings.lora, settings.training, sharded=False)
        for dimension in model.dimensions.values():
            if settings.lora.enabled and not dimension.head.is_trained:
                dimension.head = new_head(model.encoder, dimension.spec)
        return Predictor(model, settings, self._processes)

    @torch.no_grad()
    def _describe(self, predictor: Predictor, name: str, labels: Split) -> tuple[Tensor, Prior | None, Tensor | None]:
        """Use the head's features where the prompt or an edit matters, and else the readout's, which need few rows."""
        dimension = predictor.model.dimensions[name]
        head: Any = dimension.head
        of_edits, is_new = self._study.edits, not dimension.spec.origin.examples
        by_head = of_edits or (isinstance(head, LinearHead) and dimension.spec.question.reads_prompt)
        if of_edits and (is_new or not hasattr(head, "evidence")):
            raise InputError("Only a trained judge on a dual encoder learns while you rate. Saving still works.")
        if by_head and not head.origin.any():
            head.set_origin(predictor.read(dimension, labels.examples[:FEWEST_TO_LEARN]))
        readout = dimension.readout
        layers = slice(len(readout.centre)) if readout else readout_rows(self._settings, predictor.model.encoder, head)

        def describe(examples: Sequence[Example]) -> Tensor:
            if not by_head:
                return predictor.cache.statistics([example.file for example in examples])[:, layers]
            rows = predictor.read(dimension, examples)
            return head.columns(head.evidence(rows)) if of_edits else head.features(rows)

        keys = {each: (name, each.content, each.prompt) for each in labels.examples}
        new = [example for example in labels.examples if keys[example] not in self._features]
        for start in range(0, len(new), _BATCH):
            self._report({"doing": f"Looking at the rated images: {len(keys) - len(new) + start} of {len(keys)}"})
            batch = new[start : start + _BATCH]
            self._features.update(zip(map(keys.__getitem__, batch), describe(batch).cpu().float(), strict=True))
        earlier = None if is_new else head.linear() if by_head else readout
        trained_on = int(head.ratings) if of_edits else dimension.spec.origin.examples or 0
        prior = Prior(earlier, set(labels.examples), trained_on) if earlier else None
        return torch.stack([self._features[key] for key in keys.values()]), prior, head.importance if by_head else None


def _figures(found: CrossValidation, labels: Split) -> Report:
    figures = {"value": found.value, "interval": found.interval, "doubled": found.doubled}
    return figures | {"n": len(labels.pairs or labels.examples), "curve": [list(point) for point in found.curve]}


def _by_item(found: CrossValidation, labels: Split) -> dict[str, float]:
    """An image has its score, and a pair its first image's lead."""
    scores = dict(zip(labels.examples, found.scores.tolist(), strict=True))
    if labels.pairs:
        return {_id(first, second): scores[first] - scores[second] for first, second, *_ in labels.pairs}
    return {_id(example): score for example, score in scores.items()}


def _id(*examples: Example) -> str:
    images = tuple(str(example.notes.get("edit", example.image)) for example in examples)
    return Item(images, examples[0].prompt or "", str(examples[0].notes.get("source", ""))).id
