"""Fitting a dimension on all rows of a table, after the same fit on each fold has shown how good it is."""

import logging
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO, Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.evaluation.predictions import FOLD, PARTS
from sa_iqa.evaluation.predictor import HeldOut, Predictor
from sa_iqa.models.backbones.dual_encoder import ImageEmbeddings
from sa_iqa.models.dimension import Dimension
from sa_iqa.models.heads.embedding import Embedded
from sa_iqa.models.prediction import Prediction
from sa_iqa.settings import require
from sa_iqa.tasks import get_task
from sa_iqa.training.cross_validation import CrossValidation, can_cross_validate, cross_validate_with, mean_rating
from sa_iqa.training.dimension import DimensionFit
from sa_iqa.training.drift import fit_drift
from sa_iqa.training.feature_file import FeatureFile
from sa_iqa.training.ridge import CHUNK
from sa_iqa.training.starting_model import StartingModel

log = logging.getLogger(__name__)


def fit_whole_table(predictor: Predictor, data: RewardDataModule, name: str, starting: StartingModel | None) -> HeldOut:
    """Fit one dimension of the predictor's model, with no gradient steps, and return its rows' held-out scores."""
    (folder := predictor.settings.cache.folder()).mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=folder) as file:
        return _WholeFit(_ReadingOnce(predictor, file), data, name, [name], starting).run()


def rows_to_test(data: RewardDataModule, name: str) -> Split:
    """Those that an earlier model was fitted on only train."""
    rows = data.split(name, "train")
    new = rows.only(set(rows.examples) - data.fitted_before)
    require(
        bool(new.pairs) == bool(rows.pairs) and can_cross_validate(new),
        f"The model was fitted on {len(rows) - len(new)} images of {name}, which leaves too few to test on. Add rows "
        "with other images. To add a dimension on these ones, train it without model=, and use sa-iqa merge.",
    )
    return new


class _SharingFit(DimensionFit):
    """The fits of one dimension share their files of features."""

    _files: tuple[FeatureFile, FeatureFile]

    @contextmanager
    def _feature_files(self) -> Iterator[tuple[FeatureFile, FeatureFile]]:
        yield self._files

    def _set_origin(self) -> None:
        """That has been done once for all of them, since it reads no label."""

    def predict(self, rows: Split) -> Prediction:
        dimension, predictions = self.dimension, []
        for start in range(0, len(rows), CHUNK):
            chunk, head = rows.examples[start : start + CHUNK], dimension.head
            with torch.no_grad():
                output = head(self.predictor.read(dimension, chunk)) if head.is_trained else None
            statistics = self._files[0].rows(Split(chunk))[torch.arange(len(chunk))] if dimension.readout else None
            predictions.append(dimension.prediction(output, statistics))
        return Prediction.join(predictions)


class _WholeFit(_SharingFit):
    def run(self) -> HeldOut:
        self._tested, self._latest = rows_to_test(self.data, self.name), dict[Example, dict[str, Tensor]]()
        self._prepare({"test": self._tested})
        DimensionFit._set_origin(self)
        with DimensionFit._feature_files(self) as self._files:
            log.info("%s: fitting on each fold, and then on every row.", self.name)
            self._found = found = cross_validate_with(self._learn, self._tested)
            get_task(self.data.task).fit(self)
            self.blend(None, trained=False)
            self._set_top_score(found.scores.float())
            return self._held_out(found)

    def _learn(self, train: Split, held_out: Split) -> Tensor:
        fold = _Fold(self, train, held_out)
        get_task(self.data.task).fit(fold)
        fold.blend(None, trained=False)
        fold.take_level_of(self)
        prediction = fold.predict(held_out)
        scores = {PARTS["adapter"]: prediction.adapter, PARTS["readout"]: prediction.readout, **prediction.parts}
        for place, example in enumerate(held_out.examples):
            self._latest[example] = {key: each[place] for key, each in scores.items() if each is not None}
        return prediction.score

    def _held_out(self, found: CrossValidation) -> HeldOut:
        rows = [self._latest[example] for example in self._tested.examples]
        parts = {key: torch.stack([row[key] for row in rows]) for key in rows[0]}
        columns = {key: parts.pop(key).double().numpy() for key in PARTS.values() if key in parts}
        figures: dict[str, Any] = {"fitted_on": len(self.train), "learning_curve": list(map(list, found.curve))}
        return HeldOut(
            self._tested,
            Prediction(0, None, found.scores, parts=parts),
            self.predict(self._tested),
            columns | {FOLD: [str(fold + 1) for fold in found.folds]},
            figures | {"with_twice_the_labels": found.doubled},
        )

    def _finish_readout(self, statistics: FeatureFile) -> None:
        """The drift's limits need images that are new to its axes and to a readout, so a few folds stand aside."""
        self.readout_scores = torch.empty(0) if self.dimension.readout else None
        if self._keeps_earlier_drift():
            return
        tested, dimension = self._tested, self.dimension
        aside = tested.only(e for e, fold in zip(tested.examples, self._found.folds, strict=True) if fold % 4 == 1)
        rest = _Fold(self, tested.only(set(tested.examples) - set(aside.examples)), aside)
        if dimension.readout:
            rest._fit_readout(statistics, rest.train + rest.made_up)
        fitted = self._on_main(lambda: fit_drift(statistics, rest.train, aside, rest.dimension.readout, dimension.head))
        dimension.drift = fitted or dimension.drift


