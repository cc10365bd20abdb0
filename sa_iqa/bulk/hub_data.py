"""A data set on the Hub, streamed at one commit, with a part for each of its files."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import datasets
import fsspec
from huggingface_hub import HfApi

from sa_iqa.bulk.items import Columns, Item, Part
from sa_iqa.errors import InputError, reason
from sa_iqa.tables.rows import Row, column_key


def hub_parts(name: str, config: str | None, split: str, columns: Columns) -> list[Part]:
    try:
        commit = HfApi().dataset_info(name).sha
        stream = datasets.load_dataset(name, config, split=split, revision=commit, streaming=True)
        stream = stream.decode(False) if stream.features else stream
        found = stream.column_names or list(next(iter(stream)))
    except Exception as error:  # The Hub's client passes on its transport's errors, which share no base class.
        raise InputError(
            f"{name} is not a file or a folder, and could not be read from the Hub ({reason(error)}). "
            "Check the path, or the data set's name, --config and --split."
        ) from None
    for column in (columns.image, *columns.named):
        if column_key(column) not in map(column_key, found):
            raise InputError(
                f"{name} has no column {column!r}. Its columns are: {', '.join(found)}. "
                "Name yours with --image-column and the like."
            )
    count = stream.num_shards
    return [
        Part(f"{name} {commit} {config} {split} {index}", partial(_items, name, stream, index, columns))
        for index in range(count)
    ]


def _items(name: str, stream: Any, index: int, columns: Columns) -> Iterator[Item]:
    own_file = re.compile(rf"(zip://[^:]*::)?hf://datasets/{re.escape(name)}@[^:]*")
    for number, record in enumerate(stream.shard(stream.num_shards, index), 1):
        cells = {column_key(key): cell for key, cell in record.items()}
        image = cells[column_key(columns.image)]
        if isinstance(image, dict) and not image.get("bytes") and own_file.fullmatch(image.get("path") or ""):
            with fsspec.open(image["path"]) as file:
                image["bytes"] = file.read()
        yield columns.of_row(Row(f"{name}, file {index + 1}, row {number}", cells), None)
