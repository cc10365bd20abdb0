"""Print the table in settings.md, from the schema: python docs/settings.py"""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import is_dataclass
from itertools import pairwise
from typing import Any, get_args, get_type_hints

import yaml

from sa_iqa.settings.schema import Settings


def rows(section: Any, prefix: str = "") -> Iterator[str]:
    body = ast.parse(inspect.getsource(section)).body[0].body  # type: ignore[attr-defined]
    notes = {
        field.target.id: ast.literal_eval(note.value)
        for field, note in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name) and isinstance(note, ast.Expr)
    }
    for name, kind in get_type_hints(section).items():
        if is_dataclass(kind):
            yield from rows(kind, f"{prefix}{name}.")
        elif entries := [entry for entry in get_args(kind) if is_dataclass(entry)]:
            yield from rows(entries[0], f"{prefix}{name}.NAME.")
        else:
            default = yaml.safe_dump([getattr(section(), name)], default_flow_style=True, width=999).strip()[1:-1]
            yield f"| `{prefix}{name}` | `{default}` | {notes[name]} |"


if __name__ == "__main__":
    print("\n".join(rows(Settings)))
