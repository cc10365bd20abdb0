"""DataModules, which turn each benchmark's files into questions about images."""

import torch

from sa_iqa.data_modules.base import Benchmark
from sa_iqa.data_modules.demo import Demo
from sa_iqa.data_modules.ordinal import Ordinal
from sa_iqa.data_modules.preferences import Preferences
from sa_iqa.data_modules.ratings import Ratings
from sa_iqa.data_modules.sa_bench import SABench
from sa_iqa.settings.schema import Settings

READERS: dict[str, type[Benchmark]] = {
    "sa_bench": SABench,
    "demo": Demo,
    "ratings": Ratings,
    "preferences": Preferences,
    "edit": Ordinal,
}


def load_data(settings: Settings, device: torch.device | None = None) -> Benchmark:
    """Read, check and split the data that the settings name. SAM2 runs on ``device``, or else on the CPU."""
    data = READERS[settings.data.kind if settings.task == "rating" else settings.task](settings)
    data.device = device or data.device
    data.setup()
    return data
