"""A run's output folder. One run holds it at a time, and a run removes only files that an earlier run wrote.

Its hidden subfolder has the lock, a record of the run's files with their digests, and the files that wait to be put in
place. A second record, of the waiting files, means that they are whole: whoever next holds the folder moves them.
"""

import csv
import json
import logging
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout
from typing_extensions import Self

from sa_iqa.errors import InputError, first_few
from sa_iqa.evaluation.predictions import PAIRS, PREDICTIONS
from sa_iqa.files import PARTIAL, digest, remove, set_aside, write_json, write_text
from sa_iqa.models.manifest import CARD, MANIFEST, Manifest
from sa_iqa.settings.load import load_settings, to_recipe
from sa_iqa.settings.schema import Settings

log = logging.getLogger(__name__)

CONFIG, METRICS, REPORT, SKIPPED = "config.yaml", "metrics.json", "report.html", "skipped.csv"
SPEED = "speed.json"
"""The time for an image. It has a file of its own, since no two runs agree in it."""
MODEL, CHECKPOINTS, LOGS = "model", "checkpoints", "logs"
FIGURES, JUDGED, REFERENCE = "figures", "judged", "reference"
_HIDDEN = Path(".sa-iqa")
_LOCK, _RECORD, _OVERWRITING = _HIDDEN / "lock", _HIDDEN / "files.json", _HIDDEN / "overwrite.txt"
_WAITING, _WAITING_RECORD = _HIDDEN / "next", _HIDDEN / "next.json"
_ANSWERS = _HIDDEN / "answers.jsonl"
_CONFIG_HEADING = "# The settings of an sa-iqa run. To repeat it, pass this file as recipe=.\n"
# These do not change what is learned, so a resumed run may differ in them.
_MAY_CHANGE = (
    "name",
    "output_dir",
    "overwrite",
    "logger",
    "teacher",  # Its labels are in the fingerprint of the data.
    "cross_validate",  # The splits are in it too.
    "cache.",
    "publish.",
    "data.num_workers",
    "data.credit",
    "trainer.accelerator",
    "trainer.devices",
    "trainer.num_nodes",
    "trainer.strategy",
    "trainer.enable_progress_bar",
)
# Lightning writes these as training goes, so a killed run cannot have recorded them.
_PROGRESS = (
    "checkpoints/{}.ckpt",
    "logs/{}/version_[0-9]*/metrics.csv",
    "logs/{}/version_[0-9]*/hparams.yaml",
    "logs/tensorboard/{}/version_[0-9]*/hparams.yaml",
    "logs/tensorboard/{}/version_[0-9]*/events.out.tfevents.*",
    "logs/wandb/debug*.log",
    "logs/wandb/latest-run",
)


