"""Collecting every bad row, so that one message can name them all."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sa_iqa.errors import InputError, first_few


class Fault(NamedTuple):
    name: str
    fix: str


class BadRow(Exception):
    def __init__(self, fault: Fault, detail: str) -> None:
        self.fault, self.detail = fault, detail


class Problem(NamedTuple):
    place: str
    fault: Fault
    detail: str


class Problems:
    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)

    def __len__(self) -> int:
        """Count rows, however many faults each has."""
        return len({problem.place for problem in self})

    def add(self, place: str, fault: Fault, detail: str) -> None:
        self._found[Problem(place, fault, detail)] = None

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Record a :class:`BadRow` that the block raises, and go on."""
        try:
            yield
        except BadRow as bad:
            self.add(place, bad.fault, bad.detail)

    def error(self, advice: str, most: int = 5) -> InputError:
        by_fault = defaultdict(list)
        for problem in self:
            by_fault[problem.fault].append(problem)
        lines = [f"The data has {_rows(len(self))} that cannot be used."]
        for fault, problems in by_fault.items():
            lines.append(f"{fault.name} ({_rows(len({problem.place for problem in problems}))}). {fault.fix}")
            lines.append("  " + first_few([f"{problem.place}: {problem.detail}" for problem in problems], "\n  ", most))
        return InputError("\n".join([*lines, advice]).strip())


def _rows(count: int) -> str:
    return f"{count} row" if count == 1 else f"{count} rows"
