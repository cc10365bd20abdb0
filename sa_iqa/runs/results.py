"""What training and evaluation share: reading a run's data, and writing and returning its results."""

import gc
import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import torch

from sa_iqa.console import printing_progress
from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.derived import StoredViews
from sa_iqa.evaluation.predictions import Predictions
from sa_iqa.evaluation.report import tables_of, write_report
from sa_iqa.evaluation.summary import Figures
from sa_iqa.files import write_csv, write_json
from sa_iqa.models.backbones import image_size_of
from sa_iqa.models.manifest import Manifest
from sa_iqa.models.stored import StoredModel
from sa_iqa.runs.folder import METRICS, REPORT, SKIPPED, RunFolder
from sa_iqa.runs.small_tables import keep_whole
from sa_iqa.settings import require
from sa_iqa.settings.schema import Settings
from sa_iqa.tasks import get_task

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Run:
    """A finished training or evaluation."""

    folder: Path
    metrics: dict[str, Figures]
    """As in its ``metrics.json``."""
    task: str
    _stored: StoredModel | None = field(default=None, repr=False)
    main: bool = True
    """False on a process that has left the files and the printing to another."""
    _base: str | None = field(default=None, repr=False)
    """The backbone's folder, where the settings named one."""

    @property
    def model_folder(self) -> Path | None:
        """The folder of the model that was trained or evaluated. Once another has replaced it, this is an error."""
        return self._stored.folder() if self._stored else None

    @cached_property
    def model(self) -> Any:
        """That model, as its task's reward. It is loaded on first use, and from then on outlasts its folder."""
        require(self._stored, "This run has no model folder.")
        assert self._stored
        reward = get_task(self.task).reward_class(self._stored.folder(), base=self._base)
        self._stored.folder()  # Another run may have finished in between.
        return reward


def run_and_print(start: Callable[[], Run]) -> Run:
    """Print a run's progress and then its results, unless the ``sa_iqa`` logger's level is above ``INFO``."""
    with printing_progress():
        if (run := start()).main:
            print_results(run)
    gc.collect()  # A Trainer and its module hold each other, and so the backbone, which the next run loads again.
    return run


def print_results(run: Run) -> None:
    def show(line: str) -> None:
        if log.isEnabledFor(logging.INFO):
            print(line, flush=True)

    for name, figures in run.metrics.items():
        show(f"\n{name}{_subject(figures)}:")
        for table in (table for table in tables_of(figures) if table.printed):
            widths = [max(map(len, column)) for column in zip(*table.rows, strict=True)]
            for row in table.rows:
                show("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
        for warning in figures["warnings"]:
            log.warning("%s: %s", name, warning)
    if any(figures.get("synthetic") for figures in run.metrics.values()):
        show("\nThe data is synthetic, so these figures say nothing about agreement with people.")
    show(f"\nReport: {run.folder / REPORT}")


def _subject(figures: Figures) -> str:
    words = [figures.get("n"), "synthetic" * figures.get("synthetic", False), figures.get("split")]
    return f", on {' '.join(str(word) for word in words if word)} examples" if "n" in figures else ""


def load_data(
    settings: Settings,
    device: torch.device | None = None,
    model: Manifest | None = None,
    training: bool = False,
    cross_validating: bool = False,
    **more: Any,
) -> RewardDataModule:
    """Read, check and split the data that the settings name, for a stored ``model`` if there is one.

    A caller that is ``cross_validating`` gets a small table undivided.
    """
    reader = get_task(settings.task).data_module(settings.data.kind)
    data = reader.from_settings(settings, device or torch.device("cpu"), **more)
    if model:
        data.match_model(model)
    elif training and isinstance(data, StoredViews):
        data.require_files()
        data.image_size = image_size_of(settings.backbone) or data.image_size
    data.keep_whole = partial(keep_whole, settings) if cross_validating else None
    data.setup()
    return data


def inputs_of(settings: Settings, data: RewardDataModule | None = None) -> Iterator[Path]:
    """Yield the files that a run reads. Checking the data's settings has made their paths absolute."""
    groups = [settings.data, *(part.options for part in (data.parts.values() if data else ()))]
    values = [value for each in groups for value in (*dict(each).values(), *getattr(each, "split_lists", {}).values())]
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
