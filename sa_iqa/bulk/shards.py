"""The output folder of a large run, which any number of processes can resume or bring up to date."""

import json
import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet
from accelerate import PartialState

from sa_iqa.bulk.items import Item, Part
from sa_iqa.errors import InputError
from sa_iqa.files import PARTIAL, atomic, remove, write_text

log = logging.getLogger(__name__)

RUN, SUMMARY, KEPT = "run.json", "summary.json", "kept.parquet"
_FORMAT_VERSION = 2
_SHARD = f"{'[0-9]' * 6}-{'[0-9]' * 6}.parquet"


class Shard:
    """One Parquet file as an earlier run left it. Its footer holds the digest of each row's inputs."""

    def __init__(self, path: Path, version: str = "") -> None:
        self.path, self._version, self._footer = path, version, dict[bytes, bytes]()
        self.table = pyarrow.table({})
        with suppress(pyarrow.ArrowException, OSError), pyarrow.parquet.ParquetFile(path) as file:
            self.table, self._footer = file.read(), file.metadata.metadata
        self.digests = self._footer.get(b"sha256", b"").decode().split()

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        return list(self.table.to_pylist())

    @property
    def is_current(self) -> bool:
        return self._footer.get(b"version") == self._version.encode() and not self.table["error"].drop_null()

    def write(self, table: pyarrow.Table, digests: list[str]) -> None:
        if not (digests == self.digests and table.equals(self.table) and self.is_current):
            write_parquet(self.path, table.schema, [table], {"sha256": " ".join(digests), "version": self._version})


