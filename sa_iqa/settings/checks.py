"""Rules that settings must meet beyond their types."""

import math
import re
from operator import attrgetter

from sa_iqa.errors import InputError, unknown
from sa_iqa.settings.schema import PROMPT_SLOT, SA_BENCH_DIMENSIONS, Data, Dimension, Publish, Settings

_KINDS = {
    "rating": ("sa_bench", "demo", "ratings", "preferences"),
    "edit": ("cases", "coco", "demo"),
    "scale": ("genscale", "coco", "demo"),
}
_CHOICES = {
    "logger": ("csv", "tensorboard", "wandb"),
    "task": tuple(_KINDS),
    "backbone.dtype": ("auto", "float32", "bfloat16"),
    "training.labels": ("deviation", "soft", "hard"),
    "training.loss": ("levels", "tokens"),
    "evaluation.split": ("test", "val", "all"),
}
_BOUNDS = {
    "seed": (0, 2**31),
    "data.limit": (1, math.inf),
    "data.val_fraction": (0.001, 0.9),
    "data.test_fraction": (0.001, 0.9),
    "data.prompt": (1, 4),
    "data.demo_rooms": (8, math.inf),
    "data.cases": (3, math.inf),
    "data.scenes": (10, math.inf),
    "backbone.image_size": (32, 4096),
    "lora.rank": (1, math.inf),
    "lora.alpha": (1, math.inf),
    "lora.dropout": (0, 0.9),
    "readout.layers": (1, math.inf),
    "readout.max_rows": (2, math.inf),
    "training.batch_size": (1, math.inf),
    "training.learning_rate": (0, 1),
    "training.warm_up": (0, 1),
    "training.patience": (1, math.inf),
    "training.fidelity": (0, math.inf),
    "training.negatives_each": (1, math.inf),
    "evaluation.probe_images": (0, math.inf),
}
# These name columns or entries beside the dimensions in result files.
_RESERVED = ("overall", "path", "error", "reward", "rank", "group", "prompt", "id", "row")


def check(settings: Settings) -> None:
    """Raise an :class:`InputError` for the first setting that cannot work."""
    for key, choices in _CHOICES.items():
        if (value := attrgetter(key)(settings)) not in choices:
            raise unknown(key, value, choices)
    for key, (low, high) in _BOUNDS.items():
        value = attrgetter(key)(settings)
        allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
        _require(value is None or low <= value <= high, f"{key} is {value}, but must be {allowed}.")
    _require(not (settings.model and settings.predictions), "Give model= or predictions=, not both.")
    _require(
        bool(settings.publish.repo) or settings.publish == Publish(), "Name the repository: publish.repo=user/name."
    )
    if settings.predictions:
        return
    if settings.data.kind not in _KINDS[settings.task]:
        raise unknown(f"data.kind for {settings.task}s", settings.data.kind, _KINDS[settings.task])
    _check_model(settings)
    if settings.task == "rating":
        _require(not settings.outputs, "outputs is for edits and scale. To score images, use `sa-iqa score`.")
        _check_data(settings.data)
    else:
        _check_judge(settings)
    _require(
        bool(settings.dimensions),
        "Name at least one score, as in dimensions.quality.column=mos dimensions.quality.range=[1,5].",
    )
    for name, dimension in settings.dimensions.items():
        _check_dimension(name, dimension, settings)


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise InputError(message)


def _check_model(settings: Settings) -> None:
    training = settings.training
    if training.whole_model:
        _require(
            not (settings.lora.enabled or settings.readout.enabled or settings.backbone.four_bit),
            "training.whole_model trains no adapter or readout, and no 4-bit weights. "
            "Set lora.enabled=false readout.enabled=false backbone.four_bit=false.",
        )
        _require(settings.backbone.dtype == "float32", "Weights train in float32. Set backbone.dtype=float32.")
        _require(settings.task == "rating", "training.whole_model is for rated dimensions. Set it to false.")
    if settings.trainer.get("strategy") == "fsdp":
        _require(not settings.backbone.four_bit, "FSDP cannot split 4-bit weights. Set trainer.strategy=ddp.")
    _require(
        not (settings.publish.during and (training.whole_model or settings.trainer.get("strategy") == "fsdp")),
        "publish.during sends an adapter that one process holds whole. Set it to false to publish at the end.",
    )
    _require(
        not (settings.lora.shared_prefix and settings.lora.vision),
        "lora.shared_prefix leaves the image unadapted, and lora.vision adapts it. Turn one off.",
    )
    _require(
        settings.lora.enabled or settings.readout.enabled or training.whole_model,
        "lora.enabled and readout.enabled are both false, which leaves nothing to train. Turn one on.",
    )
    _require(
        not (settings.lora.shared_prefix and training.activation_checkpointing),
        "lora.shared_prefix keeps no activations for the image, and cannot be checkpointed. "
        "Set training.activation_checkpointing=false.",
    )
    if settings.data.kind == "preferences":
        _require(training.batch_size >= 2, "A batch must hold a pair. Set training.batch_size to 2 or more.")
        _require(training.loss == "levels", "Preferences have no rating word to learn. Set training.loss=levels.")


