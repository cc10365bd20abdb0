"""Rating one image, perhaps with its prompt."""

from sa_iqa.tasks import Task


class RatingTask(Task):
    reward = "sa_iqa.tasks.rating.reward:RewardModel"
