"""From a command line or keywords to checked settings: the recipe, then the presets, then each override."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from omegaconf import DictConfig, MissingMandatoryValue, OmegaConf

from sa_iqa.errors import InputError, unknown
from sa_iqa.legacy.records import upgrade_recipe
from sa_iqa.settings import require
from sa_iqa.settings.layout import read_layout
from sa_iqa.settings.schema import DataSettings, ModuleSettings, Settings
from sa_iqa.tasks import DEFAULT_TASK, get_task

RECIPES = Path(__file__).parent.parent / "recipes"
PRESETS = ("data", "backbone")
_FOR_EPOCHS = ("trainer.max_", "trainer.min_", "training.learning_rate", "lora.")


def load_settings(arguments: Sequence[str], training: bool = False) -> Settings:
    """Resolve ``recipe=NAME key=value ...``."""
    return settings_of(parse_arguments(arguments), training)


def parse_arguments(arguments: Sequence[str]) -> dict[str, str]:
    for argument in arguments:
        require("=" in argument, f"{argument!r} is not a setting. Write key=value, as in recipe=lighting_prompt4.")
    return dict(argument.split("=", 1) for argument in arguments)


def stated_values(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return what the recipe and the overrides say, unchecked. It has a task only if the user named one."""
    values, stated = _resolved(given)
    return {key: value for key, value in values.items() if key != "task" or key in stated}


def _resolved(
    given: Mapping[str, Any], student_task: str | None = None, student_dimensions: Sequence[str] = ()
) -> tuple[Any, set[str]]:
    given, config, stated = read_layout(given) | dict(given), _empty(), set[str]()
    if student_task:
        _apply_file(config, _find("task of a student", student_task, RECIPES / "student"), set())
    if recipe := given.pop("recipe", None):
        _apply_file(config, _find("recipe", os.fspath(recipe), RECIPES), stated)
    elif "predictions" not in given:
        raise InputError(f"Name a recipe, as in recipe=lighting_prompt4. Built in: {', '.join(_names(RECIPES))}.")
    if student_dimensions and "dimensions" not in config:
        config.dimensions = {name: {} for name in student_dimensions}
    _apply(config, given, stated)
    return _plain(config), stated


def settings_of(
    given: Mapping[str, Any],
    training: bool = False,
    student_task: str | None = None,
    student_dimensions: Sequence[str] = (),
) -> Settings:
    """Resolve keys that may be dotted, and values that may be text or nest as a recipe does.

    The defaults of a student's task lie under its recipe, and so do the dimensions that it takes from its teacher.
    """
    require(
        training or given.get("model") in (None, "null") or all(key.partition(".")[0] != "backbone" for key in given),
        "A model folder fixes its own backbone and preprocessing. Remove the backbone settings.",
    )
    (values, stated), recipe = _resolved(given, student_task, student_dimensions), given.get("recipe")
    name = Path(recipe).stem + "-demo" * (given.get("data") == "demo") if recipe else "predictions"
    if "backbone.name" in stated and "model" not in stated:  # A built-in recipe's model has a backbone of its own.
        values.pop("model", None)
    task, data = get_task(values.get("task", DEFAULT_TASK)), values.get("data", {})
    reader = task.data_module(data.get("kind"))
    values["data"] = reader.Options.of({"kind": next(iter(task.data_modules))} | data, "data")
    values["dimensions"] = reader.read_dimensions(values.get("dimensions", reader.default_dimensions if recipe else ()))
    settings = Settings.of(values)
    require(
        settings.dimensions or settings.predictions or getattr(reader, "dimensions_are_optional", False),
        "Name at least one score, as in dimensions.quality.column=mos dimensions.quality.range=[1,5].",
    )
    if settings.data.kind == "distill":
        require(settings.teacher, "Name the reward to learn from, as in teacher=judge.yaml or teacher=starter.")
    else:
        require(not settings.teacher, "teacher= belongs to recipe=distill. Use that recipe, or remove the teacher.")
    settings.name = settings.name or name
    if settings.cross_validate == "auto" and _asks_for_a_split(settings, stated):
        settings.cross_validate = False
    if training and settings.model:
        settings._given = frozenset(stated)
    return settings


def _asks_for_a_split(settings: Settings, stated: set[str]) -> bool:
    """Whether the user has set the size of a test split, or what only epochs use, which need validation rows."""
    defaults, epochs = Settings(data=DataSettings(), dimensions={}), settings.trainer["max_epochs"]
    # A run's config.yaml states every setting, this one included, so there only a changed number is a wish.
    named = "cross_validate" not in stated and any(key.startswith(_FOR_EPOCHS) for key in stated - {"lora.enabled"})
    changed = epochs != defaults.trainer["max_epochs"] or any(each.max_epochs for each in settings.dimensions.values())
    return settings.data.test_fraction != defaults.data.test_fraction or (epochs != 0 and (named or changed))


