"""Delimited and JSON files as people save them, read as records of text so that an id such as 007 survives."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from sa_iqa.errors import InputError, first_few, reason
from sa_iqa.tables.rows import column_key

Records = dict[int, dict[str, str]]
"""Each row's cells by column name, under the row's number in its file."""

_SEPARATORS = ",;\t| "
_TITLE_ROWS = 30
_SPACE = re.compile(r"\s*")


def read_text(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(
            f'{path} is not UTF-8 text, at line {line}. Save it as UTF-8 ("CSV UTF-8" in Excel).'
        ) from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if "\0" in text:
        raise InputError(f'{path} is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in Excel).')
    return text


def read_delimited(path: Path, wanted: Sequence[str], columns: Sequence[str] = ()) -> Records:
    """Read a table whose header is the row that names most of ``wanted``, or which has only ``columns``."""
    text = read_text(path)
    separator, start = _find_header(text, {column_key(name) for name in wanted}, len(columns))
    rows = []
    try:
        for cells in _cells(text, separator, strict=True):
            rows.append(cells)
    except csv.Error as error:
        raise InputError(f"{path}, row {len(rows) + 1}: {reason(error)}. Check that row's quotation marks.") from None
    if not any(map(any, rows)):
        return {}
    header = list(columns) or rows[start]
    while not header[-1]:
        header.pop()
    keys = [column_key(name) for name in header]
    if repeated := [name for name in wanted if keys.count(column_key(name)) > 1]:
        raise InputError(f"{path} has more than one column named {repeated[0]!r}. Rename the others.")
    body = {number: cells for number, cells in enumerate(rows, 1) if any(cells) and (columns or number > start + 1)}
    if long := [str(number) for number, cells in body.items() if any(cells[len(header) :])]:
        raise InputError(
            f"{path}: {len(long)} rows have more cells than its {len(header)} columns (rows {first_few(long)}). "
            f"Put quotation marks around any cell that holds {separator!r}."
        )
    return {number: dict(zip(header, cells + [""] * len(header), strict=False)) for number, cells in body.items()}


def _cells(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict):
        yield [cell.strip() for cell in cells]


def _find_header(text: str, wanted: set[str], width: int) -> tuple[str, int]:
    candidates = []
    for order, separator in enumerate(_SEPARATORS):
        for index, cells in enumerate(islice(_cells(text[:100_000], separator), _TITLE_ROWS)):
            if any(cells):
                fit = -abs(sum(map(bool, cells)) - width) if width else len(wanted & set(map(column_key, cells)))
                candidates.append(((fit, separator != " " and len(cells) > 1, -index, -order), separator, index))
    return max(candidates)[1:] if candidates else (",", 0)


def read_json(path: Path) -> Records:
    """Read a JSON list of objects, or one object after another."""
    text = read_text(path)
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    values: dict[int, Any] = {}
    start, end, line = 0, 0, 1
    while (position := _skip_space(text, end)) < len(text):
        line += text.count("\n", start, position)
        start = position
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Correct it.") from None
        if line in values:
            raise InputError(f"{path}, line {line} holds more than one record. Put each on its own line.")
        values[line] = value
    if len(values) == 1 and isinstance(values[line], list):
        values = dict(enumerate(values[line], 1))
    for number, value in values.items():
        if not isinstance(value, dict):
            raise InputError(f'{path}, row {number} is not an object. Write each row as {{"column": value, ...}}.')
    return {number: {name: _as_text(cell) for name, cell in value.items()} for number, value in values.items()}


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _as_text(cell: Any) -> str:
    return "" if cell is None else cell if isinstance(cell, str) else json.dumps(cell)
