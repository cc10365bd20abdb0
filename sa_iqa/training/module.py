"""The LightningModule, which trains one dimension, or the whole language model on several."""

import logging
import math
import os
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, cast

import torch
from pytorch_lightning import Callback, LightningModule
from pytorch_lightning.callbacks import EarlyStopping
from pytorch_lightning.strategies import ModelParallelStrategy
from torch import Tensor, nn

from sa_iqa.callbacks.best_epoch import BestEpoch
from sa_iqa.callbacks.export import MODEL_KEY, pack, unpack
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.batches import Batch, Loaders
from sa_iqa.data_modules.examples import Split
from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.predictions import PARTS, Predictions
from sa_iqa.evaluation.predictor import Predictor, inputs_of, known_columns, untrained_model
from sa_iqa.evaluation.summary import gain, summarise
from sa_iqa.files import new_folder
from sa_iqa.models.features import Features, Inputs
from sa_iqa.models.heads.base import HeadRequest
from sa_iqa.models.levels import expected_level
from sa_iqa.models.model import Model
from sa_iqa.ranks import Ranks
from sa_iqa.rewards.fusion import weights_after_training
from sa_iqa.settings import require
from sa_iqa.settings.load import module_settings
from sa_iqa.training.checks import check_precision, check_training
from sa_iqa.training.dimension import DimensionFit
from sa_iqa.training.losses import batch_loss, rounded
from sa_iqa.training.sharding import ShardedLayers, average_whole_gradients, clip_gradients
from sa_iqa.training.starting_model import StartingModel

log = logging.getLogger(__name__)

_FEWEST_WARM_UP, _MOST_WARM_UP = 12, 500
"""Steps. With fewer, the loss jumps early in a short run."""
_CLIP = 1.0


