"""One scoring run, into a CSV file or a folder of shards."""

import hashlib
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow
import pyarrow.parquet
from accelerate import PartialState

from sa_iqa.bulk.items import Columns, Item, Part
from sa_iqa.bulk.scoring import ItemScorer
from sa_iqa.bulk.selection import Selection, draw_sheet, write_pairs
from sa_iqa.bulk.shards import KEPT, SUMMARY, Shards, write_parquet
from sa_iqa.console import Counter
from sa_iqa.errors import InputError
from sa_iqa.files import digest, print_csv, remove, write_csv, write_json
from sa_iqa.models.folder import load_scorer, select
from sa_iqa.models.manifest import MANIFEST, Manifest
from sa_iqa.rewards.loading import choose_device

log = logging.getLogger(__name__)

Tables = Callable[[], Iterable[pyarrow.Table]]


@dataclass(frozen=True)
class Summary:
    rows: int
    errors: int
    first_error: str | None
    kept: int | None


@dataclass(frozen=True)
class Job:
    model: Path
    dimensions: Sequence[str] | None
    parts: Sequence[Part]
    columns: Columns
    prompt: str | None
    selection: Selection
    sheet: Path | None
    pairs: Path | None
    device: str | None
    batch_size: int

    def __post_init__(self) -> None:
        for name, spec in select(Manifest.read(self.model), self.dimensions).items():
            if spec.question.reads_prompt and self.prompt is None and not self.columns.prompt:
                raise InputError(
                    f"The question of {name} holds a prompt. Give --prompt or --prompt-column, "
                    "or pick others with --dimension."
                )

    def into_csv(self, output: Path | None) -> Summary:
        """With a selection, the file holds the rows that it keeps, and the error rows."""
        if PartialState().num_processes > 1:
            raise InputError("Several processes write shards. Name a folder, as in --output scores.")
        scorer = self._scorer(self.device)
        with Counter("Scoring") as counter:
            table = scorer.table(counter.count(scorer.rows(self._items())))
        rows, ranked = table.to_pandas(), self._rank(lambda: [table])
        if ranked is None:
            rows = rows.drop(columns=["reward"] + ["prompt"] * bool(self.prompt))
        else:
            rows.insert(len(rows.columns) - 1, "rank", ranked["rank"])
            rows = rows[ranked["kept"] | rows["error"].notna()]
        cells = ([None if pd.isna(cell) else cell for cell in row] for row in rows.itertuples(index=False))
        if output:
            write_csv(output, list(rows), cells)
        else:
            print_csv(sys.stdout, list(rows), cells)
        return self._finish(lambda: [table], ranked)

    def into_shards(self, folder: Path, rows_per_shard: int) -> Summary | None:
        """Return None where other processes are still at work. The last to end writes the summary."""
        state, scorer = PartialState(), None
        shards = Shards(folder, self.parts, self._identity(), rows_per_shard)
        several = state.num_processes > 1
        with Counter(f"Process {state.process_index}" if several else "Scoring", bar=not several) as counter:
            for path, items in shards.pending(state.process_index, state.num_processes):
                scorer = scorer or self._scorer(self.device or (str(state.device) if several else None))
                table = scorer.table(counter.count(scorer.rows(items)))
                write_parquet(path, table.schema, [table])
        state.destroy_process_group()
        if (paths := shards.finished()) is None:
            return None
        if not paths:
            raise InputError("The inputs have no rows. Check that they are the right ones.")

        def tables() -> Iterator[pyarrow.Table]:
            return (pyarrow.parquet.ParquetFile(path).read() for path in paths)

        remove(folder / KEPT)
        if (ranked := self._rank(tables)) is not None:
            schema = pyarrow.parquet.read_schema(paths[0]).append(pyarrow.field("rank", pyarrow.int64()))
            write_parquet(folder / KEPT, schema, _kept(tables(), ranked))
        summary = self._finish(tables, ranked)
        write_json(folder / SUMMARY, asdict(summary) | {"selection": asdict(self.selection)})
        return summary

    def _scorer(self, device: str | None) -> ItemScorer:
        scorer = load_scorer(self.model, self.dimensions, choose_device(device))
        return ItemScorer(scorer, self.columns, self.prompt, self.batch_size)

    def _items(self) -> Iterator[Item]:
        return chain.from_iterable(part.items() for part in self.parts)

    def _identity(self) -> dict[str, Any]:
        manifest = Manifest.read(self.model)
        return {
            "model": _hash([digest(self.model / file) for file in (MANIFEST, *manifest.files)]),
            "dimension": list(select(manifest, self.dimensions)),
            "input": _hash([part.identity for part in self.parts]),
            "column": asdict(self.columns),
            "prompt": self.prompt,
        }

    def _rank(self, tables: Tables) -> pd.DataFrame | None:
        """Only the columns that are needed are held in memory."""
        if not (self.selection or self.columns.group_by or self.sheet):
            return None
        needed = ["reward", "group", *(["path", "id", "prompt"] if self.pairs else [])]
        narrow = (table.select([name for name in needed if name in table.column_names]) for table in tables())
        return self.selection.apply(pyarrow.concat_tables(narrow).to_pandas())

    def _finish(self, tables: Tables, ranked: pd.DataFrame | None) -> Summary:
        if ranked is not None and self.pairs:
            write_pairs(self.pairs, ranked)
        if ranked is not None and self.sheet:
            draw_sheet(self.sheet, ranked, self._items())
        rows, errors, first = 0, 0, None
        for table in tables():
            own = table["error"].drop_null()
            rows, errors, first = rows + len(table), errors + len(own), first or (own[0].as_py() if len(own) else None)
        return Summary(
            rows, errors, first, int(ranked["kept"].sum()) if ranked is not None and self.selection else None
        )


def _kept(tables: Iterable[pyarrow.Table], ranked: pd.DataFrame) -> Iterator[pyarrow.Table]:
    start = 0
    for table in tables:
        own, start = ranked[start : start + len(table)], start + len(table)
        yield table.append_column("rank", pyarrow.array(own["rank"])).filter(own["kept"].to_numpy())


def _hash(values: list[str]) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()
