"""Splits that share no picture, and in which a row keeps its place when the table changes.

Examples that must stay together form a unit: a group, the copies of a picture, and the two sides of a pair.
A hash of the unit's name decides its split, so no other row has a say, unless a split would be too small or large.
"""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from sa_iqa.data_modules.examples import SPLITS, Comparison, Example, Split
from sa_iqa.images.fingerprints import without_likeness
from sa_iqa.settings.schema import DataSettings
from sa_iqa.tables.problems import Fault, Problems

COPY = Fault("A copy of an image in another split", "Keep all versions of a picture in one split.")
PARTED_PAIR = Fault("A pair whose images are in different splits", "Compare images within a group, such as a prompt.")
FITTED = Fault("An image that the model was fitted on", "Test it on other images.")

_PLACEHOLDER = 5
"""A picture in this many groups is taken for a placeholder, such as a safety filter's."""
_FEWEST = {"test": 3, "val": 2}
"""Rows. Topping a split up makes a row's place depend on the others, so these are as low as a correlation allows."""
_FOLD_SHARE = 0.1
"""Cross-validation can score a pair whose images are in two folds, so there pairs chain no more of the rows."""
_RUN = 16
"""The most examples that a sample takes from one unit at a time."""


class Division(NamedTuple):
    splits: dict[str, Split]
    drawn: set[str]
    """The splits that the files did not give."""
    left_out: Problems


def make_splits(rows: Split, data: DataSettings, named_groups: bool, hold_out: Mapping[str, str]) -> Division:
    """Keep the splits that the files gave, take the missing ones from the training rows, and name each unit."""
    left_out = Problems()
    splits = {name: rows.only(e for e in rows.examples if (e.split or "train") == name) for name in SPLITS}
    splits = _without_copies(splits, left_out)
    drawn = [name for name in ("test", "val") if not splits[name]]
    for name, split in splits.items():
        _name_units(split, 1 + len(drawn) * (name == "train"), named_groups)
    fractions = [data.test_fraction if name == "test" else data.val_fraction for name in drawn]
    if sum(pair.first.unit != pair.second.unit for pair in splits["train"].pairs) > len(splits["train"].pairs) / 2:
        fractions = _for_pairs(fractions)
    for done, (name, fraction) in enumerate(zip(drawn, fractions, strict=True)):
        rest = splits["train"]
        taken = _draw(rest, fraction, f"{data.split_seed} {name}", _FEWEST[name], spare=len(drawn) - done)
        splits["train"], splits[name] = rest.only(set(rest.examples) - taken), rest.only(taken)
    splits = _without_copies(splits, left_out)
    record_lost_pairs(rows, splits.values(), PARTED_PAIR, left_out)
    for name, split in splits.items():
        held = hold_out.items() if name != "test" else ()
        split = split.only(e for e in split.examples if all(e.tags[tag] != value for tag, value in held))
        splits[name] = sample(_paired(split), data.limit, f"{data.split_seed} limit")
    return Division(splits, set(drawn), left_out)


def undivided(rows: Split, data: DataSettings) -> Division:
    """Keep all rows in the training split, for cross-validation, and name each unit."""
    _name_units(rows, len(SPLITS), bool(getattr(data, "group_column", None)), _FOLD_SHARE)
    train = sample(_paired(rows), data.limit, f"{data.split_seed} limit")
    return Division({"train": train, "val": Split(), "test": Split()}, {"val", "test"}, Problems())


def without_fitted(division: Division, fitted: set[Example], data: DataSettings) -> dict[str, Split]:
    """Take the examples that an earlier model was fitted on out of the validation and test splits.

    A unit with one of them leaves a drawn split for the training split, and other units make up for it if need be.
    Of a test split that the files gave, or that cannot be made up, just those examples are left out.
    """
    splits, hold_out = dict(division.splits), getattr(data, "hold_out", {})
    known = {example.unit for example in fitted}
    for name, fraction in (("test", data.test_fraction), ("val", data.val_fraction)):
        held_out, train = splits[name], splits["train"]
        if not any(e in fitted or (name in division.drawn and e.unit in known) for e in held_out.examples):
            continue
        kept = {e for e in held_out.examples if e not in fitted}
        leaving = set(held_out.examples) - kept if name == "val" else set()
        if name in division.drawn:
            fresh = {e for e in held_out.examples if e.unit not in known}
            if len(fresh) < _FEWEST[name]:
                spare = train.only(e for e in train.examples if e.unit not in known)
                fresh |= _draw(spare, fraction, f"{data.split_seed} {name}", _FEWEST[name], spare=1)
            if fresh:
                kept, leaving = fresh, set(held_out.examples) - fresh
        for example in held_out.examples:
            if example not in kept and example not in leaving:
                division.left_out.add(example.place, FITTED, example.id)
        leaving = {e for e in leaving if all(e.tags[tag] != value for tag, value in hold_out.items())}
        both = train + held_out
        splits[name], splits["train"] = _paired(both.only(kept)), _paired(both.only({*train.examples, *leaving} - kept))
    return splits


def _paired(split: Split) -> Split:
    """Leave out the examples that have neither a rating nor a pair."""
    paired = {example for pair in split.pairs for example in (pair.first, pair.second)}
    return split.only(e for e in split.examples if e.mos is not None or e in paired)


def record_lost_pairs(before: Split, after: Iterable[Split], fault: Fault, left_out: Problems) -> None:
    kept = {pair for split in after for pair in split.pairs}
    for pair in before.pairs:
        if pair not in kept:
            left_out.add(pair.place or pair.first.place, fault, f"{pair.first.id} and {pair.second.id}")


