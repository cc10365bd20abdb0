"""Judging an edit of one instance among several: reading the reference, measuring the change, cutting the crops."""

from sa_iqa.tasks import Task


class EditTask(Task):
    reward = "sa_iqa.tasks.edit.reward:EditReward"
    built_in = ("measured-edit",)
