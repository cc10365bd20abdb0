"""From a command line to checked settings: the recipe, then the presets, then each override."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

import yaml
from omegaconf import DictConfig, OmegaConf

from sa_iqa.errors import InputError, unknown
from sa_iqa.settings.checks import check
from sa_iqa.settings.schema import Settings
from sa_iqa.settings.values import assign

RECIPES = Path(__file__).parent.parent / "recipes"
PRESETS = ("data", "backbone")


def load_settings(arguments: Sequence[str]) -> Settings:
    """Resolve ``recipe=NAME key=value ...``."""
    given = {}
    for argument in arguments:
        key, equals, value = argument.partition("=")
        if not equals:
            raise InputError(f"{argument!r} is not a setting. Write key=value, as in recipe=lighting_prompt4.")
        given[key] = value
    if "model" in given and any(key.partition(".")[0] == "backbone" for key in given):
        raise InputError("A model folder fixes its own backbone and preprocessing. Remove the backbone settings.")

    config = OmegaConf.structured(Settings)
    name = "predictions"
    if recipe := given.pop("recipe", None):
        file = _find("recipe", recipe, RECIPES)
        _apply(config, file)
        name = f"{file.stem}-demo" if given.get("data") == "demo" else file.stem
    elif "predictions" not in given:
        raise InputError(f"Name a recipe, as in recipe=lighting_prompt4. Built in: {', '.join(_names(RECIPES))}.")
    for section in PRESETS:
        if section in given:
            _apply_preset(config, section, given.pop(section))
    for key, value in given.items():
        assign(config, key.split("."), value)

    settings = cast(Settings, OmegaConf.to_object(config))
    if settings.task == "scale" and (settings.predictions or "").lower().endswith(".json"):
        settings.outputs["official"], settings.predictions = str(settings.predictions), None
    settings.name = settings.name or name
    check(settings)
    _anchor_paths(settings)
    return settings


def to_recipe(settings: Settings) -> str:
    """Write settings as a recipe that repeats the run, without the right to overwrite it."""
    values = asdict(settings)
    del values["output_dir"], values["overwrite"]
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=120)


def _anchor_paths(settings: Settings) -> None:
    """Make paths absolute, so that a stored recipe works from any folder."""
    data = settings.data
    root = Path(data.root or ".").expanduser().absolute()

    def anchor(path: str) -> str:
        return str(root / Path(path).expanduser())

    data.root = data.root and str(root)
    data.sizes = data.sizes and str(Path(data.sizes).expanduser().absolute())
    if settings.task != "rating":  # Outputs and their labels are the user's, and lie outside the benchmark's folder.
        root = Path().absolute()
    for name in ("table", "val_table", "test_table", "images", "test_images"):
        if path := getattr(data, name):
            setattr(data, name, anchor(path))
    data.split_lists = {split: anchor(path) for split, path in data.split_lists.items()}
    settings.outputs = {name: str(Path(path).expanduser().absolute()) for name, path in settings.outputs.items()}
    for model in (settings.backbone, settings.segmenter):
        if (local := Path(model.name).expanduser()).exists():
            model.name = str(local.absolute())


def _names(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob("*.yaml"))


def _find(what: str, name: str, folder: Path, start: Path = Path()) -> Path:
    if name.lower().endswith((".yaml", ".yml")):
        file = start / Path(name).expanduser()
        if not file.is_file():
            raise InputError(f"The {what} file {file} does not exist. Check the path.")
        return file
    if name not in _names(folder):
        hint = " For a Hub id or a folder, set backbone.name." if what == "backbone preset" else ""
        raise InputError(f"{unknown(what, name, _names(folder))}{hint}")
    return folder / f"{name}.yaml"


def _apply_preset(config: DictConfig, section: str, name: str, start: Path = Path()) -> None:
    """Each task has data presets of its own."""
    folder = RECIPES / section / config.task if section == "data" and config.task != "rating" else RECIPES / section
    _apply(config, _find(f"{section} preset", name, folder, start), section)


def _apply(config: DictConfig, file: Path, section: str | None = None, children: tuple[Path, ...] = ()) -> None:
    """Apply a recipe after the one that it extends. A preset may leave out its section's heading."""
    if file.resolve() in children:
        raise InputError(f"{file} extends itself. Remove one of the `extends` lines.")
    values = _read(file)
    if parent := values.pop("extends", None):
        folder = RECIPES / (section or "")
        _apply(config, _find("recipe", str(parent), folder, file.parent), section, (*children, file.resolve()))
    if section and section not in values:
        values = {section: values}
    try:
        for key, value in values.items():
            if key in PRESETS and isinstance(value, str) and section is None:
                _apply_preset(config, key, value, file.parent)
            else:
                assign(config, key.split("."), value)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _read(file: Path) -> dict[str, Any]:
    try:
        values = yaml.load(file.read_text(encoding="utf-8-sig"), yaml.BaseLoader)
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise InputError(f"{file} is not valid YAML in UTF-8: {error}") from None
    if not isinstance(values, dict):
        raise InputError(f"{file} holds no settings. Write one `key: value` a line.")
    return values
