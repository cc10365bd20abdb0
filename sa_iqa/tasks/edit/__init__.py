"""Judging an edit of one instance among several: reading the reference, measuring the change, cutting the crops."""

from pathlib import Path
from typing import Any

from sa_iqa.tasks import Task


class EditTask(Task):
    reward = "sa_iqa.tasks.edit.reward:EditReward"
    commands = "sa_iqa.tasks.edit.commands:app"
    built_in = ("measured-edit",)
    data_modules = dict.fromkeys(("cases", "coco", "demo"), "sa_iqa.data_modules:OrdinalDataModule")

    def figures(self, predictions: Any) -> Any:
        from sa_iqa.tasks.edit.figures import edit_figures

        return edit_figures(predictions)

    def tables(self, figures: Any) -> Any:
        from sa_iqa.tasks.edit.figures import edit_tables

        return edit_tables(figures)

    def judge_outputs(self, settings: Any, folder: Path, device: Any) -> Any:
        from sa_iqa.tasks.edit.benchmark import evaluate_editors

        return evaluate_editors(settings, folder, device)

    def snippet(self, name: str, spec: Any, model: str) -> str:
        arguments = 'source="source.jpg", instruction="Make the leftmost cup red."'
        return f'{super().snippet(name, spec, model)}\nresults = reward.score(["image.jpg"], {arguments})'
