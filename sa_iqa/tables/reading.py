"""Any supported table as a stream of rows that know where they came from."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import datasets
import pyarrow
import pyarrow.parquet

from sa_iqa.errors import InputError, first_few, reason
from sa_iqa.tables.rows import Row, column_key
from sa_iqa.tables.text import read_delimited, read_json

_BATCH = 256
_SPLIT_NAMES = {
    "train": ("train", "training"),
    "val": ("val", "valid", "validation", "dev"),
    "test": ("test", "testing"),
}


def split_named(name: str) -> str | None:
    return next((split for split, names in _SPLIT_NAMES.items() if name.lower() in names), None)


@dataclass(frozen=True)
class Table:
    path: Path
    columns: Sequence[str]
    batches: Callable[[], Iterable[Any]]
    """Arrow batches, so that a table of image bytes is never in memory whole."""
    numbers: Sequence[int] | None = None
    split: str | None = None
    """The split that its place in a folder gives it."""

    def __iter__(self) -> Iterator[Row]:
        keys = [column_key(name) for name in self.columns]
        records = (record for batch in self.batches() for record in batch.to_pylist())
        for number, record in zip(self.numbers or count(1), records, strict=False):
            yield Row(f"{self.path}, row {number}", dict(zip(keys, record.values(), strict=True)))

    def has(self, column: str) -> bool:
        return column_key(column) in map(column_key, self.columns)

    def require(self, columns: Iterable[str], fix: str) -> "Table":
        if missing := [repr(column) for column in dict.fromkeys(columns) if not self.has(column)]:
            raise InputError(
                f"{self.path} has no column {' or '.join(missing)}. "
                f"Its columns are: {first_few(list(self.columns), most=30)}. {fix}"
            )
        return self


def read_table(path: Path, wanted: Sequence[str], columns: Sequence[str] = ()) -> Table:
    """Read one file. ``wanted`` names columns by which to find a header, and ``columns`` stands in for one."""
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError(f"{path} does not exist. Check data.root and the table's name.")
    if suffix in (".xlsx", ".xls", ".ods"):
        raise InputError(f'{path} is a workbook. Save its sheet as "CSV UTF-8".')
    if suffix in (".parquet", ".pq"):
        return _parquet(path)
    is_json = suffix in (".json", ".jsonl", ".ndjson")
    records = read_json(path) if is_json else read_delimited(path, wanted, columns)
    if not records:
        raise InputError(f"{path} has no rows. Check that it is the right file.")
    names = {column_key(name): name for record in records.values() for name in record}
    keyed = [{column_key(name): cell for name, cell in record.items()} for record in records.values()]
    dataset = datasets.Dataset.from_dict({name: [row.get(key, "") for row in keyed] for key, name in names.items()})
    return _from_dataset(path, dataset, numbers=list(records))


def read_tables(path: Path, wanted: Sequence[str], columns: Sequence[str] = ()) -> list[Table]:
    """Read a file, a folder that ``datasets`` saved, or a folder of Parquet files named like ``train-00.parquet``."""
    if not path.is_dir():
        return [read_table(path, wanted, columns)]
    if (path / "state.json").is_file():
        return [_from_dataset(path, datasets.load_from_disk(str(path)))]
    if (path / "dataset_dict.json").is_file():
        parts = datasets.load_from_disk(str(path))
        tables = [_from_dataset(path / name, part, split=_split_of(name)) for name, part in parts.items()]
    else:
        tables = [_parquet(file, _split_of(file.stem)) for file in sorted(path.rglob("[!.]*.parquet"))]
    if not tables:
        raise InputError(f"{path} is a folder with no Parquet files or saved data set. Name the table's file.")
    if any(table.split for table in tables) and (other := [table.path.name for table in tables if not table.split]):
        raise InputError(f"{path}: {first_few(other)} is not named train, validation or test. Rename or move it.")
    return tables


def _split_of(name: str) -> str | None:
    return split_named(re.split(r"[-_.]", name)[0])


def _from_dataset(path: Path, dataset: Any, numbers: Sequence[int] | None = None, split: str | None = None) -> Table:
    return Table(path, dataset.column_names, lambda: dataset.with_format("arrow").iter(_BATCH), numbers, split)


def _parquet(path: Path, split: str | None = None) -> Table:
    try:
        names = pyarrow.parquet.read_schema(path).names
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"{path} is not a readable Parquet file ({reason(error)}). Save it again.") from None
    return Table(path, names, lambda: pyarrow.parquet.ParquetFile(path).iter_batches(_BATCH), split=split)
