"""Slow work in a process of its own, at a low priority, so that the page never waits for a model."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any

from sa_iqa.errors import InputError, reason

Report = dict[str, Any]
_NICENESS = 3
"""With much more, it would hardly get a turn on a machine that is busy with something else."""


class Job:
    """Runs ``module:function``, which only the other process imports. That ends when this one does, even by a kill.

    The function takes a ``report``, a ``latest``, and ``arguments``. What it reports is passed to ``heard``, on a
    thread, and so is any ``error``. ``latest()`` returns the last thing that it was told, or None.
    """

    def __init__(self, function: str, heard: Callable[[Report], None], *arguments: Any) -> None:
        context, self._heard, self._stopped = multiprocessing.get_context("spawn"), heard, False
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(theirs, function))
        self._process.start()
        theirs.close()
        self._told: SimpleQueue[Any] = SimpleQueue()
        self.tell(arguments)
        for work in (self._listen, self._send):
            threading.Thread(target=work, daemon=True).start()

    def tell(self, message: Any) -> None:
        self._told.put(message)

    def stop(self) -> None:
        self._stopped = True
        self._told.put(None)
        self._process.kill()
        self._process.join()

    def _send(self) -> None:
        with suppress(OSError):
            while (message := self._told.get()) is not None:
                self._pipe.send(message)

    def _listen(self) -> None:
        try:
            while (report := self._pipe.recv()) is not None and not self._stopped:
                self._heard(report)
        except (EOFError, OSError):
            if not self._stopped:
                self._heard({"error": "Its process was killed, perhaps for want of memory."})


def _run(pipe: Any, function: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops this.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    arguments, latest = pipe.recv(), [None]

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                latest[0] = pipe.recv()
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))  # Lightning would catch a SIGTERM.

    threading.Thread(target=listen, daemon=True).start()
    try:
        resolve_name(function)(pipe.send, lambda: latest[0], *arguments)
    except Exception as error:
        if not (expected := isinstance(error, InputError | OSError)):
            traceback.print_exc()
        pipe.send({"error": str(error) if expected else f"{reason(error)}."})
    pipe.send(None)