class RewardModule(LightningModule):
    """Give it to a ``Trainer`` together with one of ``sa_iqa.data_modules``.

    The readout is fitted before the first step, so every checkpoint is a whole model. Validation logs the adapter's
    own ``val_srcc`` or ``val_pair_accuracy``, and a fit ends on its best epoch. Testing logs the whole model's figures.

    Args:
        dimension: one of the DataModule's, or with ``training={"whole_model": True}`` several.
        backbone: a preset's name, or the ``backbone`` group of settings. By default ``siglip2_base``.
        model: a model folder, a Hub id or a built-in model to go on from. It brings its own backbone.
        base: the folder of that model's backbone, if that is a local one that has moved.
        loaded: a model that a run has loaded already, so that its dimensions share one backbone.
        settings: ``seed``, and the groups ``lora``, ``readout``, ``training``, ``evaluation`` and ``cache``.
    """

    def __init__(
        self,
        dimension: str | Sequence[str],
        backbone: Any = None,
        *,
        model: str | os.PathLike[str] | StartingModel | None = None,
        base: str | os.PathLike[str] | None = None,
        loaded: Model | None = None,
        **settings: Any,
    ) -> None:
        super().__init__()
        self.dimensions = [dimension] if isinstance(dimension, str) else list(dimension)
        if model is not None and not isinstance(model, StartingModel):
            require(loaded is None, "Give model= or loaded=, not both.")
            model = StartingModel(model, base)
        require(model or base is None, "base= belongs to model=. For a new model, name the folder in backbone.")
        backbone, self._starting = backbone or ({} if model else "siglip2_base"), model
        self.settings = module_settings({"backbone": backbone} | settings, further=bool(model))
        if model:
            self.settings = model.settings(self.settings, self.dimensions)
        whole = self.settings.training.whole_model
        require(whole or len(self.dimensions) == 1, "Each dimension trains in a RewardModule of its own. Name one.")
        self.label, self.learns = "overall" if whole else self.dimensions[0], whole or self.settings.lora.enabled
        self.save_hyperparameters({"dimension": self.dimensions, **self.settings.model_dump()}, logger=False)
        self.validation: tuple[float | None, Tensor] = (None, torch.empty(0))
        """The latest figure, which is None for a collapsed model, and the scores behind it."""
        self.improved = True
        """False where it goes on from a model, and the latest validation was no better than at the start."""
        self._start: tuple[dict[str, Tensor], Tensor] | None = None
        self._model, self._fits, self._scores = loaded, list[DimensionFit](), list[Tensor]()
        self._sharded: ShardedLayers | None = None

    @property
    def model(self) -> Model:
        require(self._model, "This module has no model yet. Fit it, or use RewardModule.load_from_checkpoint.")
        assert self._model
        return self._model

    @property
    def _trained(self) -> Any:
        """What gradients train: the dimension's head with its LoRA, or the whole language model."""
        return self.model.language_model or self.model.dimensions[self.dimensions[0]].head

    def save_pretrained(self, folder: str | os.PathLike[str], *, weights: Mapping[str, float] | None = None) -> None:
        """Write the whole model into a new or empty folder, which ``from_pretrained`` opens.

        Its reward is what this module trained, unless ``weights`` name the dimensions that count. With several
        processes, every one must call this: the first writes, and the others wait for it.
        """
        trained, starting = {name: self.model.dimensions[name] for name in self.dimensions}, self._starting
        stored = starting.weights(trained[self.dimensions[0]].spec.kind) if starting else {}
        shares = weights_after_training(stored, self.dimensions, weights)

        def write() -> None:
            with new_folder(Path(folder).expanduser()) as temporary:
                self.model.save(temporary, trained, starting.stored if starting else None, shares)

        Ranks.of_process_group().on_main(write)

    def setup(self, stage: str) -> None:
        check_precision(self.trainer.precision)
        data, device = getattr(self.trainer, "datamodule", None), self.trainer.strategy.root_device
        require(isinstance(data, RewardDataModule), "Pass the DataModule itself, as in trainer.fit(module, data).")
        assert data
        self.prepare(data, stage, device, Ranks(self.trainer.global_rank, self.trainer.world_size))

    def prepare(self, data: RewardDataModule, stage: str, device: torch.device, ranks: Ranks) -> None:
        """Load the backbone, fit what needs no gradients, and have ``data`` serve this module."""
        settings, sharded, starting = self.settings, self._is_sharded(), self._starting
        if starting and stage == "fit":
            starting.add_copies(self.dimensions, data.task)
            starting.exclude_fitted_images(data)
        if self._model is None:
            load = starting.load if starting else untrained_model
            self._model = load(data, self.dimensions, settings.backbone, device)
            self.model.encoder.check_training(settings.lora, settings.training, sharded)
        self.model.to(device)
        self._data, self._predictor, rows = data, Predictor(self.model, settings, ranks), {}
        if stage == "fit":
            check_training(self.model.encoder, data, self.dimensions, settings, sharded)
            self._fits = [
                DimensionFit(self._predictor, data, name, self.dimensions, starting) for name in self.dimensions
            ]
            epochs = self._trainer is None or self.trainer.max_epochs != 0
            rows["train"] = sum((fit.start(epochs) for fit in self._fits), Split())
            if self.learns and all(fit.has_prior for fit in self._fits):
                self._start = self.state_dict(), torch.cat([cast(Tensor, fit.head_scores()) for fit in self._fits])
            self._trainable()  # DDP looks for the trainable weights before there is an optimizer.
        self._register_modules()
        self.train(stage == "fit")
        if stage in ("fit", "validate"):
            rows["val"] = sum((data.splits[name]["val"] for name in self.dimensions), Split())
        else:
            select = partial(self._predictor.unseen, data) if stage == "test" else data.split
            rows[stage] = sum((select(name, "test") for name in self.dimensions), Split())
        self._rows = rows
        self._predictor.fill_cache(sum(rows.values(), Split()))
        store = self._predictor.cache.store
        data.loaders = Loaders(rows, settings.training.batch_size, settings.seed, store, ranks, device.type != "cpu")

    def _register_modules(self) -> None:
        """Lightning moves a module's children, and sets their mode."""
        self.encoder = self.model.encoder
        self.heads = nn.ModuleList(self.model.dimensions[name].head for name in self.dimensions)

    def _is_sharded(self) -> bool:
        return self._trainer is not None and isinstance(self.trainer.strategy, ModelParallelStrategy)

    def _trainable(self, mode: bool = True) -> list[nn.Parameter]:
        parameters = self._trained.trainable() if self.learns else []
        for parameter in parameters:
            parameter.requires_grad_(mode)
        return parameters

    def _inputs(self, batch: Batch) -> list[Inputs]:
        if batch.pixels is None:  # An entry that was damaged is computed again.
            features = batch.features or self._predictor.cache.get([example.file for example in batch.examples])
        else:
            encoded = iter(self.encoder.encode([self.encoder.prepare(image) for row in batch.pixels for image in row]))
            features = [Features.together(list(islice(encoded, len(row)))) for row in batch.pixels]
        return inputs_of(batch.examples, features)

    def _logits(self, batch: Batch, tokens: bool = False) -> tuple[Tensor, Tensor | None]:
        """Return all processes' ``(n, 5)`` logits and, with ``tokens``, the cross-entropy over the answers."""
        dimensions = [self.model.dimensions[example.dimension] for example in batch.examples]
        request = HeadRequest(dimensions[0].head, [dimension.spec.question for dimension in dimensions])
        inputs, join = self._inputs(batch), self._predictor.ranks.joined_rows
        if not tokens:
            return join(self.model.run_heads({self.label: request}, inputs)[self.label].logits, len(batch)), None
        levels = rounded(torch.tensor([example.mos or 1.0 for example in batch.examples])).int().tolist()
        answered = request.head.answer_entropy(self.encoder, request.questions, inputs, levels)
        rows = join(torch.cat(answered, 1), len(batch))
        entropy, tokens_read = rows[batch.mos.isfinite(), 5:].sum(0)
        return rows[:, :5], entropy / tokens_read.clamp(min=1)

    def on_fit_start(self) -> None:
        self.trainer.should_stop |= not self.learns or any(fit.settled for fit in self._fits)

    def on_train_epoch_start(self) -> None:
        # A Hugging Face model loads in eval mode. Seeding by the epoch gives a resumed run the same dropout.
        self.train()
        torch.manual_seed(
            self.settings.seed * 100_003 + self.current_epoch * self.trainer.world_size + self.global_rank
        )

    def training_step(self, batch: Batch, batch_index: int) -> Tensor:
        """Each process reads its own part and computes the loss of the whole, so a pairwise loss keeps its pairs."""
        training = self.settings.training
        loss = batch_loss(batch, *self._logits(batch, training.loss == "tokens"), training)
        require(loss.isfinite(), f"Training {self.label} has diverged. Lower training.learning_rate.")
        self.log("train_loss", loss, prog_bar=True, batch_size=len(batch))
        return loss

    def validation_step(self, batch: Batch, batch_index: int) -> None:
        if self.learns:
            self._scores.append(expected_level(self._logits(batch)[0].softmax(-1)).cpu())

    def on_validation_epoch_end(self) -> None:
        val = self._rows["val"]
        # A readout has since been fitted on these rows too, so only its earlier scores are honest.
        parts, self._scores = (
            self._scores or [fit.readout_scores for fit in self._fits if fit.readout_scores is not None],
            [],
        )
        require(parts, "A model with no adapter is validated as it is fitted. Use trainer.test.")
        scores = torch.cat(parts)
        scored = val.only(val.examples[: len(scores)])  # limit_val_batches may have cut it.
        if val.pairs:
            first, second, preference = scored.pair_indices()
            value = metrics.pair_accuracy((scores[first] - scores[second]).numpy(), preference)
        else:
            value = metrics.srcc(scores.numpy(), [example.mos or 0 for example in scored.examples])
        self.validation = (None if metrics.collapsed(scores.numpy()) else value, scores)
        # EarlyStopping would end a run at NaN, and an adapter's first epoch may well be flat.
        self.log(f"val_{self.figure.lower().replace(' ', '_')}", -1.0 if value is None else value, prog_bar=True)
        if self.trainer.state.fn != "fit":
            return
        if self._start:
            self.improved = self._improves(scored, scores, self._start[1])
        if len(scores) == len(val) and not self.model.language_model:
            self._fits[0].blend(scores)

    def _improves(self, val: Split, scores: Tensor, start: Tensor) -> bool:
        """A head's regression has learned the new ratings already, so an epoch must beat it by a standard error."""
        both = Predictions.of_split(val, {"score_pred": scores.tolist(), PARTS["earlier"]: start.tolist()})
        gains = [gain(both.only(name)) for name in both.dimensions]
        if any(each["gain"] is None for each in gains):
            return True
        if not self._fits[0].regressed:
            return sum(each["gain"] for each in gains) >= 0
        return bool((ends := gains[0]["gain_interval"]) and gains[0]["gain"] > (ends[1] - ends[0]) / 4)

    @property
    def figure(self) -> str:
        """What validation measures."""
        return "pair accuracy" if self._rows["val"].pairs else "SRCC"

    def on_fit_end(self) -> None:
        self.zero_grad()
        self.model.to(self.trainer.strategy.root_device)  # Lightning hands a model back on the CPU.
        best = self._callback(BestEpoch)
        stepped = self.trainer.global_step > 0
        falls_back = self._start and best.history["best"] is None and (best.history["validations"] or not stepped)
        if best.history["best"] is not None:
            self.load_state_dict(best.weights)
        elif self._start and falls_back:
            if stepped:
                log.info("%s: no epoch improved on the start in validation, so none is kept.", self.label)
            self.load_state_dict(self._start[0])
        elif self.learns and stepped and (best.history["validations"] or not self._rows["val"]):
            cause = f"validation {self.figure} was undefined, or the model had collapsed, at every epoch"
            log.warning("%s: %s. The last epoch is kept.", self.label, cause)
        if self._sharded:
            self._sharded.undo()
            self._sharded = None
            self.model.to(self.trainer.strategy.root_device)
        self.eval()._trainable(False)
        for fit in self._fits if self.learns else ():
            if falls_back:
                fit.fall_back()
            else:
                fit.blend(best.scores)
                if not stepped:  # Validation has no epoch to choose.
                    fit.fit_head_with_validation()

    def predict_step(self, batch: Batch, batch_index: int = 0) -> Tensor:
        """Return the whole model's ``(n,)`` scores, from 1 to 5."""
        name = batch.examples[0].dimension
        prediction = self.model.predict(self._inputs(batch), {name: self.model.dimensions[name]})[name]
        return self._predictor.ranks.joined_rows(prediction.score.to(self.device), len(batch)).cpu()

    def test_step(self, batch: Batch, batch_index: int) -> None:
        self._scores.append(self.predict_step(batch))

    def on_test_epoch_end(self) -> None:
        scores, self._scores, test = torch.cat(self._scores).double().numpy(), [], self._rows["test"]
        test, known = (
            test.only(test.examples[: len(scores)]),
            {PARTS["earlier"]: self._starting.scores} if self._starting else {},
        )
        summary = summarise(Predictions.of_split(test, {"score_pred": scores} | known_columns(known, test)))
        for name in summary.keys() & self.dimensions:
            about = self._predictor.about(self._data, name, "test")
            about["not_checked"].append("The hacking probes, which sa_iqa.evaluate runs.")
            self.model.dimensions[name].spec.metrics = summary[name] | about
        figures = summary.get(self.label) or summary[self.dimensions[0]]
        for key in ("srcc", "plcc") if "rmse" in figures else ("pair_accuracy",):
            self.log(f"test_{key}", math.nan if figures[key] is None else figures[key])
            if (before := figures.get("earlier", {}).get(key)) is not None:
                self.log(f"test_{key}_earlier", before)

    def _callback(self, kind: type) -> Any:
        return next((each for each in self.trainer.callbacks if isinstance(each, kind)), None)  # type: ignore[attr-defined]

    def configure_callbacks(self) -> list[Callback]:
        patience = None if self._callback(EarlyStopping) else self.settings.training.patience
        return [] if self._callback(BestEpoch) else [BestEpoch(patience)]

    def configure_model(self) -> None:
        if self._is_sharded() and self.trainer.state.fn == "fit" and not self._sharded:
            self._sharded = ShardedLayers(self.model.encoder.trained_layers, self.device_mesh["data_parallel"])  # type: ignore[index]

    def configure_optimizers(self) -> Any:
        if not self.learns:
            return None
        training, steps = self.settings.training, max(1, self.trainer.estimated_stepping_batches)
        optimizer = torch.optim.AdamW(
            self._trainable(),
            training.learning_rate,
            (0.9, training.beta2),
            weight_decay=training.weight_decay,
            foreach=False if self._sharded else None,  # It cannot mix split and whole weights.
        )
        warm_up = max(1, min(max(training.warm_up * steps, _FEWEST_WARM_UP), _MOST_WARM_UP, steps / 3))

        def rate(step: int) -> float:
            cosine = (1 + math.cos(math.pi * max(0, step - warm_up) / max(1, steps - warm_up))) / 2
            return min((step + 1) / warm_up, cosine if training.schedule == "cosine" else 1 - step / steps)

        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, rate)
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def configure_gradient_clipping(
        self, optimizer: Any, gradient_clip_val: float | None = None, gradient_clip_algorithm: str | None = None
    ) -> None:
        most = _CLIP if gradient_clip_val is None else gradient_clip_val
        if not self._sharded:
            return super().configure_gradient_clipping(optimizer, most, gradient_clip_algorithm)
        average_whole_gradients(parameters := optimizer.param_groups[0]["params"])
        if most:
            clip_gradients(parameters, most)

    def record(self) -> dict[str, Any]:
        """All of the model but the weights that gradients train."""
        return pack(self.model, self.dimensions, self.settings.lora)

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint[MODEL_KEY] = self.record()

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        if MODEL_KEY in checkpoint:  # Without it, a run resumes with what has just been fitted.
            self._model = unpack(checkpoint[MODEL_KEY], self._model)
            self._register_modules()

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """What is trained alone, so that a checkpoint holds no frozen weights."""
        return self._trained.state() if self.learns else {}

    def load_state_dict(self, state_dict: Mapping[str, Any], *args: Any, **kwargs: Any) -> None:
        if self.learns:
            self._trained.set_state(state_dict)