def _without_copies(splits: dict[str, Split], left_out: Problems) -> dict[str, Split]:
    """Where a picture is in several splits, the test split keeps it, and then the validation split."""
    owners = {example.picture: (name, example) for name in SPLITS for example in splits[name].examples}
    kept = []
    for name, split in splits.items():
        for example in split.examples:
            owner, other = owners[example.picture]
            if owner == name:
                kept.append(example)
            else:
                left_out.add(example.place, COPY, f"{example.id} shows the same as {other.id}, in the {owner} split")
    return {name: split.only(kept) for name, split in splits.items()}


def _name_units(split: Split, needed: int, named_groups: bool, paired_share: float = 0.5) -> None:
    """Set each example's ``unit``. Where links chain most rows into one, the weaker kinds are given up in turn.

    Pairs may chain ``paired_share`` of the rows.
    """
    examples = split.examples
    sizes = Counter(e.group for e in examples if e.group is not None)
    spread = Counter(picture for picture, _ in {(e.picture, e.group) for e in examples})
    shared = sum(spread[e.picture] > 1 for e in examples) > len(examples) / 2

    def is_filler(example: Example) -> bool:
        blank = example.fingerprint == without_likeness(example.fingerprint)
        return not shared and (blank or spread[example.picture] >= _PLACEHOLDER)

    alone = [e for e in examples if e.group is None and e.mos is not None]
    pictured = alone + [e for e in examples if not is_filler(e)]
    # Prompts are only a default for groups, so they give way where they leave nothing to split.
    by_picture = not named_groups and (shared or len(sizes) < needed)
    attempts = [(True, pictured, split.pairs), (True, pictured, [])]
    if by_picture:
        attempts += [(False, examples, split.pairs), (False, examples, [])]
    else:
        attempts += [(True, [e for e in pictured if e.group is None], [])]
    for by_group, linked_by_picture, pairs in attempts:
        units = _link(examples, by_group, linked_by_picture, pairs)
        share = paired_share if pairs else 0.5
        most = share * len(examples) + (1 - share) * by_group * max(sizes.values(), default=0)
        if len(units) >= needed and max(map(len, units), default=0) <= most:
            break
    for unit in units:
        # The shortest name is the likeliest to have been there first: copies get suffixes, and counters grow.
        groups = [e.group for e in unit if by_group and e.group is not None]
        first = min(unit, key=lambda e: (len(e.id), e.id))
        name = min(groups, key=lambda group: (len(group), group)) if groups else first.content[:16]
        for example in unit:
            example.unit = name


def _link(
    examples: Sequence[Example], by_group: bool, by_picture: Sequence[Example], pairs: Sequence[Comparison]
) -> list[set[Example]]:
    linked = DisjointSet(examples)
    keys: list[tuple[Hashable, Example]] = [(e.picture, e) for e in by_picture]
    keys += [(e.group, e) for e in examples if by_group and e.group is not None]
    first: dict[Hashable, Example] = {}
    for key, example in keys:
        linked.merge(example, first.setdefault(key, example))
    for pair in pairs:
        linked.merge(pair.first, pair.second)
    return list(linked.subsets())


def _for_pairs(fractions: Sequence[float]) -> list[float]:
    """Turn shares of the pairs into shares of the images. A random pair is in a split by the square of its share."""
    shares = [fraction * math.prod(1 - f for f in fractions[:i]) for i, fraction in enumerate([*fractions, 1])]
    roots = [math.sqrt(share) for share in shares]
    return [root / sum(roots[i:]) for i, root in enumerate(roots[:-1])]


def _draw(split: Split, fraction: float, seed: str, fewest: int, spare: int) -> set[Example]:
    """Take the units whose lot is under ``fraction``, or more or fewer if that is far off. ``spare`` units remain."""
    units, wanted = _by_unit(split.examples), fraction * len(split)
    least, most = max(min(fewest, len(split) // 3), wanted / 4), wanted + (len(split) - wanted) / 4
    taken, left = set[Example](), len(units)
    for lot, name in sorted((_lot(seed, name), name) for name in units):
        if lot >= fraction and len(taken) >= least and (not split.pairs or split.only(taken).pairs):
            break
        if left > spare and len(taken) + len(units[name]) <= most:
            taken.update(units[name])
            left -= 1
    if not taken and len(units) > 1:
        taken.update(units[min(units, key=lambda name: (len(units[name]), _lot(seed, name)))])
    return taken


def sample(split: Split, limit: int | None, seed: str) -> Split:
    """Take at most ``limit`` examples at random, in runs from one unit and in pairs, so that comparisons survive."""
    if limit is None or len(split) <= limit:
        return split
    runs = []
    for name, unit in _by_unit(split.examples).items():
        unit.sort(key=lambda e: (_lot(seed, e.group), _lot(seed, e.content, e.prompt), e.id))
        runs += [(_lot(seed, name, start), unit[start : start + _RUN]) for start in range(0, len(unit), _RUN)]
    order = [example for _, run in sorted(runs, key=lambda run: run[0]) for example in run]
    rank = {example: position for position, example in enumerate(order)}
    pairs = sorted(sorted((rank[pair.first], rank[pair.second]), reverse=True) for pair in split.pairs)
    taken = set[Example]()
    for item in pairs or [[position] for position in range(limit)]:
        if len(taken) + len(new := {order[position] for position in item} - taken) <= limit:
            taken |= new
    return split.only(taken)


def _by_unit(examples: Iterable[Example]) -> dict[str, list[Example]]:
    units = defaultdict(list)
    for example in examples:
        units[example.unit].append(example)
    return units


def _lot(*names: object) -> float:
    """A number from 0 to 1 that depends on nothing but the names."""
    return int.from_bytes(hashlib.sha256(repr(names).encode()).digest()[:6], "big") / 2**48
