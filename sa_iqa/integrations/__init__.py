"""Rewards inside RL trainers, in process or through a server. Importing this loads neither torch nor transformers."""

from typing import TYPE_CHECKING, Any

from sa_iqa.integrations.client import RewardClient, ServerError
from sa_iqa.integrations.trainers import alignprop, combine, edit_r1, flow_grpo, refl, trl, verl

if TYPE_CHECKING:
    from sa_iqa.integrations.metric import RewardMetric

__all__ = [
    "RewardClient",
    "RewardMetric",
    "ServerError",
    "alignprop",
    "combine",
    "edit_r1",
    "flow_grpo",
    "refl",
    "trl",
    "verl",
]


def __getattr__(name: str) -> Any:
    if name == "RewardMetric":
        from sa_iqa.integrations.metric import RewardMetric

        return RewardMetric
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
