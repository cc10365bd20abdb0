"""Every setting, with its default. Recipes and ``key=value`` overrides may name only these."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SA_BENCH_DIMENSIONS = ("distortion", "harmony", "layout", "lighting")
RATING_WORDS = ("bad", "poor", "fair", "good", "excellent")
PROMPT_SLOT, NAMES_SLOT = "{prompt}", "{seen}"
SAM2, DETR, OWLV2 = "facebook/sam2.1-hiera-tiny", "facebook/detr-resnet-50", "google/owlv2-base-patch16-ensemble"
REFERENCE_SYSTEM = "You are a helpful assistant."
GENSCALE = "lingxiao2049/GenScale"


@dataclass
class Tag:
    """A value of each row, such as its generator, that the report breaks figures down by."""

    column: str | None = None
    """The column that holds it."""
    pattern: str | None = None
    """A regular expression whose first group takes the value out of the cell."""


@dataclass
class PreferenceLayout:
    """Where a table keeps its comparisons. Each list of spellings uses the first column that a file has."""

    pair: list[str] = field(default_factory=lambda: ["image_a", "image_b"])
    """The two image columns of a pair."""
    images: list[str] = field(default_factory=list)
    """Spellings of a column that lists a row's images. It replaces `pair`."""
    winner: list[str] = field(default_factory=lambda: ["winner"])
    """Spellings of a column that holds `a`, `b` or `tie`."""
    higher_wins: list[str] = field(default_factory=list)
    """Spellings of a column with one number per image, highest best, or with the first of two's share of wins."""
    lower_wins: list[str] = field(default_factory=list)
    """Spellings of a column with one rank per image, lowest best."""
    labelled: str | None = None
    """A column that, where a file has it, is false for rows that nobody judged. They are counted and left out."""


@dataclass
class Data:
    """Where the examples come from, and how they are split."""

    kind: str = "sa_bench"
    """The reader: `sa_bench`, `ratings`, `preferences`, `cases`, `genscale`, `coco` or `demo`. The recipe sets it."""
    root: str | None = None
    """The data set's folder. Relative tables and images start here."""
    limit: int | None = None
    """The most examples in each split, per dimension."""
    val_fraction: float = 0.15
    """The share of the training rows kept for validation, where the data names none."""
    split_seed: int = 0
    """Seeds the splits that are drawn."""
    test_fraction: float = 0.2
    """The share of all rows kept for testing, where the data names none."""
    skip_bad_rows: bool = False
    """Leave bad rows out and list them in `skipped.csv`, instead of stopping."""
    synthetic: bool = False
    """Call the data synthetic wherever its figures appear. `data=demo` always is."""
    hub_id: str = "gaoyuan-ai/SA-BENCH"
    """SA-BENCH and GenScale: the data set to download when `root` is not given."""
    prompt: int = 4
    """SA-BENCH: which of the four wordings to read."""
    demo_rooms: int = 160
    """Demo: rooms per dimension. A quarter of them are the test split."""
    cases: int = 140
    """Edits: how many cases `data=coco` and `data=demo` build."""
    crops: bool = True
    """Edits: False shows the judge the whole images alone."""
    fields: dict[str, str] = field(default_factory=dict)
    """Edits: a case folder's own name for any of our fields, as in `data.fields.box_xywh=bbox`."""
    scenes: int = 1500
    """Scale: the training scenes of `data=coco` and `data=demo`. A tenth as many validate, and as many test."""
    sizes: str | None = None
    """Scale: a table with `category_name` and `typical_len_cm`. By default GenScale's, or rough ones for COCO."""
    table: str | None = None
    """A CSV, TSV, JSON, JSONL or Parquet file, a folder of Parquet files, or a saved `datasets` folder."""
    val_table: str | None = None
    """A table of validation rows."""
    test_table: str | None = None
    """A table of test rows."""
    columns: list[str] = field(default_factory=list)
    """Column names for a text table that has no header."""
    images: str | None = None
    """The folder that image paths start from. By default `root`, or else the table's folder."""
    test_images: str | None = None
    """The same for `test_table`, if it differs."""
    image_column: str = "image"
    """The column with an image's path or bytes."""
    image_suffix: str = ""
    """Added to each image cell, such as `.jpg`."""
    id_column: str | None = None
    """The column that names a row. By default the image cell does."""
    prompt_column: str | None = None
    """The column that fills `{prompt}` in a question."""
    group_column: str | None = None
    """Rows that share this value stay in one split. By default the prompt, if there is one."""
    split_column: str | None = None
    """The column that says `train`, `val` or `test`."""
    split_lists: dict[str, str] = field(default_factory=dict)
    """Files with one id a line, under `train`, `val` or `test`. Other ids train, unless `train` is given."""
    rater_column: str | None = None
    """The column that names the rater, in a table with one row per rater."""
    by: dict[str, Tag] = field(default_factory=dict)
    """Named values that the report breaks figures down by."""
    hold_out: dict[str, str] = field(default_factory=dict)
    """For a name in `by`, a value to keep out of training and validation."""
    preferences: PreferenceLayout = field(default_factory=PreferenceLayout)


