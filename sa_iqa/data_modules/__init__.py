"""DataModules, which turn each benchmark's files into questions about images."""

import torch

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.composites import Composites
from sa_iqa.data_modules.demo import Demo
from sa_iqa.data_modules.genscale import GenScale
from sa_iqa.data_modules.ordinal import Ordinal
from sa_iqa.data_modules.preferences import Preferences
from sa_iqa.data_modules.ratings import Ratings
from sa_iqa.data_modules.sa_bench import SABench
from sa_iqa.settings.schema import Settings

READERS: dict[str, dict[str, type[RewardDataModule]]] = {
    "rating": {"sa_bench": SABench, "demo": Demo, "ratings": Ratings, "preferences": Preferences},
    "edit": {"cases": Ordinal, "coco": Ordinal, "demo": Ordinal},
    "scale": {"genscale": GenScale, "coco": Composites, "demo": Composites},
}


def load_data(settings: Settings, device: torch.device | None = None) -> RewardDataModule:
    """Read, check and split the data that the settings name. SAM2 runs on ``device``, or else on the CPU."""
    data = READERS[settings.task][settings.data.kind](settings, device or torch.device("cpu"))
    data.setup()
    return data
