"""Progress, shown on standard error so that standard output holds only results."""

import logging
import time
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

from rich.console import Console
from rich.markup import escape
from rich.progress import track

T = TypeVar("T")
log = logging.getLogger(__name__)

_LOG_SECONDS = 30


def draws_bars() -> bool:
    """Of several processes, all but the first have their log silenced."""
    return Console(stderr=True).is_terminal and log.isEnabledFor(logging.WARNING)


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Show a bar on a terminal while ``items`` is consumed."""
    console = Console(stderr=True)
    return track(items, escape(description), total, console=console, transient=True, disable=not draws_bars())


class Counter:
    """The progress of a stream of unknown length: a live line on a terminal, and elsewhere a line now and then."""

    def __init__(self, description: str, bar: bool = True) -> None:
        self._description, self._done = description, 0
        self._status = Console(stderr=True).status(description) if bar and draws_bars() else None
        self._start = self._shown = time.monotonic()

    def __enter__(self) -> Self:
        if self._status:
            self._status.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._status:
            self._status.stop()

    def count(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self._done, now = self._done + 1, time.monotonic()
            if now - self._shown > (0.2 if self._status else _LOG_SECONDS):
                self._shown, rate = now, self._done / (now - self._start)
                (self._status.update if self._status else log.info)(
                    f"{self._description}: {self._done:,} images, {rate:.1f} a second."
                )
            yield item