@dataclass
class Dimension:
    """One thing that is rated. SA-BENCH's files supply their own columns and wording."""

    column: str | None = None
    """The score's column. By default the dimension's name."""
    range: list[float] = field(default_factory=list)
    """The scale's lowest and highest value, such as `[0,100]`. Ratings must state it."""
    higher_is_better: bool = True
    """False for a score such as DMOS. The model's scores are always higher for better."""
    deviation_column: str | None = None
    """The column with the raters' standard deviation."""
    deviation_range: list[float] = field(default_factory=list)
    """The scale that the deviation is on, if it is not `range`."""
    vote_columns: list[str] = field(default_factory=list)
    """Columns that count the votes for evenly spaced values across `range`. They replace `column`."""
    raters: int | None = None
    """How many people rated each image, for the noise ceiling, where the table does not show it."""
    question: str | None = None
    """What the model is asked. `{prompt}` stands for the row's prompt, and `{seen}` for the namer's words."""
    stem: str | None = None
    """The answer up to its rating word."""
    words: list[str] = field(default_factory=lambda: list(RATING_WORDS))
    """Five rating words from worst to best, or two such as `[No,Yes]`."""
    mismatches: float = 0.0
    """Extra training examples that pair an image with another's prompt, as a share of the real ones."""
    max_epochs: int | None = None
    """The most epochs for this dimension's adapter, where it needs fewer than `trainer.max_epochs`."""


@dataclass
class BackboneSettings:
    """The frozen vision-language model."""

    name: str = "HuggingFaceTB/SmolVLM-256M-Instruct"
    """A Hub id or a local folder."""
    revision: str | None = None
    """A Hub branch, tag or commit. The model folder pins the commit that was used."""
    image_size: int = 512
    """The side of the square that SmolVLM sees. For Qwen and Ovis, its square is the most pixels."""
    dtype: str = "auto"
    """`float32` or `bfloat16`. `auto` is float32 on a CPU and bfloat16 on a GPU."""
    four_bit: bool = False
    """Hold the language model's layers in 4 bits. It needs the `4bit` extra."""
    system: str | None = None
    """A system prompt."""


@dataclass
class SegmenterSettings:
    """SAM2."""

    name: str = SAM2
    """A Hub id, a folder, or one of Meta's `.pt` files."""
    config: str | None = None
    """The config of a `.pt` file whose name does not tell it, such as `configs/sam2.1/sam2.1_hiera_l.yaml`."""


@dataclass
class DetectorSettings:
    """What finds GenScale's objects where no boxes are given."""

    name: str = DETR
    """A Hub id or a folder, for the classes that it knows."""
    open_name: str = OWLV2
    """An OWLv2 model, for any other name."""


@dataclass
class LoraSettings:
    """Each dimension's adapter, on every linear layer of the language model."""

    enabled: bool = True
    """False trains and scores with the readout alone, which cannot read a prompt."""
    rank: int = 16
    """The rank of each update."""
    alpha: int = 32
    """Updates are scaled by `alpha / rank`."""
    dropout: float = 0.0
    """Dropout on the adapter's input."""
    shared_prefix: bool = False
    """Adapt only the text after the image, so that all dimensions share the image's keys and values."""
    layers: int = 2
    """On a dual encoder, how many of the vision tower's last layers are adapted."""
    vision: bool = False
    """Adapt the vision tower too. That turns the cache off."""


@dataclass
class ReadoutSettings:
    """The ridge regression on the vision tower's layers."""

    enabled: bool = True
    """False scores with the adapter alone."""
    layers: int | None = None
    """Read only this many of the tower's first layers."""
    max_rows: int = 6000
    """Fit on a seeded sample of at most this many rows, since the cost is cubic in them."""


