"""Sharing PyTorch's CPU threads out among images, which keeps them busier than splitting each operation does."""

import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

T = TypeVar("T")
R = TypeVar("R")


def map_on_cores(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Return the results in order. ``work`` may not see the caller's gradient or autocast mode."""
    cores = torch.get_num_threads()
    workers = math.gcd(cores, len(items))
    if workers == 1 or not items:
        return [work(item) for item in items]
    ready = threading.Barrier(workers + 1)

    def take_share() -> None:
        torch.get_num_threads()  # A thread's first call resets its count to the default.
        torch.set_num_threads(cores // workers)
        ready.wait()

    with ThreadPoolExecutor(workers, initializer=take_share) as pool:
        results = pool.map(work, items)
        ready.wait()
        torch.set_num_threads(cores)  # Each worker has also changed the default for new threads.
        return list(results)
