"""Fitting a dimension that an earlier model has already: each part starts from that model's, and stays near it."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import torch
from torch import Tensor

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import Split
from sa_iqa.evaluation.predictor import Predictor
from sa_iqa.models.backbones.base import Describe
from sa_iqa.models.manifest import Origin
from sa_iqa.tasks import get_task
from sa_iqa.training.dimension import DimensionFit
from sa_iqa.training.earlier import EarlierModel
from sa_iqa.training.readout import MIN_PROMPT_BLEND, fit_linear, refit_linear
from sa_iqa.training.ridge import Linear, Targets
from sa_iqa.training.shrinkage import Prior, Shrinkage, shrunk_blend

log = logging.getLogger(__name__)

FEWEST_FOR_EPOCHS = 30
"""Fewer validation ratings cannot show that gradient steps have improved on a regression."""
_FEWEST_JUDGED = 20
_USUAL_SHARE = 0.8
"""With this share of the new images under its limit, the earlier drift reference describes them too."""


class FurtherFit(DimensionFit):
    def __init__(
        self, predictor: Predictor, data: RewardDataModule, name: str, together: Sequence[str], earlier: EarlierModel
    ) -> None:
        super().__init__(predictor, data, name, together)
        scorer, self._earlier, self._before = self.scorer, earlier, self.spec.model_copy()
        self._readout, self._drift = scorer.readouts.get(self.spec.readout), scorer.baselines.get(self.spec.baseline)
        self._adapter = scorer.adapters.state(name) if self.spec.adapter else {}
        self._joins_val = self.settings.evaluation.split == "test"
        # The earlier model looks better than it is on the images that it was fitted on.
        real = {*self.train.examples, *self.val.examples}
        new = {example for example in self.train.examples if example not in data.fitted_before}
        self._judged = real - data.fitted_before if len(new) >= _FEWEST_JUDGED else real
        self._head: Shrinkage | None = None
        self._rows = Split()
        self._trained_on = sum(own.examples or 0 for own in earlier.rounds(self._before))

    def start(self) -> Split:
        tested, scores = self.data.splits[self.name][self.settings.evaluation.split], self._earlier.scores
        if missing := [example for example in tested.examples if example not in scores]:
            self.predictor.fill_cache(tested)
            scores.update(zip(missing, self.predictor.score(self.spec, missing).tolist(), strict=True))
        rows = super().start()
        if self.settled:
            log.info(
                "%s: the adapter's head goes on by regression. Its other weights stay, since %d validation ratings are "
                "too few to choose an epoch; that takes %d.",
                *(self.name, len(Targets.of(self.val)), FEWEST_FOR_EPOCHS),
            )
        if self.spec.adapter:
            self.blend(None, trained=False)
        return rows

    @property
    def regressed(self) -> bool:
        """Whether its adapter has a head that a regression has fitted."""
        return self._head is not None

    @property
    def settled(self) -> bool:
        """Whether it takes no gradient steps."""
        return self.regressed and len(Targets.of(self.val)) < FEWEST_FOR_EPOCHS

    def _starts_head(self, new: bool) -> bool:
        """A task with a head of its own has just fitted it, from the earlier weights."""
        return bool(self.spec.adapter and self.scorer.backbone.heads) and not get_task(self.data.task).head

    def _fit_head(self, train: Split) -> None:
        self._rows = train
        self._regress(train + self.val if self._joins_val and len(Targets.of(self.val)) < FEWEST_FOR_EPOCHS else train)

    def fall_back(self) -> None:
        """No epoch improved on the start, so validation has nothing more to choose, and joins the head's rows."""
        if self.regressed and self._joins_val and not self.settled:
            self._regress(self._rows + self.val)
        self.blend(None, trained=False)

    def _regress(self, rows: Split) -> None:
        scorer = self.scorer

        def solve(describe: Describe, importance: Tensor, earlier: tuple[Tensor, Tensor, Tensor] | None) -> Linear:
            described, folder = partial(self._described, describe), self.settings.cache.folder()
            if earlier is None:
                fitted = fit_linear(described, folder, self._rows, self.val, importance)
                return Linear(fitted.centre, fitted.weight, fitted.bias)
            prior = self._prior(*(own.detach().cpu() for own in earlier))
            linear, self._head = refit_linear(described, folder, rows, importance, prior)
            return linear

        def fit() -> tuple[dict[str, Tensor], Shrinkage | None]:
            scorer.adapters.set_state(self.name, self._adapter)
            with scorer.lock, torch.no_grad(), torch.autocast(scorer.backbone.device.type, enabled=False):
                scorer.adapters.activate(self.name)
                scorer.backbone.refit_head(solve)
            return scorer.adapters.state(self.name), self._head

        state, self._head = self.predictor.ranks.on_main(fit)
        scorer.adapters.set_state(self.name, state)

    def _readout_prior(self) -> Prior | None:
        return self._prior(own.centre, own.weight, own.bias) if (own := self._readout) else None

    def _prior(self, *linear: Tensor) -> Prior:
        recipe = self._before.origin.recipe
        groups = recipe.get("training", {}), recipe.get("dimensions", {}).get(self.name, {})
        # Format 1, which has no record of its images, had no made-up ones.
        robust = bool(self._before.fitted_on) and all(group.get("robust", True) for group in groups)
        return Prior(Linear(*linear), self._judged, self._trained_on, robust)

    def fit_readout(self) -> None:
        super().fit_readout()
        # A reference from a few new images would call the earlier model's own kind of image unusual.
        if self._drift and len(self.train) < self._trained_on:
            sample = self.predictor.statistics(self.train.examples[:: 1 + len(self.train) // 256])
            if (self._drift.drift(sample) < 1).float().mean() >= _USUAL_SHARE:
                self.scorer.baselines[self.spec.baseline] = self._drift

    def blend(self, scores: Tensor | None, trained: bool = True) -> None:
        """Move the earlier share as far as held-out errors justify. ``trained`` is whether epochs have counted."""
        spec = self.spec
        if not (spec.readout or spec.baseline):
            return
        scores = self.adapter_scores(scores)
        if spec.adapter and spec.readout:
            head, readout = self._head, self.readout_shrinkage
            if head and readout and not trained:
                shared = [key for key in head.errors if key in readout.errors]
                errors = [torch.tensor([part.errors[key] for key in shared]) for part in (head, readout)]
            else:
                errors = [Targets.of(self.val).errors_but_for_offset(own) for own in (scores, self.readout_scores)]
            inertia = max(part.inertia if part else 0 for part in (head, readout))
            share = shrunk_blend(errors[0], errors[1], self._before.blend, inertia)
            spec.blend = max(share, MIN_PROMPT_BLEND * spec.question.reads_prompt)
        if spec.baseline:
            parts = [(spec.blend, scores), (1 - spec.blend, self.readout_scores)]
            highest = torch.stack([share * own.cpu() for share, own in parts if own is not None]).sum(0).tolist()
            reference = self.scorer.baselines[spec.baseline]
            if self._drift and reference.centre is self._drift.centre:
                highest.append(float(self._drift.top_score))
            self.scorer.baselines[spec.baseline] = replace(reference, top_score=torch.tensor(max(highest, default=5.0)))

    def _origin(self) -> Origin:
        own, before = super()._origin(), self._before.origin
        return own.model_copy(
            update={"earlier": self._earlier.rounds(self._before), "sa_bench": own.sa_bench or before.sa_bench}
        )