@dataclass
class Training:
    """How an adapter learns."""

    batch_size: int = 8
    """Images per step, over all processes."""
    learning_rate: float = 5e-4
    """AdamW's peak rate. It warms up, then falls linearly to zero."""
    warm_up: float = 0.05
    """The share of the steps that warm up. It is at least 12 steps, or a third of a shorter run, and at most 500."""
    whole_model: bool = False
    """Train the language model's own weights, on all dimensions together, in place of adapters and readouts."""
    patience: int = 2
    """Stop after this many validations without a better figure."""
    labels: str = "soft"
    """`deviation` spreads a label as the raters did, `soft` over two levels, and `hard` rounds it."""
    loss: str = "levels"
    """`levels` is the KL divergence over five levels; `tokens` is cross-entropy over the vocabulary on the answer."""
    fidelity: float = 1.0
    """The weight of the pairwise fidelity loss on ratings. Preferences use that loss alone."""
    negatives: list[str] = field(default_factory=list)
    """Probes, such as `[blank,noise]`, whose images join the training split with low ratings."""
    negatives_each: int = 12
    """How many images each of those probes adds."""
    activation_checkpointing: bool = False
    """Recompute activations in the backward pass, to save memory."""


@dataclass
class Evaluation:
    """What is scored at the end."""

    split: str = "test"
    """`val` leaves the test split unscored, for choosing settings. `eval.py` can also score `all` rows."""
    probe_images: int = 8
    """How many of that split's images each hacking probe alters. 0 turns the probes off."""


@dataclass
class Cache:
    """The vision tower's features on disk."""

    enabled: bool = True
    """False encodes an image each time that it is needed."""
    dir: str | None = None
    """By default `$SA_IQA_CACHE`, or else `~/.cache/sa-iqa`. It also holds the demo's rooms."""

    def folder(self) -> Path:
        return Path(self.dir or os.environ.get("SA_IQA_CACHE") or "~/.cache/sa-iqa").expanduser().absolute()


@dataclass
class Publish:
    """Sending the trained model to the Hub."""

    repo: str | None = None
    """`user/name`. The model is published there when the run ends."""
    public: bool = False
    """Make a new repository public."""
    during: bool = False
    """Also publish each new best adapter, without its readout, while it trains."""
    replace: bool = False
    """Drop the repository's other dimensions."""


def _trainer() -> dict[str, Any]:
    return {"max_epochs": 3, "accelerator": "auto", "devices": 1, "gradient_clip_val": 1.0, "log_every_n_steps": 5}


@dataclass
class Settings:
    """A whole run."""

    name: str | None = None
    """The run's name. By default the recipe's."""
    task: str = "rating"
    """What is judged: `rating`, `edit` or `scale`. The recipe sets it."""
    output_dir: str | None = None
    """Where the run is written. By default `runs/NAME`, numbered if that is taken."""
    overwrite: bool = False
    """Replace the run that `output_dir` holds."""
    seed: int = 0
    """Seeds the splits, the demo's rooms and training."""
    logger: str = "csv"
    """`tensorboard` or `wandb` logs there as well as to CSV."""
    model: str | None = None
    """Evaluation: the model folder or Hub id. Without it, the untrained backbone is scored."""
    predictions: str | None = None
    """Evaluation: a predictions file to measure, instead of running a model."""
    outputs: dict[str, str] = field(default_factory=dict)
    """Evaluation: each editor's or generator's folder, as in `outputs.flux=DIR`, or GenScale's judge's file."""
    data: Data = field(default_factory=Data)
    dimensions: dict[str, Dimension] = field(default_factory=dict)
    backbone: BackboneSettings = field(default_factory=BackboneSettings)
    segmenter: SegmenterSettings = field(default_factory=SegmenterSettings)
    detector: DetectorSettings = field(default_factory=DetectorSettings)
    lora: LoraSettings = field(default_factory=LoraSettings)
    readout: ReadoutSettings = field(default_factory=ReadoutSettings)
    training: Training = field(default_factory=Training)
    evaluation: Evaluation = field(default_factory=Evaluation)
    cache: Cache = field(default_factory=Cache)
    publish: Publish = field(default_factory=Publish)
    trainer: dict[str, Any] = field(default_factory=_trainer)
    """Arguments of Lightning's `Trainer`. Epochs are per dimension. `precision=auto` trains in bf16 if it can."""
