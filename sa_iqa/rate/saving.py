"""Saving a model: the run that the printed command would make, and then its scores for the unrated images."""

import logging
from collections.abc import Callable, Sequence

from sa_iqa.console import printing_progress
from sa_iqa.errors import InputError
from sa_iqa.rate.jobs import Report
from sa_iqa.rate.study import Item
from sa_iqa.runs.folder import REPORT
from sa_iqa.runs.results import print_results
from sa_iqa.runs.train import train_as_given
from sa_iqa.settings.load import parse_arguments


class _Progress(logging.Handler):
    def __init__(self, report: Callable[[Report], None]) -> None:
        super().__init__(logging.INFO)
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.INFO:
            self._report({"doing": record.getMessage()})


def save(report: Callable[[Report], None], _: object, settings: Sequence[str], unrated: Sequence[Item]) -> None:
    logging.getLogger("sa_iqa").addHandler(progress := _Progress(report))
    with printing_progress():
        # Lightning would start each further process by running the whole command again.
        print_results(run := train_as_given(parse_arguments([*settings, "trainer.devices=1"])))
        logging.getLogger("sa_iqa").removeHandler(progress)
        warnings = [f"{name}: {warning}" for name, figures in run.metrics.items() for warning in figures["warnings"]]
        report({"doing": "", "model": str(run.model_folder), "report": str(run.folder / REPORT), "warnings": warnings})
        results = run.model.stream(map(_sample, unrated)) if unrated else ()
        for item, result in zip(unrated, results, strict=True):
            if isinstance(result, InputError):
                report({"unscored": f"Not ranked: {item.images[0]}: {result}"})
            else:
                report({"scored": (item.id, {"": result.reward} if item.source else result.dimensions)})


def _sample(item: Item) -> dict[str, str | None]:
    about = {"source": item.source, "instruction": item.prompt} if item.source else {"prompt": item.prompt or None}
    return {"image": item.images[0], **about}
