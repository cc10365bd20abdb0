"""Opening a model with whichever class scores its kind."""

from collections.abc import Sequence
from pathlib import Path

from sa_iqa.errors import InputError, unknown
from sa_iqa.models.manifest import Manifest
from sa_iqa.rewards.base import Reward
from sa_iqa.sources import locate
from sa_iqa.tasks.edit.reward import EditReward
from sa_iqa.tasks.rating.reward import RewardModel
from sa_iqa.tasks.scale.reward import ScaleReward


def open_reward(
    model: str,
    revision: str | None,
    dimensions: Sequence[str] | None,
    device: str | None,
    batch_size: int,
    segmenter: str,
    sizes: Path | None,
) -> Reward:
    """``measured-edit`` and ``measured-scale`` name the rewards that need no training."""
    if model == "measured-edit":
        return EditReward(segmenter=segmenter, device=device)
    if model == "measured-scale":
        return ScaleReward(sizes=sizes, segmenter=segmenter, device=device)
    folder = locate(model, revision)
    specs = Manifest.read(folder).dimensions
    for name in set(dimensions or ()) - specs.keys():
        raise unknown("dimension in this model", name, specs)
    names = list(dimensions or specs)
    if all(specs[name].kind == "rating" for name in names):
        return RewardModel.from_pretrained(folder, dimensions=names, device=device, batch_size=batch_size)
    if len(names) > 1:
        raise InputError(f"An edit or scale judge is served alone. Pick from {', '.join(names)} with --dimension.")
    if specs[names[0]].kind == "edit":
        return EditReward.from_pretrained(
            folder, dimension=names[0], batch_size=batch_size, segmenter=segmenter, device=device
        )
    return ScaleReward.from_pretrained(folder, dimension=names[0], sizes=sizes, segmenter=segmenter, device=device)