class Shards:
    """A folder that was started with other ``settings``, or for ``inputs`` that are now left out, is refused."""

    def __init__(
        self, folder: Path, parts: Sequence[Part], settings: dict[str, Any], inputs: Sequence[str], rows: int
    ) -> None:
        self.folder, self._parts, self._rows, self._state = folder, parts, rows, PartialState()
        self._moved: sqlite3.Connection | None = None
        if (folder / RUN).exists():
            self._check(settings, inputs)
        elif folder.exists() and any(path.suffix != PARTIAL and path.name != RUN for path in folder.iterdir()):
            raise InputError(f"{folder} is not empty, and holds no scoring run. Choose another --output.")
        if self._state.is_main_process:
            run = {"format_version": _FORMAT_VERSION, **settings, "inputs": inputs, "rows_per_shard": self._rows}
            write_text(folder / RUN, json.dumps(run, indent=2))
            for path in (folder / SUMMARY, *folder.glob("parts/process-*")):
                remove(path)
        # This is their only meeting, since one that waited for the others at the end could time out.
        self._state.wait_for_everyone()

    def _check(self, settings: dict[str, Any], inputs: Sequence[str]) -> None:
        try:
            stored = json.loads((self.folder / RUN).read_bytes())
            self._rows, version = int(stored["rows_per_shard"]), int(stored["format_version"])
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{self.folder / RUN} is not that of a scoring run. Choose another --output.") from None
        if version > _FORMAT_VERSION:
            raise InputError(f"{self.folder} was written by a later sa-iqa. Upgrade, or choose another --output.")
        changed = [key for key, value in settings.items() if stored.get(key, value) != value]
        if version == 1:  # It names no inputs, so they are known by their first rows.
            earlier = {row["path"] for row in Shard(self._path(0, 0)).rows}
            now = (item.path for part in self._parts for item in islice(part.items(), self._rows))
            dropped = bool(earlier) and earlier.isdisjoint(now)
        else:
            gone = set(stored["inputs"]) - set(inputs)
            dropped = any(Path(name).exists() or not Path(name).is_absolute() for name in gone)
            # Inputs that were moved keep their names. With none of those left, this is other work.
            dropped |= {Path(name).name for name in inputs}.isdisjoint(Path(name).name for name in stored["inputs"])
        if changed := changed + ["input"] * dropped:
            raise InputError(
                f"{self.folder} was started with another {' and '.join(changed)}, and its scores would be lost. "
                "Resume it as it was started, or choose another --output."
            )
        if version == 1:
            log.info("%s does not record what its images held, so they are scored once more.", self.folder)

    def pending(self) -> Iterator[tuple[Shard, Iterator[Item]]]:
        """Yield this process's shards with their items, which must be consumed in turn."""
        rank, world = self._state.process_index, self._state.num_processes
        # With files to spare, each process reads its own. Otherwise all read each file, and take turns at scoring.
        whole_parts = len(self._parts) >= 4 * world or len(self._parts) % world == 0
        for index, part in enumerate(self._parts):
            if (whole_parts and index % world != rank) or self._is_current(index, part.version):
                continue
            items = part.items()
            for chunk in count():
                if (first := next(items, None)) is None:
                    write_text(self._mark(index), f"{chunk} {part.version}")
                    break
                rest = islice(items, self._rows - 1)
                if whole_parts or (index + chunk) % world == rank:
                    yield Shard(self._path(index, chunk), part.version), chain([first], rest)
                for _ in rest:
                    pass
        write_text(self.folder / "parts" / f"process-{rank}", "")

    def recall(self, shard: Shard, position: int, digest: str) -> dict[str, Any] | None:
        """Return the row that these very inputs were scored to, if there is one."""
        if position < len(shard.digests):
            if shard.digests[position] == digest:
                return None if shard.rows[position]["error"] else shard.rows[position]
            self._moved = self._moved or self._index()
        found = self._moved and self._moved.execute("SELECT row FROM rows WHERE digest = ?", [digest]).fetchone()
        return json.loads(found[0]) if found else None

    def _index(self) -> sqlite3.Connection:
        """A new or deleted image moves all later rows. They are looked up on disk, so that memory stays flat."""
        index = sqlite3.connect("")
        index.execute("CREATE TABLE rows (digest TEXT PRIMARY KEY, row TEXT)")
        for shard in map(Shard, self.folder.glob(f"shards/{_SHARD}")):
            rows = zip(shard.digests, shard.rows, strict=False)
            scored = ((digest, json.dumps(row)) for digest, row in rows if not row["error"])
            index.executemany("INSERT OR IGNORE INTO rows VALUES (?, ?)", scored)
        return index

    def finished(self) -> list[Path] | None:
        """Return every shard in the inputs' order, once all processes are through, and delete any other."""
        if self._moved:
            self._moved.close()
        if len(list(self.folder.glob("parts/process-*"))) < self._state.num_processes:
            return None
        paths = [path for index in range(len(self._parts)) for path in self._marked(index)[0]]
        if paths:
            for stale in {*self.folder.glob(f"shards/{_SHARD}"), *self.folder.glob(f"shards/.*{PARTIAL}")} - {*paths}:
                remove(stale)
        return paths

    def _is_current(self, index: int, version: str) -> bool:
        if not (version and self._mark(index).exists()):
            return False
        paths, marked = self._marked(index)
        return marked == version and all(Shard(path, version).is_current for path in paths)

    def _marked(self, index: int) -> tuple[list[Path], str]:
        shards, _, version = self._mark(index).read_text(encoding="utf-8").partition(" ")
        return [self._path(index, chunk) for chunk in range(int(shards))], version

    def _path(self, index: int, chunk: int) -> Path:
        return self.folder / "shards" / f"{index:06d}-{chunk:06d}.parquet"

    def _mark(self, index: int) -> Path:
        """It holds a part's number of shards and its version, once the part has been read to its end."""
        return self.folder / "parts" / f"{index:06d}"


def write_parquet(
    path: Path, schema: pyarrow.Schema, tables: Iterable[pyarrow.Table], footer: Mapping[str, str] | None = None
) -> None:
    with atomic(path) as temporary, temporary.open("wb") as file:
        with pyarrow.parquet.ParquetWriter(file, schema) as writer:
            for table in tables:
                writer.write_table(table)
            writer.add_key_value_metadata(dict(footer or {}))
        # A shard's name says that it is done, so its bytes must survive a power cut too.
        file.flush()
        os.fsync(file.fileno())
