"""What training and evaluation share: reading a run's data, and writing and returning its results."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.derived import StoredViews
from sa_iqa.evaluation.predictions import Predictions
from sa_iqa.evaluation.report import write_report
from sa_iqa.evaluation.summary import Figures
from sa_iqa.files import write_csv, write_json
from sa_iqa.models.backbones import image_size_of
from sa_iqa.models.manifest import Manifest
from sa_iqa.runs.folder import METRICS, REPORT, SKIPPED, RunFolder
from sa_iqa.settings import require
from sa_iqa.settings.schema import Settings
from sa_iqa.tasks import get_task


@dataclass(frozen=True)
class Run:
    """A finished training or evaluation."""

    folder: Path
    metrics: dict[str, Figures]
    """As in its ``metrics.json``."""
    task: str
    model_folder: Path | None = None
    main: bool = True
    """False on a process that has left the files and the printing to another."""

    @cached_property
    def model(self) -> Any:
        """The model that was trained or evaluated, as its task's reward. It is loaded on first use."""
        require(self.model_folder, "This run has no model folder.")
        return get_task(self.task).reward_class.from_pretrained(self.model_folder)


def load_data(
    settings: Settings, device: torch.device | None = None, model: Manifest | None = None, training: bool = False
) -> RewardDataModule:
    """Read, check and split the data that the settings name, for a stored ``model`` if there is one."""
    reader = get_task(settings.task).data_module(settings.data.kind)
    data = reader.from_settings(settings, device or torch.device("cpu"))
    if model:
        data.suit(model)
    elif training and isinstance(data, StoredViews):
        data.image_size = image_size_of(settings.backbone) or data.image_size
    data.setup()
    return data


def inputs_of(settings: Settings, data: RewardDataModule | None = None) -> Iterator[Path]:
    """Yield the files that a run reads. Checking the data's settings has made their paths absolute."""
    values = [*dict(settings.data).values(), *getattr(settings.data, "split_lists", {}).values()]
    files = [Path(value) for value in values if isinstance(value, str) and Path(value).is_absolute()]
    yield from filter(Path.is_file, files)
    named = [settings.model, settings.predictions, *settings.outputs.values()]
    yield from (Path(name).expanduser() for name in named if name)
    yield from {each.image for name in data.splits for each in data.split(name, "all").examples} if data else ()


def finish(
    folder: RunFolder,
    title: str,
    predictions: Predictions,
    summary: dict[str, Figures],
    histories: Mapping[str, Any],
    data: RewardDataModule | None = None,
) -> None:
    if data and data.left_out:
        rows = [(each.place, each.fault.name, each.detail) for each in data.left_out]
        write_csv(folder.results / SKIPPED, ["place", "fault", "detail"], rows)
    predictions.write(folder.results)
    write_report(folder.results / REPORT, title, predictions, summary, histories)
    write_json(folder.results / METRICS, summary)
    folder.finish()