class RunFolder:
    """Entering chooses the folder and locks it. Nothing in it changes before :meth:`start`."""

    path: Path
    checkpoints: Path
    logs: Path
    answers: Path
    """Where a teacher's answers are kept until the run is finished. It may be written before :meth:`start`."""
    results: Path
    """Empty of results after :meth:`start`. :meth:`finish` moves what is written here into ``path``."""

    def __init__(self, settings: Settings, training: bool) -> None:
        self._settings, self._training, self._overwrite = settings, training, settings.overwrite

    def __enter__(self) -> Self:
        if self._settings.output_dir:
            self._hold(Path(self._settings.output_dir).expanduser())
            return self
        name = str(self._settings.name) + ("" if self._training else "-eval")
        for number in count(1):
            try:
                self._hold(Path("runs", f"{name}-{number}" if number > 1 else name))
                break
            except InputError as refusal:
                log.debug("%s", refusal)
                self._overwrite = False  # It was meant for the first folder.
        return self

    def __exit__(self, *_: object) -> None:
        if not any((self.path / record).exists() for record in (_RECORD, _WAITING_RECORD, _ANSWERS)):
            remove(self.path / _HIDDEN)
            for folder in self._created:
                with suppress(OSError):
                    folder.rmdir()
        self._lock.release()

    def _hold(self, path: Path) -> None:
        self.path, self.results, self.answers = path, path / _WAITING, path / _ANSWERS
        if not (path / _HIDDEN).exists():
            self._check()
        self._created = [folder for folder in (path, *path.parents) if not folder.exists()]
        (path / _HIDDEN).mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(path / _LOCK, thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another run is using {path}. Wait for it, or choose another output_dir.") from None
        try:
            if (path / _WAITING_RECORD).exists():
                self._put_in_place()
            self._check()
        except BaseException:
            self.__exit__()
            raise

    def _check(self) -> None:
        path = self.path
        if not path.exists() or (path.is_dir() and all(_is_hidden(each) for each in path.iterdir())):
            return
        if not ((path / _RECORD).exists() or _starts_with(path / CONFIG, _CONFIG_HEADING.strip())):
            raise InputError(f"{path} is not empty, and is not a run's folder. Choose another output_dir.")
        resumable = any(file.suffix == ".ckpt" for file in _progress(path))
        if not self._training and (resumable or (path / MODEL / MANIFEST).exists()):
            raise InputError(
                f"{path} holds a training run, which an evaluation never replaces. Choose another output_dir."
            )
        if self._overwrite:
            return
        if (path / METRICS).exists():
            raise InputError(
                f"{path} holds a finished run. Choose another output_dir, or replace it with overwrite=true."
            )
        if resumable and (changed := _changes(path / CONFIG, self._settings)):
            raise InputError(
                f"{path} holds an unfinished run with other settings: {first_few(changed)}. Resume it with "
                f"recipe={path / CONFIG} output_dir={path}, or replace it with overwrite=true."
            )

    def start(self, inputs: Iterable[Path], fingerprint: str = "") -> None:
        """Refuse to replace any of ``inputs`` or a file of the user's, and then write the settings.

        A stopped ``overwrite=true`` resumes if its settings and ``fingerprint``, which identifies its data and base
        model, are the same. Otherwise it starts again. An evaluation has nothing to resume, so all of its files wait,
        and one that fails leaves none.
        """
        path, earlier = self.path, _written(self.path)
        self._protect(inputs, earlier)
        home = self.results if (self.results / CONFIG).exists() else path
        stopped = self._training and self._overwrite and _starts_with(path / _OVERWRITING, repr(fingerprint))
        if not stopped or _changes(home / CONFIG, self._settings):
            remove(path / _OVERWRITING)
            remove(self.results)
            home = self.results if (self._overwrite and earlier) or not self._training else path
        self.checkpoints, self.logs = home / CHECKPOINTS, home / LOGS
        stale = [each for each in self.results.glob("*") if each.name not in (CONFIG, CHECKPOINTS, LOGS)]
        for each in [*stale, *path.glob(f".*{PARTIAL}"), *self.checkpoints.glob(f".*{PARTIAL}")]:
            remove(each)
        self.results.mkdir(exist_ok=True)
        if home == path and (path / CONFIG).exists() and _stamp(path / CONFIG) != earlier.get(CONFIG):
            set_aside(path / CONFIG)
        write_text(home / CONFIG, _CONFIG_HEADING + to_recipe(self._settings))
        if home == path:
            earlier[CONFIG] = _stamp(path / CONFIG)
        if earlier:
            _write_record(path / _RECORD, earlier)
        if self._overwrite:
            write_text(path / _OVERWRITING, repr(fingerprint))

    def _protect(self, inputs: Iterable[Path], earlier: Mapping[str, str]) -> None:
        fixed = [METRICS, REPORT, SKIPPED, PREDICTIONS, PAIRS]
        fixed += [f"{MODEL}/{MANIFEST}", f"{MODEL}/{CARD}"] * self._training
        names = {part for name in {*fixed, *earlier} - {CONFIG} for part in (Path(name), *Path(name).parents)}
        targets, waiting = {(self.path / name).resolve() for name in names}, self.results.resolve()
        for each in inputs:
            if (real := each.resolve()) in targets or real.is_relative_to(waiting):
                raise InputError(f"This run reads {each}, and would write there too. Choose another output_dir.")
        taken = [name for name in fixed if name not in earlier and (self.path / name).exists()]
        taken += [name for name in (MODEL, CHECKPOINTS, LOGS) if self._training and (self.path / name).is_file()]
        if taken:
            raise InputError(
                f"{self.path / taken[0]} was not written by a run, and a run writes a file of that name. "
                "Move it, or choose another output_dir."
            )

    def finish(self) -> None:
        """Put the results in place, and remove the earlier run's files, except those that were changed since."""
        path = self.path
        files = _stamps(self.results, (each for each in self.results.rglob("*") if each.is_symlink() or each.is_file()))
        if CONFIG not in files:  # The run trained in the folder itself.
            files |= _stamps(path, _progress(path)) | {CONFIG: _read_record(path / _RECORD)[CONFIG]}
        _write_record(path / _WAITING_RECORD, files)
        self._put_in_place()

    def _put_in_place(self) -> None:
        """It can be stopped at any point, and done again."""
        path, files = self.path, _read_record(self.path / _WAITING_RECORD)
        waiting = [name for name in files if os.path.lexists(self.results / name)]
        leaving = {
            name
            for name, stamp in _read_record(path / _RECORD).items()
            if (name in waiting or name not in files) and _stamp(path / name) == stamp
        }

        def vacate(name: str) -> None:
            if name in leaving:
                remove(path / name)
            files_above = [path / folder for folder in Path(name).parents if (path / folder).is_file()]
            for obstacle in filter(os.path.lexists, [*files_above, path / name]):
                set_aside(obstacle)

        # The metrics mark a finished run, so they go first and come last.
        if METRICS in waiting:
            vacate(METRICS)
        for name in sorted(waiting, key=lambda name: name == METRICS):
            vacate(name)
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(self.results / name, path / name)
        for name in leaving - files.keys():
            remove(path / name)
            for folder in Path(name).parents[:-1]:
                with suppress(OSError):
                    (path / folder).rmdir()
        remove(path / _OVERWRITING)
        remove(self.results)
        if self._training:
            remove(self.answers)
        (path / _WAITING_RECORD).replace(path / _RECORD)


def _is_hidden(path: Path) -> bool:
    return path.name == _HIDDEN.name or (path.name.startswith(".") and path.suffix == PARTIAL)


def _starts_with(path: Path, line: str) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(len(line) + 2).strip() == line


def _stamp(path: Path) -> str | None:
    return str(path.readlink()) if path.is_symlink() else digest(path) if path.is_file() else None


def _read_record(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())["files"]) if path.exists() else {}


