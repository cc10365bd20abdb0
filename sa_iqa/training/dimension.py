"""Fitting all of one dimension that needs no gradient steps, before those and after them."""

import logging
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import torch
from torch import Tensor

from sa_iqa.console import progress
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.blemished import blemished, prompts_written_on, turned
from sa_iqa.data_modules.examples import Example, Split, fingerprints_of
from sa_iqa.data_modules.negatives import damaged_and_junk, limited, mismatches, negatives
from sa_iqa.evaluation.predictor import Predictor
from sa_iqa.models.dimension import add_lora, new_head
from sa_iqa.models.encoder import Encoder
from sa_iqa.models.heads.base import Head
from sa_iqa.models.heads.embedding import EmbeddingHead
from sa_iqa.models.heads.extended import ExtendedHead
from sa_iqa.models.heads.linear import LinearHead
from sa_iqa.models.language_model import LanguageModel
from sa_iqa.models.readout import Linear, Readout
from sa_iqa.rewards.words import direction_of
from sa_iqa.settings import require
from sa_iqa.settings.schema import ModuleSettings
from sa_iqa.tasks import get_task
from sa_iqa.training.blend import LEAST_WITH_PROMPT, best_blend, shrunk_blend
from sa_iqa.training.drift import fit_drift, top_score
from sa_iqa.training.feature_file import FeatureFile
from sa_iqa.training.fitting import Fit, Prior, fit_head
from sa_iqa.training.head_parts import fit_parts, parts_of
from sa_iqa.training.origin import origin_of
from sa_iqa.training.ridge import Targets, map_rows
from sa_iqa.training.starting_model import StartingModel

log = logging.getLogger(__name__)

FEWEST_FOR_EPOCHS = 30
"""Fewer validation ratings cannot show that a further round's gradient steps have improved on its regression."""
_FEWEST_JUDGED = 20
_USUAL_IMAGES, _USUAL_SHARE = 256, 0.8
"""About this many images show what is usual. With this share of them under its limit, an earlier reference stays."""
_ATTACK_STEPS, _ATTACK_SIZE = 2, 2
_ATTACKED_SHARE, _PER_ROUND, _MOST_ROUNDS = 0.07, 30, 4
_UNKNOWN_ERROR = 0.75
_WORDS_WORTH = 20
"""Two phrases order images about as well as this many ratings."""


