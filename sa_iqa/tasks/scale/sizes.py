"""Objects' true lengths, from GenScale's table or one like it."""

from functools import cached_property
from pathlib import Path

from sa_iqa.errors import InputError, unknown
from sa_iqa.sources import locate_data
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import read_table
from sa_iqa.tasks.scale import GENSCALE
from sa_iqa.tasks.scale.names import human_part, name_key

TABLE = "*authoritative_kb*.csv"
_NAME, _LENGTH = "category_name", "typical_len_cm"
_SHORTEST, _TWICE = 1e-3, Fault("A name with two lengths", "Keep one.")


class Sizes:
    """With no file, GenScale's is downloaded when a name first needs it."""

    def __init__(self, file: Path | None) -> None:
        self._file = file

    @cached_property
    def lengths(self) -> dict[str, float]:
        """In centimetres, by :func:`name_key`."""
        file = self._file or _download()
        problems, lengths = Problems(), dict[str, float]()
        for row in read_table(file, [_NAME, _LENGTH]).require([_NAME, _LENGTH], "Rename its columns."):
            with problems.at(row.place):
                length = row.number(_LENGTH, _SHORTEST)
                if lengths.setdefault(name_key(row.text(_NAME)), length) != length:
                    raise BadRow(_TWICE, row.text(_NAME))
        if problems:
            raise problems.error("")
        return lengths

    def of(self, name: str) -> float:
        part = human_part(name)
        if part and not (self._file and name_key(name) in self.lengths):
            return part[1]
        if name_key(name) not in self.lengths:
            raise InputError(f"{unknown('object', name_key(name), self.lengths)} Or give its length yourself.")
        return self.lengths[name_key(name)]


def _download() -> Path:
    fix = "Give the lengths, or the table of sizes as a file: sizes= in Python, data.sizes= in a recipe."
    for file in locate_data(GENSCALE, [TABLE], fix).rglob(TABLE):
        return file
    raise InputError(f"{GENSCALE} holds no file named like {TABLE}. {fix}")
