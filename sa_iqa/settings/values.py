"""Putting one value, as a user typed it, into the schema. Text stays text until the schema gives it a type."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any, get_args, get_origin, get_type_hints

import yaml
from omegaconf import MISSING, DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from sa_iqa.errors import InputError, unknown
from sa_iqa.settings.schema import Settings

NULL = ("null", "~", "")
_NAME = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_EXPECTED = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def assign(config: DictConfig, path: Sequence[str], value: Any) -> None:
    """Set the setting at ``path`` from text, a list of texts, or a mapping of either."""
    kind = _type_at(path)
    key = ".".join(path)
    if is_dataclass(kind) or get_origin(kind) is dict:
        _assign_section(config, path, value)
        return
    if value == MISSING:
        raise InputError(f"{key} is {MISSING}, which marks a value that is still to be filled in. Give it one.")
    if len(path) > 1:
        _create(config, path[:-1])
    try:
        OmegaConf.update(config, key, _escape(_parse(value, kind)), merge=False)
    except (OmegaConfBaseException, yaml.YAMLError):
        item = (get_args(kind) or [kind])[0]
        expected = _EXPECTED.get(item, "a YAML value")
        if get_origin(kind) is list:
            expected = f"a list in which each item is {expected}"
        raise InputError(f"{key} is {value!r}, but must be {expected}.") from None


def _assign_section(config: DictConfig, path: Sequence[str], value: Any) -> None:
    named_entry = len(path) > 1 and get_origin(_type_at(path[:-1])) is dict
    if named_entry and value == "null":
        OmegaConf.select(config, ".".join(path[:-1])).pop(path[-1], None)
    elif isinstance(value, dict) or value in ("", "{}"):
        _create(config, path)
        for name, item in value.items() if isinstance(value, dict) else ():
            assign(config, [*path, name], item)
    else:
        key = ".".join(path)
        raise InputError(f"{key} is a group of settings, not a value. Set one of them, as in {key}.NAME=VALUE.")


def _create(config: DictConfig, path: Sequence[str]) -> None:
    """Add a named entry, such as a new dimension, with its defaults."""
    kind = _type_at(path)
    if path and OmegaConf.select(config, ".".join(path)) is None:
        OmegaConf.update(config, ".".join(path), kind(), merge=False)


def _type_at(path: Sequence[str]) -> Any:
    kind: Any = Settings
    for depth, name in enumerate(path):
        parent = "".join(f"{part}." for part in path[:depth])
        if is_dataclass(kind):
            hints = get_type_hints(kind)
            if name not in hints:
                raise unknown("setting", parent + name, [parent + known for known in hints])
            kind = hints[name]
        elif get_origin(kind) is dict:
            if not _NAME.fullmatch(name):
                raise InputError(f"{parent}{name}: a name starts with a letter, and holds letters, digits, _ and -.")
            kind = get_args(kind)[1]
        else:
            raise InputError(f"Unknown setting {'.'.join(path)!r}: {parent[:-1]} is a single value.")
    return kind


def _parse(value: Any, kind: Any) -> Any:
    if kind is Any:
        return _untyped(value)
    if not isinstance(value, str):
        return value
    if get_origin(kind) is list:
        if value in NULL:
            return []
        return yaml.load(value if value.startswith("[") else f"[{value}]", yaml.BaseLoader)
    return None if value in NULL and type(None) in get_args(kind) else value


def _untyped(value: Any) -> Any:
    """Read a Trainer argument, for which the schema has no type."""
    if isinstance(value, list):
        return [_untyped(item) for item in value]
    if isinstance(value, dict):
        return {name: _untyped(item) for name, item in value.items()}
    for number in (int, float):
        with suppress(ValueError):
            return number(value)
    # YAML would read a duration such as 00:12:00:00 as a number in base 60.
    return value if ":" in value else yaml.safe_load(value)


def _escape(value: Any) -> Any:
    """Keep OmegaConf from expanding ``${...}``."""
    if isinstance(value, list):
        return [_escape(item) for item in value]
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", value) if isinstance(value, str) else value
