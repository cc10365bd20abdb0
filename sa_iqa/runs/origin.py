"""What a model says about its own training, with nothing in it that belongs to this machine."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.models.manifest import Origin
from sa_iqa.settings.schema import Dimension, Settings

_PRIVATE = ("name", "output_dir", "overwrite", "logger", "cache", "publish", "dimensions")


def origin_of(data: RewardDataModule, dimension: str) -> Origin:
    settings = data.settings
    recipe = {
        key: value for key, value in _changes(asdict(settings), asdict(Settings())).items() if key not in _PRIVATE
    }
    recipe["dimensions"] = {dimension: _changes(asdict(settings.dimensions[dimension]), asdict(Dimension()))}
    public = settings.data.kind in ("sa_bench", "genscale") and not data.synthetic
    return Origin(
        recipe=recipe,
        dataset=settings.data.hub_id if public else None,
        sa_bench=public and settings.data.kind == "sa_bench",
        synthetic=data.synthetic,
    )


def _changes(values: Any, defaults: Any) -> Any:
    if isinstance(values, dict):
        known = defaults if isinstance(defaults, dict) else {}
        return {key: _changes(value, known.get(key)) for key, value in values.items() if value != known.get(key)}
    # Loading the settings has made every path absolute.
    return Path(values).name if isinstance(values, str) and Path(values).is_absolute() else values
