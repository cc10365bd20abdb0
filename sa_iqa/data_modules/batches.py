"""Training batches that put images of one prompt side by side, where the pairwise loss can compare them."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator

from sa_iqa.data_modules.examples import Comparison, Example, Split


class Batches:
    """An epoch's batches depend on the seed and the epoch alone, so a resumed run sees what an unbroken one would."""

    def __init__(self, split: Split, size: int, seed: int) -> None:
        self._split, self._size, self._seed, self._epoch = split, size, seed, 0
        self._packed = _pack_pairs(split, size, random.Random(seed))

    def set_epoch(self, epoch: int) -> None:
        self._epoch = epoch

    def __len__(self) -> int:
        return len(self._packed) or math.ceil(len(self._split) / self._size)

    def __iter__(self) -> Iterator[Split]:
        rng = random.Random(f"{self._seed} {self._epoch}")
        if self._packed:
            yield from rng.sample(self._packed, len(self._packed))
            return
        groups = defaultdict(list)
        for example in rng.sample(self._split.examples, len(self._split)):
            groups[example.group or example.id].append(example)
        # Half a batch from each group, so that every step also compares across prompts.
        run = max(2, self._size // 2)
        runs = [group[start : start + run] for group in groups.values() for start in range(0, len(group), run)]
        order = [example for examples in rng.sample(runs, len(runs)) for example in examples]
        for start in range(0, len(order), self._size):
            yield Split(order[start : start + self._size])


def _pack_pairs(split: Split, size: int, rng: random.Random) -> list[Split]:
    """Place every pair in one batch. Pairs among a batch's images come along free, so rankings cost few passes."""
    waiting: dict[frozenset[Example], list[Comparison]] = defaultdict(list)
    groups = defaultdict(list)
    for pair in rng.sample(split.pairs, len(split.pairs)):
        waiting[frozenset(pair[:2])].append(pair)
        groups[pair.first.group].append(pair)
    batches: list[Split] = []
    for pair in (pair for group in groups.values() for pair in group):
        if frozenset(pair[:2]) not in waiting:
            continue
        if not batches or len({*batches[-1].examples, pair.first, pair.second}) > size:
            batches.append(Split())
        batch = batches[-1]
        for example in (pair.first, pair.second):
            if example not in batch.examples:
                for other in batch.examples:
                    batch.pairs += waiting.pop(frozenset((example, other)), [])
                batch.examples.append(example)
    return batches
