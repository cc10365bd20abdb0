"""Image files as cells of a table: their paths, and the prompts that lie beside them."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from sa_iqa.errors import InputError, reason

_SCHEME = "file:"
_LOST_IN_A_CELL = re.compile(r"[\x00-\x1f\\\ud800-\udfff]|\s$")
"""A reader strips a cell and takes a backslash for a slash, and a surrogate stands for a byte that is not UTF-8."""


def path_cell(path: str) -> str:
    """Spell a path so that it is read back as it is, and so that a spreadsheet takes it for text."""
    path = path.replace(os.sep, "/")
    if _LOST_IN_A_CELL.search(path):
        return _SCHEME + quote(os.fsencode(path))
    return path if (path[0].isalnum() or path[0] in "./_") and not path.startswith(_SCHEME) else f"./{path}"


def unescaped(cell: str) -> str:
    """Return the path in a cell, which may be a ``file:`` address."""
    if not cell.startswith(_SCHEME):
        return cell
    return os.fsdecode(unquote_to_bytes(re.sub("^//(?=/)", "", cell.removeprefix(_SCHEME))))


def prompt_beside(image: Path) -> str:
    """Read ``0.png.txt`` or ``0.txt`` for ``0.png``. With neither, the prompt is empty."""
    # For a large folder, making Path objects would take longer than reading the files.
    for file in filter(os.path.isfile, (f"{image}.txt", f"{str(image).removesuffix(image.suffix)}.txt")):
        try:
            with open(file, encoding="utf-8-sig") as opened:  # noqa: PTH123
                text = opened.read()
        except (UnicodeDecodeError, OSError) as error:
            raise InputError(f"{file} cannot be read as text ({reason(error)}). Save it as UTF-8.") from None
        if "\0" in text:
            raise InputError(f"{file} holds null bytes, as UTF-16 does. Save it as UTF-8.")
        return text.strip()
    return ""
