"""Image reward models trained from human ratings.

The names in ``__all__`` are the whole Python interface. Submodules are internal and may change.
"""

from typing import TYPE_CHECKING, Any

from sa_iqa.errors import InputError

if TYPE_CHECKING:
    from sa_iqa.tasks.edit.reward import EditReward
    from sa_iqa.tasks.rating.reward import RewardModel
    from sa_iqa.tasks.scale.reward import ScaleReward

__version__ = "0.1.0"
__all__ = ["EditReward", "InputError", "RewardModel", "ScaleReward"]
_MODULES = {"EditReward": "edit", "RewardModel": "rating", "ScaleReward": "scale"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line answers without loading torch.
    if name in _MODULES:
        from importlib import import_module

        return getattr(import_module(f"sa_iqa.tasks.{_MODULES[name]}.reward"), name)
    raise AttributeError(f"module 'sa_iqa' has no attribute {name!r}")
