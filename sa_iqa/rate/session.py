"""One run of the command: what each rater sees next, and what the models in the background have found."""

import heapq
import logging
import os
import shlex
import threading
from collections import Counter, defaultdict
from itertools import count, islice
from pathlib import Path
from typing import Any

from sa_iqa.errors import InputError
from sa_iqa.rate.agreement import agreement
from sa_iqa.rate.items import Listing, unordered
from sa_iqa.rate.jobs import Job, Report
from sa_iqa.rate.study import FEWEST_TO_LEARN, SHARES, Answer, Item, Study, as_numbers, printable, short_path
from sa_iqa.rate.table import AnswerTable
from sa_iqa.settings.layout import write_layout

log = logging.getLogger(__name__)

_QUEUED, _ENCODED_AHEAD, _IN_A_GALLERY = 6, 48, 8


class Session:
    """Its methods may be called from any thread. Nothing but :meth:`review` tells what a model makes of an image."""

    def __init__(self, study: Study, listing: Listing, rater: str, learns: bool) -> None:
        self.study, self.rater, self._table, self._learns = study, rater, AnswerTable(study), learns
        write_layout(study.table, study.layout)
        self.items = {item.id: item for item in _in_order(listing.items, self._table)}
        self._singles = _singles(self.items) if study.pairs else self.items
        """The images that a saved model ranks."""
        self._passed_over, self._bad = list(listing.passed_over), set[str]()
        self._lock = threading.RLock()
        self._learner: Job | None = None
        self._saver: Job | None = None
        self._learning: Report = {}
        self._saving: Report = {}
        self._scores: dict[str, dict[str, float]] = {}
        self._summary: tuple[object, Report] = None, {}

    def close(self) -> None:
        for job in filter(None, (self._learner, self._saver)):
            job.stop()

    def file(self, item: str, place: int) -> str:
        """Raise a ``LookupError`` for anything but a listed image."""
        return (self.items.get(item) or self._singles[item]).files[place]

    def pass_over(self, path: str, error: InputError) -> None:
        with self._lock:
            if not (items := {name for name, item in self.items.items() if path in item.files}) <= self._bad:
                self._bad |= items
                self._passed_over.append(printable(str(error)))
                log.warning("Passing over an image. %s", self._passed_over[-1])

    def answer(self, item: str, rater: str, dimension: str, answer: Answer | None, before: Answer | None) -> None:
        if dimension not in self.study.dimensions:
            raise InputError(f"The dimensions are {', '.join(self.study.dimensions)}. Reload the page.")
        if answer is not None and not (answer in SHARES if self.study.pairs else _is_rating(answer)):
            raise InputError("An answer is a, b or tie." if self.study.pairs else "A rating is from 1 to 5.")
        with self._lock:
            self._table.put(self.items[item], rater, dimension, answer, before)

    def skip(self, item: str | None, rater: str, skipped: bool) -> None:
        """With no ``item``, it is for all of them."""
        with self._lock:
            self._table.skip([self.items[item].id] if item else self.items, rater, skipped)

    def queue(self, rater: str) -> Report:
        """Return the rater's next items and progress. It is all that a key press waits for."""
        with self._lock:
            self._table.refresh()
            entries, asked = self._table.entries, len(self.study.dimensions)
            own = {item: entry.answers for (item, name), entry in entries.items() if name == rater}
            done = {item for item, answers in own.items() if len(answers) == asked} & self.items.keys()
            bad = self._bad - done
            skipped = ({item for item, name in self._table.skipped if name == rater} & self.items.keys()) - done - bad
            left = (item for item in self.items if not (item in done or item in skipped or item in bad))
            upcoming = list(islice(left, _ENCODED_AHEAD))
            if self._learner and not self.study.edits:  # An edit's crops are cut once it has been rated.
                self._learner.tell([path for item in upcoming for path in self.items[item].images])
            last = next((item for item in reversed(own) if own[item] and item in self.items), None)
            return {
                "items": [self._shown(item, rater) for item in upcoming[:_QUEUED]],
                "last": last and self._shown(last, rater),
                "done": len(done),
                "skipped": len(skipped),
                "total": len(self.items) - len(bad),
                "passed_over": len(self._passed_over),
            }

    def _shown(self, name: str, rater: str) -> Report:
        item, entry = self.items.get(name) or self._singles[name], self._table.entries.get((name, rater))
        names = [printable(Path(path).name) for path in item.files]
        return {"id": name, "names": names, "prompt": item.prompt, "answers": entry.answers if entry else {}}

    def status(self) -> Report:
        """Return what the page shows beside the image. The first call starts the learning."""
        with self._lock:
            if self._learns and not self._learner:
                self._learning = {"doing": "Starting"}
                self._learner = Job("sa_iqa.rate.learning:learn", self._heard_learner, self.study)
            self._table.refresh()
        learning = {key: value for key, value in self._learning.items() if key != "held_out"}
        found = {"learning": learning if self._learner else None, "saving": self._saving}
        return self._summarised() | found | {"passed_over": self._passed_over[-100:]}

    def _summarised(self) -> Report:
        if self._summary[0] is not (entries := self._table.entries):
            answers = {name: defaultdict[str, dict[str, float]](dict) for name in self.study.dimensions}
            for (item, rater), entry in entries.items():
                for name, value in zip(entry.answers, as_numbers(list(entry.answers.values())), strict=True):
                    answers[name][item][rater] = value
            self._summary = (
                entries,
                {
                    "rated": min(map(len, answers.values())),
                    "raters": Counter(rater for (_, rater), entry in entries.items() if entry.answers),
                    "agreement": {name: agreement(by_item.values()) for name, by_item in answers.items()},
                    "command": printable(self.command),
                },
            )
        return self._summary[1]

    @property
    def command(self) -> str:
        return shlex.join(["sa-iqa", "train", *self._training_settings(with_layout=False)])

    def _training_settings(self, with_layout: bool = True) -> list[str]:
        """A rater can stop between two dimensions, and an edit's target may not be found. Such rows are left out."""
        study, entries = self.study, self._table.entries
        items = [*self.items.values(), *(entry.item for entry in entries.values())]
        unlisted = (entry.item for (item, _), entry in entries.items() if item not in self.items or item in self._bad)
        return study.training_settings(
            len(study.dimensions) > 1
            or study.edits
            or len({bool(item.prompt) for item in items}) > 1
            or not all(entry.answers for entry in entries.values())
            or not all(os.path.isfile(path) for item in unlisted for path in item.files),  # noqa: PTH113
            with_layout,
        )

    def save(self) -> None:
        """Start a training run, in a folder that is new."""
        with self._lock:
            self._table.refresh()
            if self._saving.get("doing"):
                return
            if (rated := self._summarised()["rated"]) < FEWEST_TO_LEARN:
                raise InputError(f"A model needs at least {FEWEST_TO_LEARN} answers, and there are {rated}.")
            if self._saver:
                self._saver.stop()
            if self._learner:
                self._learner.tell([])  # Training can use the time that looking ahead would take.
            rated_images = self._rated_images()
            unrated = [item for name, item in self._singles.items() if name not in rated_images]
            settings = [*self._training_settings(), f"output_dir={_new_run_folder(self.study.table.stem)}"]
            self._scores, self._saving = {}, {"doing": "Starting.", "unrated": len(unrated), "ranked": 0}
            self._saver = Job("sa_iqa.rate.saving:save", self._heard_saver, settings, unrated)

    def _rated_images(self) -> set[str]:
        return set(_singles({item: entry.item for (item, _), entry in self._table.entries.items() if entry.answers}))

    def review(self, rater: str) -> list[Report]:
        """For each dimension of the saved model: the best and worst unrated images, and the answers that it doubts."""
        with self._lock:
            if "model" not in self._saving:
                raise InputError("Save a model first.")
            rated, galleries = self._rated_images(), []
            for name in self.study.dimensions:
                scores = {item: each.get(name, each.get("", 0)) for item, each in self._scores.items()}
                order = sorted(scores.keys() - rated, key=scores.__getitem__)
                size = min(_IN_A_GALLERY, len(order) // 2)
                ends = {"best": order[::-1][:size], "worst": order[:size]}
                shown = {end: [self._shown(item, rater) for item in items] for end, items in ends.items()}
                galleries.append({"dimension": name, **shown, "doubted": self._doubted(name, rater)})
            return galleries

    def _doubted(self, dimension: str, rater: str) -> list[Report]:
        """They are judged by fits that had not seen them, since a model agrees with what it was trained on."""
        doubts = []
        for item, guess in self._learning.get("held_out", {}).get(dimension, {}).items():
            entry = self._table.entries.get((item, rater))
            if entry and dimension in entry.answers and item in self.items:
                (given,) = as_numbers([entry.answers[dimension]])
                score = min(5, max(1, guess))
                # A rating is doubted by how far the score lies outside its level.
                doubt = (1 - 2 * given) * guess if self.study.pairs else abs(score - given) - 0.5
                doubts.append((doubt, item, "ab"[guess < 0] if self.study.pairs else round(score, 1)))
        most = heapq.nlargest(_IN_A_GALLERY, doubts)
        return [self._shown(item, rater) | {"model": guess} for doubt, item, guess in most if doubt > 0]

    def _heard_learner(self, report: Report) -> None:
        if report.get("error") not in (None, self._learning.get("error")):
            log.warning("Rating goes on, but nothing is learned meanwhile. %s", report["error"])
        self._learning = self._learning | _as_text(report)

    def _heard_saver(self, report: Report) -> None:
        with self._lock:
            if "scored" in report or "unscored" in report:
                self._scores.update([report["scored"]] if "scored" in report else [])
                if "unscored" in report:
                    log.warning("%s", printable(report["unscored"]))
                report = {"ranked": self._saving["ranked"] + 1}
            elif "model" in report:
                report["command"] = shlex.join(["sa-iqa", "score", report["model"], "INPUTS..."])
                log.info("Saved the model. To use it: %s", report["command"])
            elif "error" in report:
                log.warning("Saving a model stopped. %s", report["error"])
            self._saving = self._saving | _as_text(report)


def _as_text(report: Report) -> Report:
    ended = {"doing": ""} if report.get("error") else {}
    return {key: printable(value) if isinstance(value, str) else value for key, value in report.items()} | ended


def _is_rating(answer: Any) -> bool:
    return not isinstance(answer, str) and 1 <= answer <= 5


def _in_order(listed: list[Item], table: AnswerTable) -> list[Item]:
    """What anyone has rated comes first, so that raters overlap. It keeps the prompt and the sides that it had."""
    if not table.entries:
        return listed
    files, items = {path for item in listed for path in item.files}, dict[Item, Item]()
    earlier = (entry.item for entry in table.entries.values() if files.issuperset(entry.item.files))
    for item in (*earlier, *listed):
        first = items.setdefault(key := unordered(item), item)
        if item.prompt and not first.prompt:
            items[key] = first._replace(prompt=item.prompt)
    return list(items.values())


def _singles(items: dict[str, Item]) -> dict[str, Item]:
    singles = (item._replace(images=(path,)) for item in items.values() for path in item.images)
    return {item.id: item for item in singles}


def _new_run_folder(name: str) -> str:
    """Making the folder claims it."""
    for number in count(1):
        folder = Path("runs", f"{name}-{number}" if number > 1 else name).absolute()
        folder.parent.mkdir(exist_ok=True)
        try:
            folder.mkdir()
            break
        except FileExistsError:
            continue
    return short_path(folder)
