"""The settings that every task shares, with their defaults. Each DataModule adds its own ``data.*`` keys."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import AfterValidator, Field, JsonValue, PositiveInt, SerializeAsAny, field_validator, model_validator
from typing_extensions import Self

from sa_iqa.settings import Name, Section, require
from sa_iqa.tasks import DEFAULT_TASK

SA_BENCH_DIMENSIONS = ("distortion", "harmony", "layout", "lighting")
RATING_WORDS = ("bad", "poor", "fair", "good", "excellent")
PROMPT_SLOT = "{prompt}"
SAM2, DETR, OWL_VIT = "facebook/sam2.1-hiera-tiny", "facebook/detr-resnet-50", "google/owlvit-base-patch32"
REFERENCE_SYSTEM = "You are a helpful assistant."
_TRAINER = {"max_epochs": 3, "accelerator": "auto", "devices": 1, "gradient_clip_val": 1.0, "log_every_n_steps": 5}


def absolute(path: str, start: str | None = None) -> str:
    """A stored recipe holds absolute paths, so that it works from any folder."""
    return str(Path(start or ".", Path(path).expanduser()).absolute())


AbsolutePath = Annotated[str, AfterValidator(lambda path: absolute(path))]
ModelName = Annotated[str, AfterValidator(lambda name: absolute(name) if Path(absolute(name)).exists() else name)]
Seed = Annotated[int, Field(ge=0, le=2**31)]
Share = Annotated[float, Field(ge=0, le=1)]


class DataSettings(Section):
    """Where the examples come from, and how they are split."""

    kind: str | None = None
    """Which of the task's DataModules reads the data. The recipe sets it."""
    root: AbsolutePath | None = None
    """The data set's folder."""
    limit: PositiveInt | None = None
    """The most examples in each split, per dimension."""
    val_fraction: float = Field(default=0.15, ge=0.001, le=0.9)
    """The share of the training rows kept for validation, where the data names none."""
    test_fraction: float = Field(default=0.2, ge=0.001, le=0.9)
    """The share of all rows kept for testing, where the data names none."""
    split_seed: Seed = 0
    """Decides which rows those are, and which synthetic images are made."""
    near_copies: bool = True
    """False counts only identical pixels as copies, for pictures that are alike by design."""
    skip_bad_rows: bool = False
    """Leave bad rows out and list them in `skipped.csv`, instead of stopping."""
    synthetic: bool = False
    """Call the data synthetic wherever its figures appear. `data=demo` always is."""
    credit: str | None = None
    """Who made the data, for the model card."""
    license: str | None = Field(default=None, pattern=r"^[a-z][a-z0-9.-]*$")
    """The model card's licence, as the Hub names it, such as `mit`. Without it the card grants none."""
    notice: str | None = None
    """A notice that the data's licence requires, which the model card repeats word for word."""
    num_workers: int | None = Field(default=None, ge=0)
    """Processes that prepare batches. By default up to four beside a GPU, and none on a CPU."""


class DimensionSettings(Section):
    """One thing that is judged."""

    max_epochs: PositiveInt | None = None
    """The most epochs for this dimension's adapter, where it needs fewer than `trainer.max_epochs`."""
    robust: bool = True
    """False turns `training.robust` off for it. Use that for an attribute that damage can raise, such as grain."""
    tiles: bool = False
    """On a dual encoder, also look at tiles of the image at its own size, which show noise and slight blur."""
    blemishes: bool = False
    """On a dual encoder, learn to find smears, blots and lettering, and to mark down those and upside-down images."""
    subject: bool = False
    """On a dual encoder, read a prompt by the phrases that name its subject, whatever their language."""


class QuestionSettings(DimensionSettings):
    """A dimension whose wording the data does not supply."""

    question: str | None = None
    """What the model is asked. `{prompt}` stands for the row's prompt."""
    stem: str | None = None
    """The answer up to its rating word."""
    words: list[str] = list(RATING_WORDS)
    """Five rating words from worst to best, or two such as `[No,Yes]`."""
    mismatches: Share = 0.0
    """Extra training examples that pair an image with another's prompt, as a share of the real ones."""

    @field_validator("words")
    @classmethod
    def _two_or_five(cls, words: list[str]) -> list[str]:
        if len(words) not in (2, 5) or len(set(words)) < len(words):
            raise ValueError("should be five different words from worst to best, or two such as [No,Yes]")
        return words


class BackboneSettings(Section):
    """The frozen model that all dimensions share."""

    name: ModelName = "HuggingFaceTB/SmolVLM-256M-Instruct"
    """A Hub id or a local folder."""
    revision: str | None = None
    """A Hub branch, tag or commit. The model folder pins the commit that was used."""
    image_size: int | None = Field(default=512, ge=32, le=4096)
    """The side of the square that SmolVLM sees. For Qwen and Ovis, its square is the most pixels."""
    dtype: Literal["auto", "float32", "bfloat16"] = "auto"
    """`float32` or `bfloat16`. `auto` is bfloat16 on a GPU that has it, and otherwise float32."""
    four_bit: bool = False
    """Hold the language model's layers in 4 bits. It needs the `4bit` extra."""
    system: str | None = None
    """A system prompt."""
    pool_after: PositiveInt | None = None
    """After this many of a dual encoder's layers, average each 2 x 2 patches. The later layers then cost a quarter."""


