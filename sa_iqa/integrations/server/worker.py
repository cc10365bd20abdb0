"""Batching across clients: whatever arrives while the model is busy goes into its next pass."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple, TypeVar

from sa_iqa.rewards.base import Outcome, Sample

T = TypeVar("T")


class _Job(NamedTuple):
    samples: Sequence[Sample]
    result: list[list[Outcome] | Exception]


class Worker:
    def __init__(self, score: Callable[[Sequence[Sample]], list[Outcome]], batch_size: int) -> None:
        self._score, self._batch_size = score, batch_size
        self._waiting, self._thread = deque[_Job](), ThreadPoolExecutor(1)

    async def score(self, samples: Sequence[Sample]) -> list[Outcome]:
        job = _Job(samples, [])
        self._waiting.append(job)
        await self.alone(lambda: self._work_until(job))
        if isinstance(result := job.result.pop(), Exception):
            raise result
        return result

    async def alone(self, work: Callable[[], T]) -> T:
        """Run on the model's thread, in turn."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _work_until(self, job: _Job) -> None:
        while not job.result:
            batch = [self._waiting.popleft()]
            while self._waiting and sum(len(each.samples) for each in batch) < self._batch_size:
                batch.append(self._waiting.popleft())
            self._run(batch)

    def _run(self, batch: list[_Job]) -> None:
        try:
            outcomes = iter(self._score([sample for job in batch for sample in job.samples]))
        except Exception as error:
            if len(batch) == 1:
                batch[0].result.append(error)
                return
        else:
            for job in batch:
                job.result.append(list(islice(outcomes, len(job.samples))))
            return
        for job in batch:  # Apart, only the request at fault fails.
            self._run([job])
