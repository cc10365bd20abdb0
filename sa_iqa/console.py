"""Progress, shown on standard error so that standard output holds only results."""

import logging
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from operator import length_hint
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn
from typing_extensions import Self

T = TypeVar("T")
log = logging.getLogger(__name__)

LOG_SECONDS = 30


def draws_bars() -> bool:
    """Of several processes, all but the first have their log silenced."""
    return Console(stderr=True).is_terminal and log.isEnabledFor(logging.WARNING)


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Count ``items`` as they are consumed. ``total`` is needed only where they have no length."""
    with Counter(description, total=total or length_hint(items) or None) as counter:
        yield from counter.count(items)


class Counter:
    """One count over any number of streams: a bar on a terminal, and elsewhere a line in the log now and then."""

    def __init__(self, description: str, bar: bool = True, total: int | None = None) -> None:
        self._description, self._total, self._done = description, total, 0
        self._start = self._shown = time.monotonic()
        self._bar = Progress(
            BarColumn(20),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=not (bar and draws_bars()),
        )
        self._task = self._bar.add_task(description, total=total)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.live.stop()

    def count(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            yield item
            self._done, now = self._done + 1, time.monotonic()
            if now - self._shown > (LOG_SECONDS if self._bar.disable else 0.1):
                self._shown, line = now, self._line(now - self._start)
                self._bar.update(self._task, completed=self._done, description=line)
                if self._bar.disable:
                    log.info("%s", line)

    def _line(self, seconds: float) -> str:
        rate = self._done / seconds
        if self._total is None or self._done > self._total:
            return f"{self._description}: {self._done:,} done, {rate:.1f} a second."
        left = timedelta(seconds=round((self._total - self._done) / rate))
        return f"{self._description}: {self._done:,} of {self._total:,}, {left} left."
