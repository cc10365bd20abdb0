"""What to ask a detector for in each entry: a product's plain name, unless the user's table has another."""

import re
from collections.abc import Sequence
from pathlib import Path

from sa_iqa.errors import first_few
from sa_iqa.files import unguard
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import read_table
from sa_iqa.tasks.scale.genscale.entries import Entry
from sa_iqa.tasks.scale.products import ProductName, product_name
from sa_iqa.tasks.scale.sizes import human_part, name_key, short_names

COLUMNS = ["object", "detect"]
_NO_OBJECT = Fault("A name for no object", "Write the object as `sa-iqa genscale names` lists it.")
_TWO_NAMES = Fault("An object with two names", "Keep one, or give each its task_id.")


class DetectorNames:
    """A row of the table holds for its ``task_id`` and that entry's corrections, or with none for every entry."""

    def __init__(self, entries: Sequence[Entry], file: Path | None, left_out: Sequence[str] = ()) -> None:
        self._prompts = {entry.id: entry.prompt for entry in entries}
        self._given, problems = dict[tuple[str, str], str](), Problems()
        objects = {(task, _key(name)) for entry in entries for name in entry.names for task in ("", entry.id)}
        for row in read_table(file, COLUMNS).require(COLUMNS, "Rename its columns.") if file else ():
            with problems.at(row.place):
                key = row.optional_text("task_id").upper(), _key(row.text("object"))
                name = name_key(unguard(row.optional_text("detect")))
                if key not in objects and key[0] not in left_out:
                    raise BadRow(_NO_OBJECT, f"{key[0]} {row.text('object')}".strip())
                if name and self._given.setdefault(key, name) != name:
                    raise BadRow(_TWO_NAMES, first_few([self._given[key], name]))
        if problems:
            raise problems.error("")

    def of(self, entry: Entry, name: str) -> ProductName:
        for task in (entry.id, entry.source_id or "", ""):
            if given := self._given.get((task, _key(name))):
                return ProductName(given, "table")
        if human_part(name) or not any(map(human_part, entry.names)):
            return ProductName(short_names(name)[0], "object")
        # A correction's own prompt may name nothing.
        return product_name(name, self._prompts.get(entry.source_id or "", entry.prompt))


def _key(name: str) -> str:
    """Spreadsheets and people retype dashes and quotation marks."""
    return " ".join(re.findall(r"\w+", name_key(name)))
