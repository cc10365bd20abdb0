"""Lightning callbacks for a ``RewardModule``."""

from sa_iqa.callbacks.best_epoch import BestEpoch
from sa_iqa.callbacks.checkpoint import LastCheckpoint
from sa_iqa.callbacks.publish import PublishBest

__all__ = ["BestEpoch", "LastCheckpoint", "PublishBest"]