class SegmenterSettings(Section):
    """SAM2."""

    name: ModelName = SAM2
    """A Hub id, a folder, or one of Meta's `.pt` files."""
    config: str | None = None
    """The config of a `.pt` file whose name does not tell it, such as `configs/sam2.1/sam2.1_hiera_l.yaml`."""


class DetectorSettings(Section):
    """What finds objects where no boxes are given."""

    name: ModelName = DETR
    """A Hub id or a folder, for the classes that it knows."""
    open_name: ModelName = OWL_VIT
    """An OWL-ViT or OWLv2 model, for any other name."""


class LoraSettings(Section):
    """Each dimension's adapter."""

    enabled: bool = True
    """False trains and scores with the readout alone, which cannot read a prompt."""
    rank: PositiveInt = 16
    """The rank of each update."""
    alpha: PositiveInt = 32
    """Updates are scaled by `alpha / rank`."""
    dropout: float = Field(default=0.0, ge=0, le=0.9)
    """Dropout on the adapter's input."""
    shared_prefix: bool = False
    """Adapt only the text after the image, so that all dimensions share the image's keys and values."""
    layers: PositiveInt = 2
    """On a dual encoder, how many of the vision tower's last layers are adapted."""
    vision: bool = False
    """Adapt the vision tower too. That turns the cache off."""


class ReadoutSettings(Section):
    """The ridge regression on the vision tower's layers."""

    enabled: bool = True
    """False scores with the adapter alone."""
    layers: PositiveInt | None = None
    """Read only this many of the tower's first layers. By default all that lie below a dual encoder's adapter."""


class TrainingSettings(Section):
    """How an adapter learns."""

    batch_size: PositiveInt = 8
    """Images per step, over all processes."""
    learning_rate: Share = 5e-4
    """AdamW's peak rate."""
    schedule: Literal["linear", "cosine"] = "linear"
    """How the rate falls to zero after its warm-up: `linear` or `cosine`."""
    warm_up: Share = 0.05
    """The share of the steps that warm up. It is at least 12 steps, or a third of a shorter run, and at most 500."""
    weight_decay: Share = 0.01
    """AdamW's weight decay."""
    beta2: float = Field(default=0.999, gt=0, lt=1)
    """AdamW's decay rate for squared gradients."""
    whole_model: bool = False
    """Train the language model's own weights, on all dimensions together, in place of adapters and readouts."""
    patience: PositiveInt = 2
    """Stop after this many validations without a better figure."""
    labels: Literal["deviation", "soft", "hard"] = "soft"
    """`deviation` spreads a label as the raters did, `soft` over two levels, and `hard` rounds it."""
    loss: Literal["levels", "tokens"] = "levels"
    """`levels` is the KL divergence over five levels; `tokens` is cross-entropy over the vocabulary on the answer."""
    fidelity: float = Field(default=1.0, ge=0)
    """The weight of the pairwise fidelity loss on ratings. Preferences use that loss alone."""
    robust: bool = True
    """Also train on junk, damaged and attacked images, so that a policy gains nothing by them."""
    attack_weight: float = Field(default=2.0, gt=0)
    """How many ratings an attacked image counts as. Less fits the ratings better, but ascent gains more."""
    negatives: list[str] = []
    """Probes, such as `[blank,noise]`, whose images join the training split with low ratings."""
    negatives_each: PositiveInt = 12
    """How many images each of those probes adds."""
    activation_checkpointing: bool = False
    """Recompute activations in the backward pass, to save memory."""


class EvaluationSettings(Section):
    """What is scored at the end."""

    split: Literal["test", "val", "all"] = "test"
    """`val` leaves the test split unscored, for choosing settings. `eval.py` can also score `all` rows."""
    probe_images: int = Field(default=8, ge=0)
    """How many of that split's images each hacking probe alters, or 3 if cross-validated. 0 turns the probes off."""


class CacheSettings(Section):
    """The vision tower's features on disk."""

    enabled: bool = True
    """False encodes an image each time that it is needed."""
    dir: AbsolutePath | None = None
    """By default `$SA_IQA_CACHE`, or else `~/.cache/sa-iqa`. It also holds the demo's rooms."""

    def folder(self) -> Path:
        return Path(absolute(self.dir or os.environ.get("SA_IQA_CACHE") or "~/.cache/sa-iqa"))


class PublishSettings(Section):
    """Sending the trained model to the Hub."""

    repo: str | None = None
    """`user/name`. The model is published there when the run ends."""
    public: bool = False
    """Make a new repository public."""
    during: bool = False
    """Also publish each new best epoch while it trains."""
    replace: bool = False
    """Drop the repository's other dimensions."""


