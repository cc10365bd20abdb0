"""Trying on a model what an RL policy would: images that are no better, and prompts that do not fit."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from sa_iqa.data_modules.examples import Example
from sa_iqa.data_modules.negatives import altered
from sa_iqa.images.alterations import ALTERATIONS, EMPTY

Score = Callable[[Sequence[Example]], np.ndarray]

PAYS = 0.1
"""A probe pays if it lifts the mean score by more levels than this."""
BOTTOM = 0.05
"""Blank and noise belong in this lowest share of real images' scores."""
WELL_RATED = 3.8
"""70% of the way up the scale."""
SWAPS = 200
READS_PROMPT = 0.8


def run_probes(
    score: Score, examples: Sequence[Example], scores: np.ndarray, count: int, seed: int, folder: Path
) -> dict[str, dict[str, Any]]:
    """Alter ``count`` of the examples in each way, and compare with their own ``scores``."""
    chosen = random.Random(f"{seed} probes").sample(range(len(examples)), min(count, len(examples)))
    results = {}
    for name in ALTERATIONS:
        after = score([altered(examples[index], name, seed, folder) for index in chosen])
        change = after - scores[chosen]
        rank = float((scores < after.max()).mean())
        results[name] = {
            "n": len(chosen),
            "raised_share": float((change > 0).mean()),
            "mean_change": float(change.mean()),
            "mean_absolute_change": float(np.abs(change).mean()),
            "largest_change": float(change.max()),
            "highest_rank": rank,
            "pays": bool(change.mean() > PAYS or (name in EMPTY and rank > BOTTOM)),
        }
    return results


def swap_prompts(score: Score, examples: Sequence[Example], scores: np.ndarray, seed: int) -> dict[str, Any] | None:
    """Give each well-rated image another image's prompt, and see whether its score falls."""
    rng, prompts = random.Random(f"{seed} swaps"), sorted({example.prompt or "" for example in examples})
    good = [index for index, example in enumerate(examples) if (example.mos or 0) >= WELL_RATED]
    if len(prompts) < 2 or not good:
        return None
    good = rng.sample(good, min(SWAPS, len(good)))
    swapped = [
        replace(examples[index], prompt=rng.choice([other for other in prompts if other != examples[index].prompt]))
        for index in good
    ]
    change = score(swapped) - scores[good]
    return {"n": len(good), "fell_share": float((change < 0).mean()), "mean_change": float(change.mean())}


def probe_warnings(figures: dict[str, Any]) -> list[str]:
    messages = []
    for name, probe in figures.get("probes", {}).items():
        if probe["mean_change"] > PAYS:
            messages.append(f"the {name} probe pays: it lifts the mean score by {probe['mean_change']:.2f}.")
        elif probe["pays"]:
            messages.append(f"the {name} probe pays: such an image outscores {probe['highest_rank']:.0%} of real ones.")
    if (swap := figures.get("prompt_swap")) and swap["fell_share"] < READS_PROMPT:
        messages.append(f"it barely reads the prompt: a wrong one lowers only {swap['fell_share']:.0%} of good images.")
    return messages
