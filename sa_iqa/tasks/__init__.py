"""The registry of tasks. Looking one up loads neither torch nor Lightning."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, ClassVar

from sa_iqa.errors import unknown


class Task:
    """All that the rest of the package knows of one kind of judgement.

    A class is given as itself or as ``"module:Class"``, which is imported only when it is needed.
    """

    reward: ClassVar[type | str]
    """The ``Reward`` that scores with its dimensions."""
    data_modules: ClassVar[Mapping[str, type | str]]
    """By ``data.kind``."""
    built_in: ClassVar[tuple[str, ...]] = ()
    """Names that stand for a model, and which its reward class opens."""

    @property
    def reward_class(self) -> Any:
        return _imported(self.reward)


TASKS: dict[str, type[Task] | str] = {
    "rating": "sa_iqa.tasks.rating:RatingTask",
    "edit": "sa_iqa.tasks.edit:EditTask",
    "scale": "sa_iqa.tasks.scale:ScaleTask",
}


def get_task(name: str) -> Task:
    if name not in TASKS:
        raise unknown("task", name, TASKS)
    return _imported(TASKS[name])()


def _imported(thing: type | str) -> Any:
    return resolve_name(thing) if isinstance(thing, str) else thing
