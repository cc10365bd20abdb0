"""Rewards inside RL trainers, in process or through a server. These names import neither torch nor transformers."""

from sa_iqa.integrations.client import RewardClient, ServerError
from sa_iqa.integrations.trainers import alignprop, combine, edit_r1, flow_grpo, refl, trl, verl

__all__ = ["RewardClient", "ServerError", "alignprop", "combine", "edit_r1", "flow_grpo", "refl", "trl", "verl"]
