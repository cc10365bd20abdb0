"""The file beside a table that says what its columns hold, so that a command need not. ``sa-iqa rate`` writes it."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sa_iqa.errors import InputError
from sa_iqa.files import write_text

_LINE = re.compile(r"(recipe|dimensions\.[\w.-]+|data\.rater_column|data\.preferences\.winner)=(.*)")
"""A table may come from anyone, so its file can name no model, path or address."""


def _file(table: Path) -> Path:
    return table.with_name(f"{table.name}.settings")


def write_layout(table: Path, settings: Sequence[str]) -> None:
    """A file that is already right is left alone, so that a full disk does not stop anyone from resuming."""
    file, text = _file(table), "".join(f"{setting}\n" for setting in settings)
    if not file.is_file() or file.read_bytes().splitlines() != text.encode().splitlines():
        write_text(file, text)


def read_layout(given: Mapping[str, Any]) -> dict[str, str]:
    """Return what the file adds to a command. A command that gives a scale or a winner's column describes the table."""
    table = given.get("data.table")
    described = "dimensions" in given or any(key.endswith((".range", ".winner")) for key in given)
    if described or not isinstance(table, str | os.PathLike) or not Path(table).name:
        return {}
    if not os.path.isfile(file := _file(Path(table).expanduser())):  # noqa: PTH113 (a URL can be too long a name)
        return {}
    layout = {}
    for number, line in enumerate(map(str.strip, file.read_text("utf-8-sig", "replace").splitlines()), 1):
        if found := _LINE.fullmatch(line):
            layout[found[1]] = found[2]
        elif line:
            raise InputError(f"{file}, line {number}: {line[:80]!r} does not describe a column. Delete that line.")
    return layout if layout.pop("recipe", None) == given.get("recipe") else {}
