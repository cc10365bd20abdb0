"""What a training run does for a student alone: its settings before training, and its figures afterwards."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from transformers import PretrainedConfig

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.distill.tables import FUSED, DistilledTables
from sa_iqa.distill.teacher import Teacher
from sa_iqa.errors import InputError
from sa_iqa.evaluation.asking import seconds_per_image, time_for_an_image
from sa_iqa.evaluation.summary import Figures
from sa_iqa.files import write_csv
from sa_iqa.models.backbones import BACKBONES
from sa_iqa.models.backbones.checkpoints import reading
from sa_iqa.models.backbones.dual_encoder import Siglip
from sa_iqa.models.model import Model
from sa_iqa.settings import require
from sa_iqa.settings.load import settings_of, stated_values
from sa_iqa.settings.schema import Settings
from sa_iqa.sources import locate
from sa_iqa.tasks import DEFAULT_TASK, get_task

LABELS = "labels.csv"


def settings_and_teacher(given: Mapping[str, Any]) -> tuple[Settings, Teacher | None]:
    """Resolve a training run's settings. A teacher is opened first, since its task and dimensions are the student's."""
    values = stated_values(given)
    data = values.get("data")
    if values.get("teacher") in (None, "null", "") or not isinstance(data, dict) or data.get("kind") != "distill":
        return settings_of(given, training=True), None
    require(data.get("table") is not None, "Name the unrated images, as in data.table=unrated.csv or data.table=DIR.")
    teacher = Teacher(values["teacher"], with_prompts=data.get("prompt_column", "auto") not in (None, "null"))
    task = values.get("task", teacher.task)
    require(teacher.task in (task, DEFAULT_TASK), f"The teacher judges the {teacher.task} task. Remove task={task}.")
    settings = settings_of(given, True, task, _dimensions(teacher) if task == DEFAULT_TASK else ())
    if task == DEFAULT_TASK:
        _start_from_words(settings, teacher)
        weights = {FUSED: 1.0} if FUSED in settings.dimensions else teacher.weights
        kept = {name: weights[name] for name in settings.dimensions if weights.get(name)}
        settings.weights = settings.weights or (kept if len(teacher.dimensions) > 1 or FUSED in kept else {})
    return settings, teacher


def _dimensions(teacher: Teacher) -> list[str]:
    """A reward that weights cannot rebuild from its dimensions is learned as one more."""
    names = list(filter(_can_name_a_dimension, teacher.dimensions))
    is_rebuilt = len(names) == len(teacher.dimensions) and (len(names) == 1 or teacher.weights)
    return names if is_rebuilt else list(dict.fromkeys([*names, FUSED]))


def _start_from_words(settings: Settings, teacher: Teacher) -> None:
    """A few hundred labels cannot find one direction among an embedding's hundreds, and the phrases give it."""
    if not teacher.phrases or settings.model or not settings.lora.enabled:
        return
    with reading(folder := locate(settings.backbone.name, settings.backbone.revision)):
        backbone = BACKBONES.get(PretrainedConfig.get_config_dict(folder)[0].get("model_type", ""), object)
    for name, dimension in settings.dimensions.items() if issubclass(backbone, Siglip) else ():
        settings.dimensions[name] = dimension.of(
            teacher.phrases.get(name, {}) | dimension.model_dump(exclude_unset=True)
        )


def _can_name_a_dimension(name: str) -> bool:
    try:
        return bool(RewardDataModule.read_dimensions([name]))
    except InputError:
        return False


def add_teacher_figures(summary: dict[str, Figures], data: DistilledTables, seconds: float | None) -> None:
    """Say that the labels are a model's, and add the teacher's time for an image and the student's ``seconds``."""
    name = data.teacher.name
    remark = (
        f"Agreement with people. Its examples are model-labelled, by the teacher {name}, "
        "so each figure is its agreement with that teacher."
    )
    for figures in summary.values():
        figures["teacher"] = {"name": name, "seconds_per_image": seconds_per_image(list(data.labels.values()))}
        figures["seconds_per_image"] = seconds
        figures["not_checked"] = [remark, *figures.get("not_checked", [])]


def student_seconds(data: DistilledTables, model: Model, settings: Settings) -> float | None:
    """Time it as its teacher was timed: from the files, with no cached features."""
    task = get_task(settings.task)
    tools = {"segmenter": settings.segmenter.name, "segmenter_config": settings.segmenter.config}
    tools |= {"detector": settings.detector.name, "open_detector": settings.detector.open_name}
    tools |= {"depth_model": settings.data.depth_model} if hasattr(settings.data, "depth_model") else {}
    student = task.reward_class(model, **(tools if len(data.slots) > 1 else {}))
    return time_for_an_image(student, (data.samples[name] for name in data.labels))


def write_labels(folder: Path, data: DistilledTables) -> None:
    rows = (
        (each.id, name, split, each.mos, data.samples[data.sample_name(each)]["image"], each.prompt, data.teacher.name)
        for name, splits in data.splits.items()
        for split, examples in splits.items()
        for each in examples.examples
    )
    write_csv(folder / LABELS, ["id", "dimension", "split", "teacher_score", "image", "prompt", "teacher"], rows)
