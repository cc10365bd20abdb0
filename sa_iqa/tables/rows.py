"""One row of a table, and its cells as text, numbers and lists."""

import json
import math
import re
from dataclasses import dataclass
from typing import Any

from sa_iqa.tables.problems import BadRow, Fault

EMPTY = Fault("An empty cell", "Fill it in, or remove the row.")
NOT_A_NUMBER = Fault("Not a number", "Write a plain number, such as 3.5.")
NOT_A_LIST = Fault("Not a list", 'Write a JSON list, such as ["a.jpg", "b.jpg"].')
OUT_OF_RANGE = Fault("A value out of range", "Correct the row, or the range in the settings.")

_UNKNOWN = ("", "na", "n/a", "#n/a", "nan", "null")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


def column_key(name: str) -> str:
    """Column names match whatever their case and padding, and with a space for an underscore."""
    return "_".join(name.casefold().split())


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    cells: dict[str, Any]
    """By :func:`column_key`."""

    def __getitem__(self, column: str) -> Any:
        return self.cells.get(column_key(column))

    def has(self, column: str) -> bool:
        return self[column] not in (None, "")

    def optional_text(self, column: str) -> str:
        return "" if self[column] is None else str(self[column]).strip()

    def text(self, column: str) -> str:
        if text := self.optional_text(column):
            return text
        raise BadRow(EMPTY, f"{column} is empty")

    def optional_number(self, column: str, low: float = -math.inf, high: float = math.inf) -> float | None:
        return None if self.optional_text(column).lower() in _UNKNOWN else self.number(column, low, high)

    def number(self, column: str, low: float = -math.inf, high: float = math.inf) -> float:
        text = self.text(column)
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text) and float(text.replace(",", "")) <= high < math.inf:
            raise BadRow(NOT_A_NUMBER, f"{column} is {text!r}, where the comma could mark decimals or thousands")
        number = to_number(text, column)
        if not low <= number <= high:
            limits = f"below {low:g}" if high == math.inf else f"outside {low:g} to {high:g}"
            raise BadRow(OUT_OF_RANGE, f"{column} is {text}, {limits}")
        return number

    def is_list(self, column: str) -> bool:
        return isinstance(self[column], list) or self.optional_text(column).startswith("[")

    def items(self, column: str) -> list[Any]:
        """Read a list cell, which text files hold as JSON."""
        items = self[column]
        if not isinstance(items, list):
            try:
                items = json.loads(self.text(column))
            except ValueError:
                items = None
        if not isinstance(items, list):
            raise BadRow(NOT_A_LIST, f"{column} is {self.optional_text(column)[:60]!r}")
        return items


def to_number(value: Any, column: str) -> float:
    """Read a finite number, with a decimal point or comma."""
    text = str(value).strip()
    if _NUMBER.fullmatch(text) and math.isfinite(number := float(text.replace(",", "."))):
        return number
    raise BadRow(NOT_A_NUMBER, f"{column} is {text[:60]!r}")
