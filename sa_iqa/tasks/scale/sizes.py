"""Objects' true lengths, from GenScale's table or one like it."""

from functools import cached_property
from pathlib import Path

from sa_iqa.errors import InputError, first_few, unknown
from sa_iqa.sources import locate_data
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.rows import Row, column_key
from sa_iqa.tables.text import read_delimited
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
        for number, record in read_delimited(file, [_NAME, _LENGTH]).items():
            row = Row(f"{file}, row {number}", {column_key(name): cell for name, cell in record.items()})
            if not {_NAME, _LENGTH} <= row.cells.keys():
                raise InputError(f"{file} needs the columns {_NAME} and {_LENGTH}, but has {first_few(list(record))}.")
            with problems.at(row.place):
                length = row.number(_LENGTH, _SHORTEST)
                if lengths.setdefault(name_key(row.text(_NAME)), length) != length:
                    raise BadRow(_TWICE, row.text(_NAME))
        if problems:
            raise problems.error("")
        if not lengths:
            raise InputError(f"{file} has no rows. Check that it is the right file.")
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
