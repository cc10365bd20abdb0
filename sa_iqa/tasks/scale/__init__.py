"""Judging one object's size beside another's: their true ratio, finding and measuring them, and the crops."""

from sa_iqa.tasks import Task


class ScaleTask(Task):
    reward = "sa_iqa.tasks.scale.reward:ScaleReward"
    built_in = ("measured-scale",)
