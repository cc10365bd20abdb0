"""Seeded splits that never part a group, a pair, or two rows about one image."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable

from scipy.cluster.hierarchy import DisjointSet

from sa_iqa.data_modules.examples import SPLITS, Example, Split
from sa_iqa.settings.schema import Data


def make_splits(rows: Split, data: Data, seed: int) -> dict[str, Split]:
    """Keep the splits that the files gave, and take the missing ones from the training rows."""
    splits = {name: rows.only(e for e in rows.examples if (e.split or "train") == name) for name in SPLITS}
    for name, fraction in (("test", data.test_fraction), ("val", data.val_fraction)):
        if not splits[name]:
            splits["train"], splits[name] = _divide(splits["train"], fraction, f"{seed} {name}")
    for name in ("train", "val"):
        splits[name] = splits[name].only(
            e for e in splits[name].examples if all(e.tags[tag] != value for tag, value in data.hold_out.items())
        )
    return {name: sample(split, data.limit, f"{seed} limit") for name, split in splits.items()}


def sample(split: Split, limit: int | None, seed: str) -> Split:
    """Take at most ``limit`` examples, group by group, so that comparisons within a group survive."""
    if limit is None or len(split) <= limit:
        return split
    return split.only([example for unit in _units(split, seed) for example in unit][:limit])


def _divide(split: Split, fraction: float, seed: str) -> tuple[Split, Split]:
    taken: list[Example] = []
    wanted = max(1, round(fraction * len(split)))
    units = _units(split, seed)
    # The largest unit always trains, however the others fall.
    largest = max(units, key=len, default=None)
    for unit in units:
        if len(taken) < wanted and unit is not largest:
            taken += unit
    return split.only(set(split.examples) - set(taken)), split.only(taken)


def _units(split: Split, seed: str) -> list[list[Example]]:
    """Gather the examples that must stay together, in a seeded order that ignores the order of the rows."""
    linked = DisjointSet(split.examples)
    first: dict[Hashable, Example] = {}
    for example in split.examples:
        for key in (example.image, example.group):
            if key is not None:
                linked.merge(example, first.setdefault(key, example))
    for pair in split.pairs:
        linked.merge(pair.first, pair.second)
    units = defaultdict(list)
    for example in sorted(split.examples, key=lambda example: example.id):
        units[linked[example]].append(example)
    return sorted(
        units.values(), key=lambda unit: hashlib.sha256(f"{seed} {unit[0].group or unit[0].id}".encode()).digest()
    )
