"""The table of answers. Each change replaces the whole file under a lock, so that it is whole at every moment."""

import codecs
import csv
import io
import logging
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from sa_iqa.files import atomic, print_csv, unguard
from sa_iqa.rate.study import (
    RATER,
    SHARES,
    SOURCE,
    WINNER,
    Answer,
    Item,
    Study,
    can_be_dimension,
    default_dimension,
    one_line,
    path_in,
)
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import DataTable, read_table
from sa_iqa.tables.rows import Row, column_key
from sa_iqa.tables.text import read_text

log = logging.getLogger(__name__)

_REPEATED = Fault("A rater who answered twice", "Keep one of the rows.")
_BAD_WINNER = Fault("An unknown winner", "Write a, b or tie.")
_OTHER_TABLE = "If this table is of another kind, choose another --output."
_LOCK_SECONDS = 10


class Entry(NamedTuple):
    """One rater's row for one item."""

    item: Item
    answers: dict[str, Answer]
    """By dimension."""
    cells: dict[str, str]
    """All of the row as the file has it, by column key, with any columns of the user's own."""
    line: str


class Conflict(Exception):
    """The cell holds another answer than the page believed."""


class AnswerTable:
    """Another process, or the user in a spreadsheet, may change the file at any time. :meth:`refresh` takes that in."""

    def __init__(self, study: Study) -> None:
        self.study, self.path = study, study.table
        self.entries: dict[tuple[str, str], Entry] = {}
        """By item id and rater, in the file's order. A change replaces it whole, so it can be read with no lock."""
        self._columns: list[str] = []
        self._stamp: tuple[int, ...] | None = None
        self._start, self._is_foreign = b"", False
        self._lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), _LOCK_SECONDS, thread_local=False)
        self._skips = self.path.with_name(f".{self.path.name}.skipped")
        self.refresh()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._locked():
            self.skipped = self._read_skipped()
            """Item ids with their raters. They have a file of their own, so that the table holds only answers."""

    def refresh(self) -> None:
        """A file that has gone, or that an editor has just emptied in order to write it, takes no answer with it."""
        if (stamp := stamp_of(self.path)) is None or stamp == self._stamp:
            return
        study, text = self.study, read_text(self.path)
        if table := _existing_table(self.path, [*study.key_columns, *map(study.column, study.dimensions)]):
            entries, columns = self._entries_of(table.require(study.key_columns, _OTHER_TABLE)), list(table.columns)
        else:
            entries, columns = {}, next(csv.reader([text.strip()]))
        with self.path.open("rb") as file:
            self._start = codecs.BOM_UTF8 * (file.read(3) == codecs.BOM_UTF8)  # Excel knows UTF-8 by it.
        self._is_foreign = bool(text.strip()) and _text(columns, entries.values()).strip() != text.strip()
        self.entries, self._columns, self._stamp = entries, columns if table else [], stamp

    def _entries_of(self, table: DataTable) -> dict[tuple[str, str], Entry]:
        study, folder, problems = self.study, str(self.path.parent), Problems()
        entries, places = {}, dict[tuple[str, str], str]()
        for row in table:
            with problems.at(row.place):
                images = tuple(path_in(row.text(column), folder) for column in study.image_columns)
                prompt = one_line(unguard(row.optional_text(study.prompt_column)))
                item = Item(images, prompt, path_in(row.text(SOURCE), folder) if study.edits else "")
                key = item.id, unguard(row.text(RATER))
                if places.setdefault(key, row.place) != row.place:
                    raise BadRow(_REPEATED, f"{key[1]} also answered at {places[key]}")
                given = (name for name in study.dimensions if row.has(study.column(name)))
                answers = {name: _answer_in(row, study.column(name), study.pairs) for name in given}
                entries[key] = Entry(item, answers, row.cells, _line(table.columns, row.cells))
        if problems:
            raise problems.error(_OTHER_TABLE)
        return entries

    def put(self, item: Item, rater: str, dimension: str, answer: Answer | None, before: Answer | None) -> None:
        """Set one cell that held ``before``, and return once that is on the disk. Doing it twice changes nothing."""
        with self._locked():
            self.refresh()
            entry = self.entries.get(key := (item.id, rater)) or Entry(item, {}, self._new_cells(item, rater), "")
            if (held := entry.answers.get(dimension)) == answer:
                return
            if held != before:
                raise Conflict(held)
            study, entries = self.study, dict(self.entries)
            text = f"{answer:g}" if isinstance(answer, float | int) else answer or ""
            cells = entry.cells | {column_key(study.column(dimension)): text}
            answers = {name: each for name, each in (entry.answers | {dimension: answer}).items() if each is not None}
            own = [*study.key_columns[:-1], *[study.prompt_column] * bool(item.prompt), RATER]
            wanted = dict.fromkeys([*own, *map(study.column, study.dimensions)])
            known = set(map(column_key, self._columns))
            columns = self._columns + [name for name in wanted if column_key(name) not in known]
            if columns != self._columns:
                entries = {name: each._replace(line=_line(columns, each.cells)) for name, each in entries.items()}
            entries[key] = Entry(entry.item, answers, cells, _line(columns, cells))
            if not any(cell for name, cell in cells.items() if name not in (*own, study.prompt_column)):
                del entries[key]
            self._keep_foreign_file()
            _write(self.path, self._start + _text(columns, entries.values()).encode())
            self.entries, self._columns, self._stamp = entries, columns, stamp_of(self.path)

    def _new_cells(self, item: Item, rater: str) -> dict[str, str]:
        study = self.study
        cells = {column: study.cell(path) for column, path in zip(study.image_columns, item.images, strict=True)}
        cells |= {SOURCE: study.cell(item.source)} if item.source else {}
        print_csv(guarded := io.StringIO(), [item.prompt, rater], [])
        return cells | dict(zip([study.prompt_column, RATER], next(csv.reader([guarded.getvalue()])), strict=True))

    def _keep_foreign_file(self) -> None:
        """Writing would drop what is not a cell under a header, such as a title, and respell the rest."""
        if self._is_foreign and self.path.exists():
            names = (self.path.with_stem(f"{self.path.stem}.yours{n if n > 1 else ''}") for n in count(1))
            _write(kept := next(name for name in names if not name.exists()), self.path.read_bytes())
            log.warning("%s was saved in another layout. That version is kept as %s.", self.path, kept.name)
        self._is_foreign = False

    def skip(self, items: Iterable[str], rater: str, skipped: bool) -> None:
        with self._locked():
            keys, earlier = {(item, rater) for item in items}, self._read_skipped()
            now = earlier | keys if skipped else earlier - keys
            _write(self._skips, "".join(f"{item} {name}\n" for item, name in sorted(now)).encode())
            self.skipped = now

    def _read_skipped(self) -> set[tuple[str, str]]:
        lines = read_text(self._skips).splitlines() if self._skips.exists() else []
        return {line.partition(" ")[::2] for line in lines}

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except Timeout:
            raise OSError(f"Another process has held {self.path} for {_LOCK_SECONDS} seconds. Stop it.") from None


