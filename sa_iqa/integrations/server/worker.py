"""Batching across clients: whatever arrives while the model is busy goes into its next pass."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sa_iqa.errors import InputError

T = TypeVar("T")


@dataclass
class _Waiting:
    samples: Sequence[Any]
    results: list[Any] = field(default_factory=list)
    error: Exception | None = None

    @property
    def over(self) -> bool:
        return self.error is not None or len(self.results) >= len(self.samples)


class Worker:
    def __init__(self, stream: Callable[[Iterable[Any]], Iterator[Any]], batch_size: int) -> None:
        self._stream, self._batch_size = stream, batch_size
        self._waiting, self._thread = deque[_Waiting](), ThreadPoolExecutor(1)

    async def score(self, samples: Sequence[Any], place: str) -> list[Any]:
        """Return the results, or raise the first error under ``place[index]``. Cancelling drops what is left."""
        self._waiting.append(request := _Waiting(samples))
        try:
            await self.alone(lambda: self._work_until(request))
        finally:
            request.samples = ()
        if isinstance(request.error, InputError):
            raise InputError(f"{place}[{len(request.results)}]: {request.error}")
        if request.error:
            raise request.error
        return request.results

    async def alone(self, work: Callable[[], T]) -> T:
        """Run on the model's thread, in turn."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _work_until(self, request: _Waiting) -> None:
        while self._waiting and (self._waiting[0].over or not request.over):
            batch = [self._waiting.popleft()]
            while self._waiting and 0 < sum(len(each.samples) for each in batch) < self._batch_size:
                batch.append(self._waiting.popleft())
            self._run(batch)

    def _run(self, batch: list[_Waiting]) -> None:
        owners = deque[_Waiting]()

        def samples() -> Iterator[Any]:
            for request in batch:
                for sample in request.samples[len(request.results) :]:
                    if not request.over:
                        owners.append(request)
                        yield sample

        try:
            for result in self._stream(samples()):
                if not (owner := owners.popleft()).over:
                    if isinstance(result, InputError):
                        owner.error = result
                    else:
                        owner.results.append(result)
                if all(request.over for request in batch):
                    break
        except Exception as error:
            if len(batch) == 1:
                batch[0].error = error
            else:  # Apart, only the request at fault fails.
                for request in batch:
                    self._run([request])
