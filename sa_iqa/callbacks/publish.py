"""Publishing from a run, which a failed upload never costs."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from pytorch_lightning import Callback, LightningModule, Trainer

from sa_iqa.callbacks.best_epoch import BestEpoch
from sa_iqa.callbacks.export import unfinished
from sa_iqa.errors import InputError
from sa_iqa.integrations.hub import Repository
from sa_iqa.models.folder import save_scorer
from sa_iqa.models.scorer import Scorer

log = logging.getLogger(__name__)


def publish_or_warn(repository: Repository, folder: Path, advice: str) -> None:
    try:
        log.info("Published: %s", repository.publish(folder))
    except (InputError, OSError) as error:
        log.warning("Nothing was published. %s %s", error, advice)


class PublishBest(Callback):
    """Publishes each new best adapter, from rank 0 alone. It must come after ``best`` among the callbacks."""

    def __init__(self, repository: Repository, scorer: Scorer, best: BestEpoch) -> None:
        self._repository, self._scorer, self._best = repository, scorer, best

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        history, name = self._best.history, self._best.label
        if (
            trainer.is_global_zero
            and not trainer.sanity_checking
            and history["best"] == len(history["validations"]) - 1
        ):
            with TemporaryDirectory() as temporary:
                folder = Path(temporary, "model")
                save_scorer(self._scorer, folder, {name: unfinished(self._scorer.dimensions[name], self._best)})
                publish_or_warn(self._repository, folder, "Training goes on.")