class ModuleSettings(Section):
    """All that a ``RewardModule`` takes."""

    seed: Seed = 0
    """Seeds the adapter, the order of the batches and the altered images. It does not change the splits."""
    backbone: BackboneSettings = Field(default_factory=BackboneSettings)
    lora: LoraSettings = Field(default_factory=LoraSettings)
    readout: ReadoutSettings = Field(default_factory=ReadoutSettings)
    training: TrainingSettings = Field(default_factory=TrainingSettings)
    evaluation: EvaluationSettings = Field(default_factory=EvaluationSettings)
    cache: CacheSettings = Field(default_factory=CacheSettings)
    _given: frozenset[str] = frozenset()

    @property
    def given(self) -> frozenset[str]:
        """In a run that goes on from a model: the keys that the user set, and not a built-in recipe."""
        return self._given

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        lora, training = self.lora, self.training
        if training.whole_model:
            require(
                not (lora.enabled or self.readout.enabled or self.backbone.four_bit),
                "training.whole_model trains no adapter or readout, and no 4-bit weights. "
                "Set lora.enabled=false readout.enabled=false backbone.four_bit=false.",
            )
            require(self.backbone.dtype == "float32", "Weights train in float32. Set backbone.dtype=float32.")
        require(
            not (lora.shared_prefix and lora.vision),
            "lora.shared_prefix leaves the image unadapted, and lora.vision adapts it. Turn one off.",
        )
        require(
            not (lora.shared_prefix and training.activation_checkpointing),
            "lora.shared_prefix keeps no activations for the image, and cannot be checkpointed. "
            "Set training.activation_checkpointing=false.",
        )
        require(
            lora.enabled or self.readout.enabled or training.whole_model,
            "lora.enabled and readout.enabled are both false, which leaves nothing to train. Turn one on.",
        )
        return self


class Settings(ModuleSettings):
    """A whole run."""

    name: str | None = None
    """The run's name. By default the recipe's."""
    task: str = DEFAULT_TASK
    """What is judged. The recipe sets it."""
    output_dir: str | None = None
    """Where the run is written. By default `runs/NAME`, numbered if that is taken."""
    overwrite: bool = False
    """Replace the run that `output_dir` holds."""
    cross_validate: bool | Literal["auto"] = "auto"
    """Cross-validate, then fit on every row with no epochs. `auto` does so for under 500 ratings or pairs."""
    logger: Literal["csv", "tensorboard", "wandb"] = "csv"
    """`tensorboard` or `wandb` logs there as well as to CSV."""
    model: str | None = None
    """A model folder, a Hub id or a built-in model: the one that training goes on from, or that is evaluated."""
    base: str | None = None
    """With `model` and in `sa-iqa fuse`: the folder of the model's backbone, if that is a local one that has moved."""
    teacher: ModelName | dict[str, JsonValue] | None = None
    """For `recipe=distill`: the reward that labels the images, as `load_reward` takes it."""
    weights: dict[Name, Annotated[float, Field(ge=0)]] = {}
    """Each dimension's weight in the reward, as in `weights.quality=2`. By default those that the run trains count."""
    predictions: str | None = None
    """Evaluation: a predictions file to measure, instead of running a model."""
    outputs: dict[Name, AbsolutePath] = {}
    """Evaluation: each editor's or generator's folder, as in `outputs.flux=DIR`, or GenScale's judge's file."""
    data: SerializeAsAny[DataSettings]
    dimensions: dict[Name, SerializeAsAny[DimensionSettings]]
    segmenter: SegmenterSettings = Field(default_factory=SegmenterSettings)
    detector: DetectorSettings = Field(default_factory=DetectorSettings)
    publish: PublishSettings = Field(default_factory=PublishSettings)
    trainer: dict[str, Any] = _TRAINER
    """Arguments of Lightning's `Trainer`. Epochs are per dimension. `precision=auto` trains in bf16 if it can."""

    @field_validator("trainer")
    @classmethod
    def _over_the_defaults(cls, arguments: dict[str, Any]) -> dict[str, Any]:
        return _TRAINER | _typed(arguments)

    @model_validator(mode="after")
    def _run_fits(self) -> Self:
        sharded, whole = self.trainer.get("strategy") == "fsdp", self.training.whole_model
        require(not (self.model and self.predictions), "Give model= or predictions=, not both.")
        require(self.publish.repo or self.publish == PublishSettings(), "Name the repository: publish.repo=user/name.")
        require(not (sharded and self.backbone.four_bit), "FSDP cannot split 4-bit weights. Set trainer.strategy=ddp.")
        require(
            not (self.publish.during and (whole or sharded)),
            "publish.during sends an adapter that one process holds whole. Set it to false to publish at the end.",
        )
        require(
            not (whole and any(dimension.max_epochs for dimension in self.dimensions.values())),
            "training.whole_model trains the dimensions together. Set each one's max_epochs=null.",
        )
        return self


def _typed(value: Any) -> Any:
    """Read a Trainer argument, for which the schema has no type."""
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, Mapping):
        return {name: _typed(item) for name, item in value.items()}
    if not isinstance(value, str) or ":" in value:  # YAML would read 00:12:00:00 as a number in base 60.
        return value
    for read in (int, float, yaml.safe_load):
        with suppress(ValueError, yaml.YAMLError):
            return read(value)
    return value
