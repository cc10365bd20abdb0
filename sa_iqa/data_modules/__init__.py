"""DataModules, which turn each benchmark's files into questions about images."""

from sa_iqa.data_modules.base import Benchmark
from sa_iqa.data_modules.demo import Demo
from sa_iqa.data_modules.preferences import Preferences
from sa_iqa.data_modules.ratings import Ratings
from sa_iqa.data_modules.sa_bench import SABench
from sa_iqa.settings.schema import Settings

READERS: dict[str, type[Benchmark]] = {
    "sa_bench": SABench,
    "demo": Demo,
    "ratings": Ratings,
    "preferences": Preferences,
}


def load_data(settings: Settings) -> Benchmark:
    """Read, check and split the data that the settings name."""
    data = READERS[settings.data.kind](settings)
    data.setup()
    return data
