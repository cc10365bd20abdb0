"""A run's output folder: whether it may be used, and the files that go into it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from sa_iqa.errors import InputError, first_few
from sa_iqa.evaluation.predictions import PAIRS, PREDICTIONS, Predictions
from sa_iqa.evaluation.report import write_report
from sa_iqa.evaluation.summary import Figures
from sa_iqa.files import PARTIAL, remove, write_csv, write_json, write_text
from sa_iqa.settings.load import to_recipe
from sa_iqa.settings.schema import Settings
from sa_iqa.tables.problems import Problems

CONFIG, METRICS, REPORT, SKIPPED = "config.yaml", "metrics.json", "report.html", "skipped.csv"
MODEL, CHECKPOINTS, LOGS, FIGURES, JUDGED = "model", "checkpoints", "logs", "figures", "judged"
REFERENCE = "reference"
_MARK = "# The settings of an sa-iqa run. To repeat it, pass this file as recipe=.\n"
# The metrics mark a finished run, so they are written last and removed first.
_OUTPUTS = (METRICS, REPORT, PREDICTIONS, PAIRS, SKIPPED, MODEL, CHECKPOINTS, LOGS, FIGURES, JUDGED, REFERENCE)
# These do not change what is learned, so a resumed run may differ in them.
_FREE = (
    "name",
    "logger",
    "cache.",
    "publish.",
    "trainer.accelerator",
    "trainer.devices",
    "trainer.num_nodes",
    "trainer.strategy",
    "trainer.enable_progress_bar",
)


@dataclass(frozen=True)
class Result:
    folder: Path
    summary: dict[str, Figures]
    main: bool = True
    """False on a process that has left the files and the printing to another."""


def choose_folder(settings: Settings, training: bool) -> Path:
    """Return a folder that the run may write to. Nothing is changed yet."""
    if settings.output_dir:
        folder = Path(settings.output_dir).expanduser()
        if objection := _objection(folder, settings, training):
            raise InputError(objection)
        return folder
    name = settings.name if training else f"{settings.name}-eval"
    folders = (Path("runs", f"{name}-{number}" if number > 1 else str(name)) for number in count(1))
    return next(folder for folder in folders if not _objection(folder, settings, training))


def _objection(folder: Path, settings: Settings, training: bool) -> str | None:
    if not folder.exists() or (folder.is_dir() and all(path.suffix == PARTIAL for path in folder.iterdir())):
        return None
    stored = _stored_settings(folder)
    if stored is None:
        return f"{folder} is not empty, and is not a run's folder. Choose another output_dir."
    if not training and any((folder / name).exists() for name in (MODEL, CHECKPOINTS)):
        return f"{folder} holds a training run, which an evaluation never replaces. Choose another output_dir."
    inputs = filter(None, [settings.predictions, *settings.outputs.values()])
    if any(Path(path).resolve().is_relative_to(folder.resolve()) for path in inputs):
        return f"{folder} holds the predictions that are being measured. Choose another output_dir."
    if settings.overwrite:
        return None
    if (folder / METRICS).exists():
        return f"{folder} holds a finished run. Choose another output_dir, or replace it with overwrite=true."
    current = _flatten(yaml.safe_load(to_recipe(settings)))
    # A setting that a later release added is absent from an older run's file, and is no change.
    keys = stored.keys() | {key for key in current if key.startswith(("dimensions.", "trainer."))}
    changed = sorted(key for key in keys if stored.get(key) != current.get(key) and not key.startswith(_FREE))
    if changed and any((folder / CHECKPOINTS).glob("*.ckpt")):
        return (
            f"{folder} holds an unfinished run with other settings: {first_few(changed)}. Resume it with "
            f"recipe={folder / CONFIG} output_dir={folder}, or replace it with overwrite=true."
        )
    return None


def _stored_settings(folder: Path) -> dict[str, Any] | None:
    try:
        text = (folder / CONFIG).read_text(encoding="utf-8")
        return _flatten(yaml.safe_load(text)) if text.startswith(_MARK) else None
    except (OSError, UnicodeDecodeError, yaml.YAMLError):
        return None


def _flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        flat |= _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def start_run(folder: Path, settings: Settings, problems: Problems | None = None) -> None:
    """Clear what an earlier run left, except the checkpoints and logs of one that is being resumed."""
    for name in _OUTPUTS:
        if settings.overwrite or name not in (CHECKPOINTS, LOGS):
            remove(folder / name)
    for leftover in [*folder.glob(f".*{PARTIAL}"), *(folder / CHECKPOINTS).glob(f".*{PARTIAL}")]:
        remove(leftover)
    write_text(folder / CONFIG, _MARK + to_recipe(settings))
    if problems:
        write_csv(folder / SKIPPED, ["place", "fault", "detail"], [(p.place, p.fault.name, p.detail) for p in problems])


def finish_run(
    folder: Path, title: str, predictions: Predictions, summary: dict[str, Figures], histories: Mapping[str, Any]
) -> Result:
    predictions.write(folder)
    write_report(folder / REPORT, title, predictions, summary, histories)
    write_json(folder / METRICS, summary)
    return Result(folder, summary)