def _check_data(data: Data) -> None:
    if data.kind in ("ratings", "preferences"):
        _require(bool(data.table), "Name the table to read, as in data.table=ratings.csv.")
    else:
        _require(not (data.table or data.by), "data.table and data.by are for recipe=ratings or recipe=preferences.")
    _require(not (data.kind == "demo" and data.root), "data=demo draws its own rooms. Remove data.root or data=demo.")
    _require(len(data.preferences.pair) == 2, "data.preferences.pair must name two columns, as in [left,right].")
    for split in data.split_lists:
        if split not in ("train", "val", "test"):
            raise unknown("split in data.split_lists", split, ("train", "val", "test"))
    for name, tag in data.by.items():
        try:
            groups = re.compile(tag.pattern or "()").groups
        except re.error as error:
            raise InputError(f"data.by.{name}.pattern is not a regular expression: {error}.") from None
        _require(groups > 0, f"data.by.{name}.pattern needs brackets around the part to keep, as in ^(.*)_.")
    for name in data.hold_out:
        _require(name in data.by, f"data.hold_out.{name} needs its column. Set data.by.{name}.column.")


def _check_judge(settings: Settings) -> None:
    data = settings.data
    _require(data.kind != "demo" or not data.root, "data=demo draws its own scenes. Remove data.root or data=demo.")
    _require(
        data.kind in ("demo", "genscale") or bool(data.root),
        f"Name the {'COCO' if data.kind == 'coco' else 'case'} folder in data.root=DIR, or use data=demo.",
    )
    _require(
        data.kind in ("cases", "genscale") or not (settings.outputs or data.table),
        "Outputs belong to a benchmark. Remove data=.",
    )
    _require(len(settings.dimensions) == 1, "An edit or scale recipe has one dimension.")
    _require(not settings.readout.enabled, "The readout sees one image, not several. Set readout.enabled=false.")
    _require(not (data.by or settings.training.negatives), "data.by and training.negatives are for rated images.")
    for name in settings.outputs:
        _require(bool(re.fullmatch(r"\w[\w +-]*", name)), f"outputs.{name}: use letters, digits, _ and - in the name.")


def _check_dimension(name: str, dimension: Dimension, settings: Settings) -> None:
    key, data = f"dimensions.{name}", settings.data
    _require(name.lower() not in _RESERVED, f"{key}: result files use the name {name!r}. Choose another.")
    _require(not name.endswith(("-namer", "-baseline")), f"{key}: model folders use that ending. Choose another name.")
    words = dimension.words
    _require(
        len(words) in (2, 5) and len(set(words)) == len(words),
        f"{key}.words must be five different words from worst to best, or two such as [No,Yes].",
    )
    if dimension.max_epochs is not None:
        _require(dimension.max_epochs > 0, f"{key}.max_epochs must be at least 1.")
        _require(
            not settings.training.whole_model,
            f"training.whole_model trains the dimensions together. Set {key}.max_epochs=null.",
        )
    if settings.task == "rating" and data.kind in ("sa_bench", "demo"):
        if name not in SA_BENCH_DIMENSIONS:
            raise unknown("SA-BENCH dimension", name, SA_BENCH_DIMENSIONS)
        _require(
            dimension == Dimension(max_epochs=dimension.max_epochs),
            f"SA-BENCH's files give {name} its columns and wording. Remove {key}.*.",
        )
        return
    for label, scale in (("range", dimension.range), ("deviation_range", dimension.deviation_range)):
        if scale or (label == "range" and data.kind in ("ratings", "cases")):
            _require(
                len(scale) == 2 and -math.inf < scale[0] < scale[1] < math.inf,
                f"{key}.{label} must give the scale's lowest and highest value, as in {key}.{label}=[1,5]. "
                f"If lower is better, also set {key}.higher_is_better=false.",
            )
    _require(len(dimension.vote_columns) != 1, f"{key}.vote_columns needs a column for each value on the scale.")
    _require(dimension.raters is None or dimension.raters > 0, f"{key}.raters must be at least 1.")
    _require(0 <= dimension.mismatches <= 1, f"{key}.mismatches must be from 0 to 1.")
    _require(
        settings.training.loss == "levels" or len(words) == 5,
        f"training.loss=tokens needs five rating words, and {key}.words has two.",
    )
    if PROMPT_SLOT in (dimension.question or ""):
        _require(
            settings.task != "rating" or bool(data.prompt_column),
            f"{key}.question holds {PROMPT_SLOT}. Set data.prompt_column.",
        )
        _require(
            settings.lora.enabled,
            f"{key}.question holds {PROMPT_SLOT}, which only an adapter can read. "
            f"Set lora.enabled=true, or leave the dimension out with {key}=null.",
        )
    else:
        _require(not dimension.mismatches, f"{key}.mismatches needs a question that holds {PROMPT_SLOT}.")