def _existing_table(path: Path, wanted: list[str]) -> DataTable | None:
    """Return None for a file that is missing or empty, or that holds only a header with a column for the rater."""
    lines = read_text(path).strip().splitlines() if path.exists() else []
    return None if not lines or (len(lines) == 1 and RATER in lines[0].lower()) else read_table(path, wanted)


def dimensions_in(path: Path, pairs: bool, edits: bool) -> list[str]:
    """Name the columns of an earlier table that mostly hold answers. Reading it then names any other cell."""
    if not (table := _existing_table(path, [RATER])):
        return []
    names = []
    for column in table.columns:
        name = default_dimension(pairs, edits) if pairs and column_key(column) == WINNER else column
        filled, problems = [row for row in table if row.has(column)] if can_be_dimension(name) else [], Problems()
        for row in filled:
            with problems.at(row.place):
                _answer_in(row, column, pairs)
        if filled and len(problems) <= len(filled) / 2:
            names.append(name)
    return names


def _answer_in(row: Row, column: str, pairs: bool) -> Answer:
    if not pairs:
        return row.number(column, 1, 5)
    if (word := row.text(column).lower()) not in SHARES:
        raise BadRow(_BAD_WINNER, f"{column} is {row.text(column)[:60]!r}")
    return word


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """It changes whenever the file does. A missing or empty file has none."""
    with suppress(FileNotFoundError):
        if (found := path.stat()).st_size:
            return found.st_ino, found.st_mtime_ns, found.st_size
    return None


def _line(columns: Iterable[str], cells: Mapping[str, str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="\n").writerow(cells.get(column_key(name)) for name in columns)
    return line.getvalue()


def _text(columns: list[str], entries: Iterable[Entry]) -> str:
    return _line(columns, {column_key(name): name for name in columns}) + "".join(entry.line for entry in entries)


def _write(path: Path, content: bytes) -> None:
    """Wait for the disk itself, so that a power cut loses nothing either."""
    with atomic(path) as temporary, temporary.open("wb") as file:
        if path.exists():
            with suppress(PermissionError):  # Some disks have no modes.
                shutil.copymode(path, temporary)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
