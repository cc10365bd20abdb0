"""The output folder of a large run. Processes share nothing but this folder, so any number of them can resume it."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet

from sa_iqa.bulk.items import Item, Part
from sa_iqa.errors import InputError
from sa_iqa.files import PARTIAL, atomic, remove, write_json, write_text

RUN, SUMMARY, KEPT = "run.json", "summary.json", "kept.parquet"
_FORMAT_VERSION = 1


class Shards:
    """``identity`` holds all that decides a shard's rows, and a folder that was started with another is refused."""

    def __init__(self, folder: Path, parts: Sequence[Part], identity: dict[str, Any], rows: int) -> None:
        self.folder, self._parts, self._rows = folder, parts, rows
        run = {"format_version": _FORMAT_VERSION, **identity}
        if not (folder / RUN).exists():
            if folder.exists() and any(path.suffix != PARTIAL and path.name != RUN for path in folder.iterdir()):
                raise InputError(f"{folder} is not empty, and holds no scoring run. Choose another --output.")
            write_json(folder / RUN, run | {"rows_per_shard": rows})
        try:
            stored = json.loads((folder / RUN).read_bytes())
            self._rows = int(stored["rows_per_shard"])
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{folder / RUN} is not that of a scoring run. Choose another --output.") from None
        if changed := [key for key, value in run.items() if stored.get(key) != value]:
            raise InputError(
                f"{folder} was started with another {' and '.join(changed)}, and its scores would not match. "
                "Resume it as it was started, or choose another --output."
            )

    def pending(self, rank: int, world: int) -> Iterator[tuple[Path, Iterator[Item]]]:
        """Yield this process's missing shards with their items, which must be consumed in turn."""
        # With files to spare, each process reads its own. Otherwise all read each file, and take turns at scoring.
        whole_parts = len(self._parts) >= 4 * world or len(self._parts) % world == 0
        for index, part in enumerate(self._parts):
            if (whole_parts and index % world != rank) or self._of_part(index) is not None:
                continue
            items = part.items()
            for chunk in count():
                if (first := next(items, None)) is None:
                    write_text(self._mark(index), str(chunk))
                    break
                rest, path = islice(items, self._rows - 1), self._path(index, chunk)
                if (whole_parts or (index + chunk) % world == rank) and not path.exists():
                    yield path, chain([first], rest)
                for _ in rest:
                    pass

    def finished(self) -> list[Path] | None:
        """Return every shard in the inputs' order, once all are there."""
        paths = []
        for index in range(len(self._parts)):
            if (own := self._of_part(index)) is None:
                return None
            paths += own
        for leftover in (self.folder / "shards").glob(f".*{PARTIAL}"):
            remove(leftover)
        return paths

    def _of_part(self, index: int) -> list[Path] | None:
        if not self._mark(index).exists():
            return None
        paths = [self._path(index, chunk) for chunk in range(int(self._mark(index).read_text()))]
        return paths if all(path.exists() for path in paths) else None

    def _path(self, index: int, chunk: int) -> Path:
        return self.folder / "shards" / f"{index:06d}-{chunk:06d}.parquet"

    def _mark(self, index: int) -> Path:
        """It holds a part's number of shards, which is known once the part has been read to its end."""
        return self.folder / "parts" / f"{index:06d}"


def write_parquet(path: Path, schema: pyarrow.Schema, tables: Iterable[pyarrow.Table]) -> None:
    with atomic(path) as temporary, temporary.open("wb") as file:
        with pyarrow.parquet.ParquetWriter(file, schema) as writer:
            for table in tables:
                writer.write_table(table)
        # A shard's name says that it is done, so its bytes must survive a power cut too.
        file.flush()
        os.fsync(file.fileno())