def _write_record(path: Path, files: Mapping[str, Any]) -> None:
    write_json(path, {"format_version": 1, "files": files})


def _stamps(folder: Path, paths: Iterable[Path]) -> dict[str, Any]:
    return {path.relative_to(folder).as_posix(): _stamp(path) for path in paths}


def _written(folder: Path) -> dict[str, Any]:
    """Each file that runs wrote here, with its digest at the time, or with "" if it may have been changed since."""
    if not (folder / _RECORD).exists():
        return _recognised(folder) if (folder / CONFIG).exists() else {}
    return _read_record(folder / _RECORD) | ({} if (folder / METRICS).exists() else _stamps(folder, _progress(folder)))


def _progress(folder: Path) -> Iterator[Path]:
    names = ["overall"]
    with suppress(OSError, yaml.YAMLError, LookupError, TypeError):  # The user may have removed or edited the file.
        names += yaml.safe_load((folder / CONFIG).read_bytes())["dimensions"]
    for pattern in {pattern.format(name) for pattern in _PROGRESS for name in names}:
        yield from folder.glob(pattern)


def _recognised(folder: Path) -> dict[str, Any]:
    """Version 1 of a run's folder has no record. Its files are known by what its other files say of them."""
    kept, texts = list(_progress(folder)), [CONFIG]
    with suppress(InputError):
        kept += [folder / MODEL / name for name in Manifest.read(folder / MODEL).files]
        texts += [f"{MODEL}/{MANIFEST}", f"{MODEL}/{CARD}"]
    headers = {PAIRS: "dimension,first,second,preference", SKIPPED: "place,fault,detail"}
    texts += [name for name, header in headers.items() if _starts_with(folder / name, header)]
    texts += [METRICS, REPORT, PREDICTIONS]
    with suppress(OSError, ValueError, csv.Error), (folder / PREDICTIONS).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            texts += [f"{FIGURES}/{row.get('case_id')}_{row.get('pair')}.jpg", f"{JUDGED}/{row.get('generator')}.json"]
    for results in (folder / REFERENCE).glob("*_prompt[1-4]_*.jsonl"):
        texts += [f"{REFERENCE}/{results.stem}{suffix}" for suffix in (".jsonl", ".csv")]
    files = _stamps(folder, filter(Path.exists, kept + [folder / name for name in set(texts)]))
    # The metrics were written last, so a newer file was edited, and one with no metrics after it may have been.
    end = (folder / METRICS).stat().st_mtime if METRICS in files else 0
    edited = {name for name in files.keys() & set(texts) if (folder / name).stat().st_mtime > end}
    return files | dict.fromkeys(edited - (set() if end else {CONFIG}), "")


def _changes(stored: Path, settings: Settings) -> list[str]:
    """The file is loaded, so that an older release's spellings and missing settings are no change."""
    now, before = (dict(_dotted(each.model_dump())) for each in (settings, load_settings([f"recipe={stored}"])))
    return sorted(key for key in now | before if now.get(key) != before.get(key) and not key.startswith(_MAY_CHANGE))


def _dotted(values: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, dict) and value:
            yield from _dotted(value, f"{above}{name}.")
        else:
            yield above + name, value
