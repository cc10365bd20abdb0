"""Best-of-N: ranking scored rows within their groups, and what is made of the ranking."""

import json
import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd
from PIL import Image, ImageOps

from sa_iqa.bulk.items import Item
from sa_iqa.errors import InputError
from sa_iqa.files import write_jsonl
from sa_iqa.images.drawing import save_picture, sheet
from sa_iqa.images.intake import read_image

log = logging.getLogger(__name__)

_SHEET_GROUPS, _SHEET_COLUMNS, _SIDE = 16, 8, 224
_SHEET_COMMENT = "Drawn by sa-iqa score"
_PAIR = {"group", "prompt", "chosen", "chosen_reward", "rejected", "rejected_reward"}


@dataclass(frozen=True)
class Selection:
    top_k: int | None = None
    min_reward: float | None = None
    top_share: float | None = None

    def __bool__(self) -> bool:
        return self != Selection()

    def apply(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Add ``rank``, from 1 within a group, and ``kept``. Of equal rewards the earlier row ranks first."""
        rewards = rows["reward"]
        overall = rewards.rank(method="first", ascending=False)
        rank = rewards.groupby(rows["group"]).rank(method="first", ascending=False) if "group" in rows else overall
        kept = rewards.notna()
        if self.top_k is not None:
            kept &= rank <= self.top_k
        if self.min_reward is not None:
            kept &= rewards >= self.min_reward
        if self.top_share is not None:
            kept &= overall <= math.ceil(round(self.top_share * rewards.count(), 6))
        return rows.assign(rank=rank.astype("Int64"), kept=kept)


def write_pairs(path: Path, ranked: pd.DataFrame) -> None:
    """Write each group's best and worst image, under the names that DPO trainers read."""
    pairs, groups = [], ranked.dropna(subset="reward").groupby("group", sort=False)
    for group, rows in groups:
        best, worst = (rows.loc[index] for index in (rows["reward"].idxmax(), rows["reward"].idxmin()))
        if rows.get("prompt", pd.Series()).nunique() > 1:
            raise InputError(f"The group {group!r} has several prompts, and a pair needs one. Group by the prompt.")
        if best["reward"] > worst["reward"]:
            pair = {"group": group, "prompt": best.get("prompt")}
            for role, row in (("chosen", best), ("rejected", worst)):
                pair |= {role: row["path"], f"{role}_reward": float(row["reward"])}
                pair |= {f"{role}_id": row["id"]} if "id" in row else {}
            pairs.append(pair)
    write_jsonl(path, pairs)
    left = len(groups) - len(pairs)
    rest = f" The other {left} groups have one image, or equal rewards." if left else ""
    log.info("Wrote %d pairs to %s.%s", len(pairs), path, rest)


def is_pairs(path: Path) -> bool:
    with path.open(encoding="utf-8") as file:
        return all(set(json.loads(line)) - {"chosen_id", "rejected_id"} == _PAIR for line in file)


def is_sheet(path: Path) -> bool:
    with Image.open(path, formats=("PNG", "JPEG")) as image:
        return image.info.get("comment") in (_SHEET_COMMENT, _SHEET_COMMENT.encode())


def draw_sheet(path: Path, ranked: pd.DataFrame, items: Iterable[Item]) -> None:
    """Draw the first groups, a row each and best first. ``items`` are read again, in the order of ``ranked``."""
    scored = ranked.dropna(subset="reward")
    if "group" in scored:
        groups = [rows for _, rows in islice(scored.groupby("group", sort=False), _SHEET_GROUPS)]
        lines = [list(rows.sort_values("rank").index[:_SHEET_COLUMNS]) for rows in groups]
    else:
        best = list(scored.sort_values("rank").index[: _SHEET_GROUPS * _SHEET_COLUMNS])
        lines = [best[start : start + _SHEET_COLUMNS] for start in range(0, len(best), _SHEET_COLUMNS)]
    if not (shown := {index for line in lines for index in line}):
        log.warning("No image was scored, so %s was not drawn.", path)
        return
    cells: dict[int, tuple[Image.Image | None, str]] = {}
    for index, item in enumerate(islice(items, max(shown) + 1)):
        if index in shown:
            row, picture = ranked.loc[index], ImageOps.contain(read_image(item.inputs["image"]), (_SIDE, _SIDE))
            kept = " kept" if row["kept"] and not scored["kept"].all() else ""
            about = row.get("group", "") if row["rank"] == 1 and "group" in row else Path(item.path).name
            cells[index] = (picture, f"#{row['rank']} {row['reward']:.3f}{kept}: {about}")
    columns = max(map(len, lines))
    grid = [cells.get(index, (None, "")) for line in lines for index in line + [-1] * (columns - len(line))]
    page = sheet(grid, columns, _SIDE, f"{len(shown)} of {len(scored)} images, by reward, best first.")
    save_picture(page, path, _SHEET_COMMENT)
    log.info("Drew %s.", path)