class DimensionFit:
    """If the ``starting`` model has this dimension, each of its parts there is the prior of the new one.

    ``together`` are the dimensions whose rows train the same weights as this one's.
    """

    _phrases: Tensor | None = None
    """The direction from its ``low`` phrase to its ``high`` one, if it has them."""

    def __init__(
        self,
        predictor: Predictor,
        data: RewardDataModule,
        name: str,
        together: Sequence[str],
        starting: StartingModel | None = None,
    ) -> None:
        self.predictor, self.data, self.name, self._together = predictor, data, name, together
        self.model, self.settings = predictor.model, predictor.settings
        self.dimension = dimension = self.model.dimensions[name]
        self.train, self.val = data.split(name, "train"), data.splits[name]["val"]
        self.joins_val = self.settings.evaluation.split == "test"
        """Whether validation rows may be fitted on, once they have made their choices."""
        self.made_up = negatives(self.train, self.settings.training, self.settings.seed, data.cache_dir)
        self._mismatched = mismatches(self.train, getattr(data.dimensions[name], "mismatches", 0), self.settings.seed)
        """Rows that mean something only to a part that reads the prompt."""
        self._blemished = Split()
        self.readout_scores: Tensor | None = None
        """On validation, from before the readout was fitted on those rows too."""
        self._fits: dict[str, Fit] = {}
        self._on_main = predictor.ranks.on_main
        self._starting = starting if starting and name in starting.manifest.dimensions else None
        self._earlier = dimension.with_blend(dimension.spec.blend) if self._starting else None
        self._earlier_head = dimension.head.linear() if isinstance(dimension.head, LinearHead) else None
        high, low = (getattr(data.dimensions[name], end, None) for end in ("high", "low"))
        self._phrases = direction_of(self.model.encoder, [high], [low], f"dimensions.{name}") if high and low else None
        require(
            self._phrases is None or (self.settings.lora.enabled and len(data.slots) == 1 and not self._starting),
            f"dimensions.{name}.high and low start the adapter of a new dimension of one image. Leave them out.",
        )

    @property
    def is_further(self) -> bool:
        return self._earlier is not None

    @property
    def has_prior(self) -> bool:
        """Whether it starts from an earlier model, or from two phrases."""
        return self.is_further or self._phrases is not None

    @property
    def regressed(self) -> bool:
        """Whether its head has been fitted by regression from a prior."""
        return self.has_prior and "head" in self._fits

    @property
    def settled(self) -> bool:
        """Whether it takes no gradient steps."""
        return self.regressed and len(Targets.of(self.val)) < FEWEST_FOR_EPOCHS

    def start(self, epochs: bool = True) -> Split:
        """Fit its task's parts, add what gradients will train in any ``epochs``, and return the rows for those."""
        model, settings, dimension = self.model, self.settings, self.dimension
        self._prepare(self.data.splits[self.name])
        if model.encoder.has_statistics:
            get_task(self.data.task).fit(self)
        # A head with no parameters of its own needs a LoRA even so, since a Trainer must have something to optimize.
        steps = (epochs and not self.settled) or not dimension.head.trainable()
        if settings.lora.enabled and dimension.head.lora is None and steps:
            add_lora(dimension.head, model.encoder, settings.lora, settings.seed)
        if settings.training.whole_model:
            model.language_model = model.language_model or LanguageModel(model.encoder)
        elif self.has_prior or not settings.lora.enabled:
            self.blend(None, trained=False)
        if settings.training.activation_checkpointing:
            model.encoder.checkpoint_activations()
        if self.settled:
            log.info(
                "%s: the adapter's head goes on by regression. Its other weights stay, since %d validation ratings are "
                "too few to choose an epoch; that takes %d.",
                *(self.name, len(Targets.of(self.val)), FEWEST_FOR_EPOCHS),
            )
        return self.train + self.made_up + self._mismatched

    def _prepare(self, splits: Mapping[str, Split]) -> None:
        """Make up rows, encode all images, and give a new dimension its head."""
        model, settings, dimension = self.model, self.settings, self.dimension
        if self._starting:
            self._starting.record_scores(self.predictor, self.name, splits)
        if is_new := not dimension.head.is_trained:
            dimension.spec.head_parts = parts_of(self.data, self.name, model.encoder, settings)
        parts = dimension.spec.head_parts
        if self._is_robust:
            self.made_up += damaged_and_junk(self.train, settings.seed, self.data.cache_dir, parts.tile_layers > 0)
        if is_new and parts.blemish_layer is not None:
            self._add_blemishes()
        self.predictor.fill_cache(self.train + self.val + self.made_up + self._mismatched)
        self._record_origin()
        if settings.lora.enabled and not dimension.head.is_trained:
            dimension.spec.shared_prefix = settings.lora.shared_prefix
            dimension.head = new_head(model.encoder, dimension.spec)

    def _add_blemishes(self) -> None:
        arguments = self.train, self.settings.seed, self.data.cache_dir
        self._blemished = blemished(*arguments)
        self.made_up += self._blemished + turned(*arguments)
        if self.dimension.spec.question.reads_prompt:
            self._mismatched += prompts_written_on(*arguments)

    @property
    def _is_robust(self) -> bool:
        return self.settings.training.robust and self.data.dimensions[self.name].robust and len(self.data.slots) == 1

    def fit_linear_parts(self) -> None:
        """Fit the readout and a linear head, attack them and fit them again, and then fit the drift reference."""
        head, one_image = self.dimension.head, len(self.data.slots) == 1
        has_readout, has_head = self.settings.readout.enabled and one_image, isinstance(head, LinearHead)
        self._set_origin()
        rounds = _attack_rounds(self.train, self.settings.seed) if self._is_robust and (has_head or has_readout) else []
        with self._feature_files() as (statistics, features):
            for sources in [[], *rounds]:
                self._attack(sources)
                if has_readout:
                    self._fit_readout(statistics, self.train + self.made_up)
                if has_head:
                    too_few = self.has_prior and len(Targets.of(self.val)) < FEWEST_FOR_EPOCHS
                    self._fit_head(features, with_val=too_few and self.joins_val)
            if one_image:
                self._finish_readout(statistics)

    def _set_origin(self) -> None:
        """Give a new linear head all that its features depend on."""
        if isinstance(head := self.dimension.head, LinearHead) and self._earlier_head is None:
            usual = self.train.examples[:: 1 + len(self.train) * len(self.data.slots) // _USUAL_IMAGES]
            head.set_origin(self.predictor.read(self.dimension, usual))
            if isinstance(head, ExtendedHead):
                head.set_state(
                    self._on_main(lambda: fit_parts(self.predictor, self.dimension, self.train, self._blemished))
                )

    def fall_back(self) -> None:
        """No epoch improved on the start, so validation has nothing more to choose, and joins the head's rows."""
        if self.regressed and not self.settled:
            self.fit_head_with_validation()
        self.blend(None, trained=False)

    def fit_head_with_validation(self) -> None:
        if "head" in self._fits and self.joins_val and self.val:
            with self._feature_files() as (_, features):
                self._fit_head(features, with_val=True)

    @contextmanager
    def _feature_files(self) -> Iterator[tuple[FeatureFile, FeatureFile]]:
        """Yield the readout's features and the head's."""
        folder = self.settings.cache.folder()
        with FeatureFile(self._statistics, folder) as statistics, FeatureFile(self._features, folder) as features:
            yield statistics, features

    def _statistics(self, examples: Sequence[Example]) -> Tensor:
        earlier = self._earlier and (self._earlier.readout or self._earlier.drift)
        rows = (
            slice(len(earlier.centre))
            if earlier
            else readout_rows(self.settings, self.model.encoder, self.dimension.head)
        )
        return self.predictor.cache.statistics([example.file for example in examples])[:, rows]

    @property
    def _linear_head(self) -> LinearHead:
        assert isinstance(self.dimension.head, LinearHead)
        return self.dimension.head

    def _features(self, examples: Sequence[Example]) -> Tensor:
        return self._linear_head.features(self.predictor.read(self.dimension, examples))

    def _attack(self, sources: Sequence[Example]) -> None:
        """Push images up the gradient of the parts that are fitted so far, and keep them as no better than before."""
        attacked = self.dimension.with_blend(("head" in self._fits) / max(1, len(self._fits)))
        for source in progress(sources, "Attacking the reward"):
            for image in self.predictor.ascend(attacked, source, _ATTACK_STEPS, _ATTACK_SIZE):
                self.made_up.examples.append(limited(image, source, 0, self.settings.training.attack_weight))
        self.predictor.fill_cache(self.made_up)

    def _regression(
        self, file: FeatureFile, labels: Split, prior: Prior | None, importance: Tensor | None = None
    ) -> Fit:
        """A teacher may use little of the scale, or like what made-up rows mark down, so its labels come first."""
        return self._on_main(lambda: fit_head(file.rows(labels), labels, prior, importance, self.data.model_labelled))

    def _fit_readout(self, statistics: FeatureFile, labels: Split) -> None:
        prior = self._prior(self._earlier.readout if self._earlier else None)
        fit = self._fits["readout"] = self._regression(statistics, labels, prior)
        error = torch.tensor(list(fit.errors.values()) or [_UNKNOWN_ERROR]).square().mean().sqrt()
        self.dimension.readout = Readout(fit.linear.centre, fit.linear.weight, fit.linear.bias, error)

    def _fit_head(self, features: FeatureFile, with_val: bool) -> None:
        head = self._linear_head
        labels = self.train + self.made_up + self._mismatched + (self.val if with_val else Split())
        prior = self._prior(self._earlier_head)
        if self._phrases is not None:
            prior = Prior(head.along(self._phrases), {*self.train.examples, *self.val.examples}, _WORDS_WORTH, False)
        self._fits["head"] = self._regression(features, labels, prior, head.importance)
        head.set_linear(self._fits["head"].linear)

    def _finish_readout(self, statistics: FeatureFile) -> None:
        """Validation joins the readout's rows last, so that it is new to the drift reference."""
        dimension, readout = self.dimension, self.dimension.readout
        if readout:
            self.readout_scores = self._on_main(lambda: map_rows(readout, statistics.rows(self.val)))
        if not self._keeps_earlier_drift():
            fitted = self._on_main(lambda: fit_drift(statistics, self.train, self.val, readout, dimension.head))
            dimension.drift = fitted or dimension.drift
        if readout and self.joins_val and self.val:
            self._fit_readout(statistics, self.train + self.made_up + self.val)

    def _keeps_earlier_drift(self) -> bool:
        """A reference from a few new images would call the earlier model's own kind of image unusual."""
        if not (self._earlier and self._earlier.drift and len(self.train) < self._trained_before):
            return False
        sample = self._statistics(self.train.examples[:: 1 + len(self.train) // _USUAL_IMAGES])
        return bool((self._earlier.drift.drift(sample) < 1).float().mean() >= _USUAL_SHARE)

    @property
    def _trained_before(self) -> int:
        return sum(each.examples or 0 for each in self.dimension.spec.origin.earlier)

    def _prior(self, linear: Linear | None) -> Prior | None:
        if not (linear and self._earlier):
            return None
        recipe = self._earlier.spec.origin.recipe
        groups = recipe.get("training", {}), recipe.get("dimensions", {}).get(self.name, {})
        # A model that has no record of its images is older than training against hacks.
        robust = self._earlier.fitted_images is not None and all(group.get("robust", True) for group in groups)
        # The earlier model looks better than it is on the images that it was fitted on.
        real, seen = {*self.train.examples, *self.val.examples}, self.data.fitted_before
        judged = real - seen if len(set(self.train.examples) - seen) >= _FEWEST_JUDGED else real
        return Prior(linear, judged, self._trained_before, robust)

    def blend(self, scores: Tensor | None, trained: bool = True) -> None:
        """Choose the head's share from its ``scores`` on validation. ``trained`` is whether epochs have counted."""
        dimension, spec = self.dimension, self.dimension.spec
        if not (dimension.readout or dimension.drift):
            return
        head, readout = self.head_scores(scores), self.readout_scores
        if head is None or readout is None:
            spec.blend, mixed = (1.0, head) if readout is None else (0.0, readout)
        else:
            moves = self.has_prior or not (trained or self.val)
            share = self._moved_blend(head, readout, trained) if moves else best_blend(head, readout, self.val)
            spec.blend = max(share, LEAST_WITH_PROMPT * spec.question.reads_prompt)
            mixed = torch.lerp(readout, head.cpu().float(), spec.blend)
        self._set_top_score(mixed)

    def _set_top_score(self, unseen: Tensor | None) -> None:
        """``unseen`` are the scores of images that it was not fitted on."""
        if drift := self.dimension.drift:
            earlier = self._earlier and self._earlier.drift
            least = earlier.top_score if earlier and earlier.centre is drift.centre else torch.tensor(1.0)
            self.dimension.drift = replace(drift, top_score=top_score(unseen).maximum(least))

    def _moved_blend(self, head: Tensor, readout: Tensor, trained: bool) -> float:
        if len(self._fits) == 2 and not trained:
            shared = [key for key in self._fits["head"].errors if key in self._fits["readout"].errors]
            errors = [torch.tensor([self._fits[part].errors[key] for key in shared]) for part in ("head", "readout")]
        else:
            errors = [Targets.of(self.val).errors_but_for_offset(scores) for scores in (head, readout)]
        inertia = max(fit.inertia for fit in self._fits.values())
        start = self._earlier.spec.blend if self._earlier else 1 if self.has_prior else 0.5
        return shrunk_blend(errors[0], errors[1], start, inertia)

    def head_scores(self, known: Tensor | None = None) -> Tensor | None:
        """Return a trained head's own scores on validation: the ``known`` ones, if none is missing."""
        if not (self.dimension.head.is_trained or self.model.language_model):
            return None
        if known is not None and len(known) == len(self.val):
            return known
        alone = replace(self.dimension.with_blend(1), readout=None)
        return torch.from_numpy(self.predictor.score(alone, self.val.examples))

    def _record_origin(self) -> None:
        """Note how it is trained, and on which images. A run that is scored on validation keeps those rows apart."""
        dimension, origin = self.dimension, origin_of(self.data, self.name, self.settings)
        if self._starting:
            origin.earlier = self._starting.rounds(dimension.spec)
            origin.earlier_notices = dimension.spec.origin.notices
            origin.sa_bench |= dimension.spec.origin.sa_bench
        dimension.spec.origin, dimension.spec.metrics = origin, {}
        used = [
            self.data.splits[name][split] for name in self._together for split in ["train", *["val"] * self.joins_val]
        ]
        fingerprints = torch.from_numpy(fingerprints_of(sum(used, Split()).examples))
        known = [] if dimension.fitted_images is None else [dimension.fitted_images]
        dimension.fitted_images = torch.cat([*known, fingerprints]).unique(dim=0)


def readout_rows(settings: ModuleSettings, encoder: Encoder, head: Head) -> slice:
    """A new readout stops below a dual encoder's adapter, so that scoring need not run those layers frozen too."""
    layers = settings.readout.layers
    if layers is None and isinstance(head, EmbeddingHead):
        layers = len(encoder.trained_layers) - settings.lora.layers
    return slice(None if layers is None else layers + 1)


def _attack_rounds(train: Split, seed: int) -> list[list[Example]]:
    """Each round's images attack a model that has been fitted again, against those of the rounds before."""
    count = min(math.ceil(_ATTACKED_SHARE * len(train)), _PER_ROUND * _MOST_ROUNDS)
    chosen, rounds = random.Random(f"{seed} attacks").sample(train.examples, count), math.ceil(count / _PER_ROUND)
    return [chosen[start::rounds] for start in range(rounds)]
