"""Settings. This file has what every group of them shares; ``schema`` has the groups, and ``load`` reads recipes."""

import os
from collections.abc import Mapping
from typing import Annotated, Any, get_args, get_origin

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from typing_extensions import Self

from sa_iqa.errors import InputError, unknown

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
_NULL = ("null", "~", "")


class Section(BaseModel):
    """A group of settings. A value that a user typed stays text until its field gives it a type."""

    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, arbitrary_types_allowed=True, defer_build=True
    )

    @classmethod
    def of(cls, values: Any, place: str = "") -> Self:
        """Validate ``values``, which stand under the key ``place``. A fault is an :class:`InputError`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise _explained(error.errors()[0], place) from None

    @model_validator(mode="before")
    @classmethod
    def _read_text(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return {} if values in ("", "{}") else values
        for key in values.keys() - cls.model_fields.keys():
            raise _UnknownKey(str(key), list(cls.model_fields))
        return {key: _shaped(value, cls.model_fields[key].annotation) for key, value in values.items()}


def require(condition: object, message: str) -> None:
    if not condition:
        raise InputError(message)


class _UnknownKey(ValueError):
    """Raised with the key and the known ones, before pydantic has said where their section stands."""


def _shaped(value: Any, kind: Any) -> Any:
    """Read the spellings that a command line needs: ``a,b`` for a list, ``{}`` for a group, and ``null``."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if not isinstance(value, str):
        return value
    if get_origin(kind) is dict:
        return {} if value in ("", "{}") else value
    if get_origin(kind) is not list:
        return None if value in _NULL and type(None) in get_args(kind) else value
    try:
        return [] if value in _NULL else yaml.load(value if value.startswith("[") else f"[{value}]", yaml.BaseLoader)
    except yaml.YAMLError:
        return value


def _explained(fault: Any, place: str) -> InputError:
    key = ".".join([place, *(part for part in fault["loc"] if isinstance(part, str) and part != "[key]")]).strip(".")
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, _UnknownKey):
        name, known = cause.args
        return unknown("setting", f"{key}.{name}".strip("."), [f"{key}.{each}".strip(".") for each in known])
    if isinstance(cause, InputError):
        return cause
    if fault["type"] in ("model_type", "dict_type"):
        return InputError(f"{key} is a group of settings, not a value. Set one of them, as in {key}.NAME=VALUE.")
    if fault["loc"][-1:] == ("[key]",):
        return InputError(f"{key}: {fault['msg'].replace('Input', 'the name').replace('String', 'the name')}.")
    return InputError(f"{key} is {fault['input']!r}, but {cause or fault['msg'].partition(' ')[2]}.")