class _Fold(_SharingFit):
    """A fit on ``train``, and on the rows that only train, with the made-up rows that owe nothing to ``held_out``.

    It makes no attacks, since each fold's would cost as much as the model's own.
    """

    def __init__(self, whole: _WholeFit, train: Split, held_out: Split) -> None:
        vars(self).update(vars(whole))
        dimension, self._fits = whole.dimension, {}
        self.dimension = replace(dimension, spec=dimension.spec.model_copy(), head=deepcopy(dimension.head), drift=None)
        units, old = {example.unit for example in held_out.examples}, whole.data.fitted_before
        rows = whole.train.only([*train.examples, *(example for example in old if example.unit not in units)])
        self.train = Split(rows.examples, train.pairs + [p for p in rows.pairs if p.first in old or p.second in old])
        self.made_up = self._made_from(whole.made_up, held_out)
        self._mismatched = self._made_from(whole._mismatched, held_out)

    def _made_from(self, made_up: Split, held_out: Split) -> Split:
        """A made-up row has its source's unit, though a mismatch shows another row's image."""
        known, units = set(self.train.examples), {example.unit for example in self.train.examples}
        hidden, sources = {example.digest for example in held_out.examples}, {p.second: p.first for p in made_up.pairs}
        for example in made_up.examples:
            source = example.limit.source if example.limit else sources.get(example)
            if example.digest not in hidden and (source in known if source else example.unit in units):
                known.add(example)
        return Split(made_up.only(known).examples, [pair for pair in made_up.pairs if pair.second in known])

    @property
    def _is_robust(self) -> bool:
        return False

    def _finish_readout(self, statistics: FeatureFile) -> None:
        self.readout_scores = torch.empty(0) if self.dimension.readout else None

    def take_level_of(self, whole: _WholeFit) -> None:
        """Move each part as if its ratings had the whole table's mean. :func:`mean_rating` says why."""
        own, every = self.train + self.made_up, whole.train + whole.made_up
        if readout := self.dimension.readout:
            self.dimension.readout = replace(readout, bias=readout.bias + mean_rating(every) - mean_rating(own))
        head: Any = self.dimension.head
        if head.is_trained:
            shift, linear = mean_rating(every + whole._mismatched) - mean_rating(own + self._mismatched), head.linear()
            head.set_linear(replace(linear, bias=linear.bias + shift))


class _ReadingOnce(Predictor):
    """It keeps in a file what a head reads of each example. That stays the same while no LoRA changes."""

    def __init__(self, predictor: Predictor, file: IO[bytes]) -> None:
        super().__init__(predictor.model, predictor.settings, predictor.ranks)
        self._file, self._places = file, dict[Example, int]()

    def read(self, dimension: Dimension, examples: Sequence[Example]) -> Embedded:
        rows: list[Embedded] = []
        for example in examples:
            if example not in self._places:
                self._places[example] = self._file.seek(0, 2)
                pickle.dump(super().read(dimension, [example]), self._file)
            self._file.seek(self._places[example])
            rows.append(pickle.load(self._file))
        images = zip(*(row.images for row in rows), strict=True)
        return Embedded(
            ImageEmbeddings(*(torch.cat(part) for part in images if part[0] is not None)),
            pad_sequence([row.texts[0] for row in rows], batch_first=True),
            pad_sequence([row.has_text[0] for row in rows], batch_first=True),
            [row.prompts[0] for row in rows],
            [row.measurements[0] for row in rows],
            {key: torch.cat([row.closer[key] for row in rows]) for key in rows[0].closer},
        )