def module_settings(given: Mapping[str, Any], further: bool = False) -> ModuleSettings:
    """``further`` is for a module that goes on from a model."""
    _apply(config := _empty(), given, stated := set[str]())
    settings = ModuleSettings.of({key: value for key, value in _plain(config).items() if key != "task"})
    settings._given = frozenset(stated if further else ())
    return settings


def to_recipe(settings: Settings) -> str:
    """Write settings as a recipe that repeats the run, without the right to overwrite it."""
    values = settings.model_dump(exclude={"output_dir", "overwrite"})
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=120)


def _empty() -> DictConfig:
    return OmegaConf.create({}, flags={"allow_objects": True})  # A table may be a DataFrame.


def _plain(config: DictConfig) -> Any:
    try:
        return OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
    except MissingMandatoryValue as error:
        raise InputError(f"{error.full_key} is ???, which marks a value that is still to be filled in.") from None


def _names(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob("*.yaml"))


def _find(what: str, name: str, folder: Path, start: Path = Path()) -> Path:
    if name.lower().endswith((".yaml", ".yml")):
        file = start / Path(name).expanduser()
        require(file.is_file(), f"The {what} file {file} does not exist. Check the path.")
        return file
    if name not in _names(folder):
        hint = " For a Hub id or a folder, set backbone.name." if what == "backbone preset" else ""
        raise InputError(f"{unknown(what, name, _names(folder))}{hint}")
    return folder / f"{name}.yaml"


def _apply_file(
    config: DictConfig, file: Path, stated: set[str], section: str | None = None, children: tuple[Path, ...] = ()
) -> None:
    """Apply a recipe after the one that it extends. A preset may leave out its section's heading."""
    require(file.resolve() not in children, f"{file} extends itself. Remove one of the `extends` lines.")
    try:
        values = yaml.load(file.read_text(encoding="utf-8-sig"), yaml.BaseLoader)
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise InputError(f"{file} is not valid YAML in UTF-8: {error}") from None
    require(isinstance(values, dict), f"{file} holds no settings. Write one `key: value` a line.")
    if parent := values.pop("extends", None):
        parent = _find("recipe", str(parent), RECIPES / (section or ""), file.parent)
        _apply_file(config, parent, stated, section, (*children, file.resolve()))
    if file.parent == RECIPES:
        stated = set()
    headless = section and not values.keys() & ({*Settings.model_fields} - {"name"})
    _apply(config, {str(section): values} if headless else upgrade_recipe(values), stated, file.parent)


def _apply(config: DictConfig, values: Mapping[str, Any], stated: set[str], start: Path = Path()) -> None:
    """The task comes first, since it has data presets of its own. Presets come before single values.

    Each key that is set joins ``stated``.
    """
    config.task = task = values.get("task", config.get("task", DEFAULT_TASK))
    presets = [key for key in PRESETS if isinstance(values.get(key), str | os.PathLike)]
    for section in presets:
        folder = RECIPES / section / task if (RECIPES / section / task).is_dir() else RECIPES / section
        _apply_file(config, _find(f"{section} preset", os.fspath(values[section]), folder, start), stated, section)
    for key, value in values.items():
        if key not in presets:
            _assign(config, key, value, stated)


def _assign(config: DictConfig, key: str, value: Any, stated: set[str]) -> None:
    require(
        re.fullmatch(r"[A-Za-z][\w-]*(\.[A-Za-z][\w-]*)*", key),
        f"{key}: a name starts with a letter, and holds letters, digits, _ and -.",
    )
    parent, _, name = key.rpartition(".")
    is_group = isinstance(OmegaConf.select(config, key, throw_on_resolution_failure=False), DictConfig)
    if isinstance(value, Mapping):
        if not is_group:
            OmegaConf.update(config, key, {}, merge=False)
        for inner, item in value.items():
            _assign(config, f"{key}.{inner}", item, stated)
    elif parent in ("dimensions", "data.by") and (value is None or value == "null"):
        OmegaConf.select(config, parent, default={}).pop(name, None)
    elif not (is_group and value in ("", "{}")):
        OmegaConf.update(config, key, _escaped(value), merge=False)
        stated.add(key)


def _escaped(value: Any) -> Any:
    """Keep OmegaConf from expanding ``${...}``."""
    if isinstance(value, list | tuple):
        return [_escaped(item) for item in value]
    value = os.fspath(value) if isinstance(value, os.PathLike) else value
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", value) if isinstance(value, str) else value
