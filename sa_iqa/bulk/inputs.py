"""The command's arguments as parts: image files, folders, tables, archives and data sets on the Hub."""

import hashlib
import tarfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import pyarrow

from sa_iqa.bulk.archives import archive_items
from sa_iqa.bulk.items import Columns, Item, Part
from sa_iqa.errors import InputError, reason
from sa_iqa.images.intake import SUFFIXES, files_under, find_images
from sa_iqa.sources import is_hub_id

_ARCHIVES = (".tar", ".tar.gz", ".tgz")
_SHARDS = (".parquet", *_ARCHIVES)
_TABLES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".pq", ".xlsx", ".xls", ".ods")
_SAVED = ("state.json", "dataset_dict.json")


def open_inputs(
    names: Sequence[str], columns: Columns, split: str, config: str | None, output: Path | None
) -> list[Part]:
    """``split`` and ``config`` are those of a data set on the Hub. No shard under ``output`` is an input."""
    parts: list[Part] = []
    files: list[str] = []
    for name in names:
        path = Path(name).expanduser()
        is_table = name.lower().endswith((*_TABLES, *_SHARDS)) or any((path / file).is_file() for file in _SAVED)
        if not (is_table or path.exists() or name.lower().endswith(SUFFIXES)) and is_hub_id(name):
            from sa_iqa.bulk.hub_data import hub_parts

            parts += hub_parts(name, config, split, columns)
        elif is_table:
            parts += _stored(path, columns)
        elif shards := _shards(path, output):
            parts += [part for shard in shards for part in _stored(shard, columns)]
        else:
            files += map(str, find_images([path]))
    if files and columns.named:
        raise InputError(f"Image files have no column {columns.named[0]!r}. Name a table that lists them instead.")
    identity = hashlib.sha256(repr(files).encode()).hexdigest()
    return [Part(identity, lambda: map(columns.of_file, files))] * bool(files) + parts


def _shards(folder: Path, output: Path | None) -> list[Path]:
    """A folder that holds images stands for those, whatever else is in it."""
    if not folder.is_dir() or any(file.name.lower().endswith(SUFFIXES) for file in files_under(folder)):
        return []
    shards = sorted(file for file in files_under(folder) if file.name.lower().endswith(_SHARDS))
    return [shard for shard in shards if not (output and shard.resolve().is_relative_to(output.resolve()))]


def _stored(path: Path, columns: Columns) -> list[Part]:
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    files = sorted(path.rglob("*.arrow")) if path.is_dir() else [path]
    identity = repr([(file.name, file.stat().st_size, int(file.stat().st_mtime)) for file in files])
    if path.name.lower().endswith(_ARCHIVES):
        return [Part(identity, partial(_to_the_damage, path, partial(archive_items, path, columns)))]

    from sa_iqa.tables.reading import Table, read_tables  # Importing ``datasets`` takes seconds.

    def items(table: Table) -> Iterator[Item]:
        return (columns.of_row(row, path.parent) for row in table)

    wanted, fix = [columns.image, *columns.named], "Name yours with --image-column and the like."
    tables = [table.require(wanted, fix) for table in read_tables(path, wanted)]
    return [Part(identity, partial(_to_the_damage, path, partial(items, table))) for table in tables]


def _to_the_damage(path: Path, items: Callable[[], Iterator[Item]]) -> Iterator[Item]:
    """What is left of a damaged file becomes one error row."""
    try:
        yield from items()
    except (tarfile.TarError, EOFError, pyarrow.ArrowException, OSError) as error:
        if isinstance(error, OSError) and error.errno:  # The disk's fault, which a resumed run may not meet.
            raise
        yield Item(str(path), error=f"The rest of {path} cannot be read: {reason(error)}. Restore it.")
