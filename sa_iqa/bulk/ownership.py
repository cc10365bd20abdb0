"""Telling an earlier result, which may be replaced, from a file of the user's."""

import csv
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image

from sa_iqa.errors import InputError

SHEET_COMMENT = "Drawn by sa-iqa score"
_PAIR = {"group", "prompt", "chosen", "chosen_reward", "rejected", "rejected_reward"}


def check_replaceable(option: str, path: Path | None, is_result: Callable[[Path], bool]) -> None:
    if path is None or not path.exists():
        return
    with suppress(OSError, ValueError, TypeError, csv.Error, Image.DecompressionBombError):
        if path.is_file() and (not path.stat().st_size or is_result(path)):
            return
    raise InputError(f"{option} {path} exists, and is not as sa-iqa score wrote it. Choose another name, or delete it.")


def is_scores(columns: Mapping[str, type], path: Path) -> bool:
    """Any model's scores count. They are known by their header, and by numbers written out as float32 gives them."""
    with path.open(encoding="utf-8", newline="") as file:
        header = next(rows := csv.reader(file))
        scores = [name for name in header[1:-1] if name not in ("id", "group", "prompt", "rank")]
        if not scores or (header[0], header[-1]) != ("path", "error"):
            return False
        for row in (dict(zip(header, cells, strict=True)) for cells in rows):
            numbers = [row[name] for name in scores if columns.get(name, float) is float]
            if any(row[name] for name in scores) if row["error"] else not all(map(_is_float32, filter(None, numbers))):
                return False
            if not row["error"] and not all(row[name] for name in scores if name not in columns):
                return False
    return True


def _is_float32(text: str) -> bool:
    return repr(float(np.float32(text))) == text


def is_sheet(path: Path) -> bool:
    with Image.open(path, formats=("PNG", "JPEG")) as image:
        return image.info.get("comment") in (SHEET_COMMENT, SHEET_COMMENT.encode())


def is_pairs(path: Path) -> bool:
    with path.open(encoding="utf-8") as file:
        return all(set(json.loads(line)) - {"chosen_id", "rejected_id"} == _PAIR for line in file)
