"""Deciding whether a run draws a test split from its table, or keeps the table whole and cross-validates."""

import logging
from collections.abc import Mapping

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import Split
from sa_iqa.data_modules.preferences import PreferencesDataModule
from sa_iqa.data_modules.ratings import RatingsDataModule
from sa_iqa.data_modules.splits import Division, undivided
from sa_iqa.distill.tables import DistilledTables
from sa_iqa.models.backbones import backbone_class
from sa_iqa.models.backbones.dual_encoder import Siglip
from sa_iqa.settings import require
from sa_iqa.settings.schema import DataSettings, Settings
from sa_iqa.sources import locate
from sa_iqa.tasks import get_task
from sa_iqa.training.cross_validation import can_cross_validate

log = logging.getLogger(__name__)

FEWEST_TESTED = 100
"""Ratings or pairs. On fewer, the interval of a middling SRCC reaches more than 0.1 to either side."""
PROBE_IMAGES = 3
"""Each costs about 20 passes through the backbone, so the usual 8 would be much of a small table's run."""


def keep_whole(settings: Settings, data: RewardDataModule, tables: Mapping[str, Split]) -> dict[str, Division] | None:
    """Return each dimension's rows undivided, if the run is to cross-validate them."""
    asked, fewest = settings.cross_validate, min(len(rows.pairs or rows) for rows in tables.values())
    small = fewest * data.options.test_fraction < FEWEST_TESTED
    if not (asked is True or small):
        return None
    if own_split := _own_split(settings, data, tables):
        require(asked is not True, f"cross_validate=true {own_split}")
        return None
    if not asked:
        if data.options.test_fraction == DataSettings().test_fraction:
            _note(data, "cross_validate=true tests on every row, and fits by regression alone, with no epochs.")
        return None
    whole = {name: undivided(rows, data.options) for name, rows in tables.items()}
    if not all(can_cross_validate(each.splits["train"]) for each in whole.values()):
        require(asked is not True, "cross_validate=true needs more groups of rows. Add rows of other groups.")
        return None
    if _needs_steps(settings):
        fix = "Set backbone=siglip2_base and leave out model=, or for ratings or preferences set lora.enabled=false."
        require(asked is not True, f"cross_validate=true fits by regression, and this model needs epochs. {fix}")
        _note(data, f"This model needs epochs, so it is not cross-validated. {fix}")
        return None
    return whole


def _own_split(settings: Settings, data: RewardDataModule, tables: Mapping[str, Split]) -> str | None:
    """Say how the data or the settings rule cross-validation out."""
    if not isinstance(data, RatingsDataModule | PreferencesDataModule) or isinstance(data, DistilledTables):
        return "is for one table of people's ratings, preferences or edits. Remove it."
    if any(example.split in ("val", "test") for rows in tables.values() for example in rows.examples):
        return "tests on every row, but the data names validation or test rows. Remove the one or the other."
    if settings.evaluation.split != "test" or data.options.hold_out:
        return "tests on every row, so it takes neither evaluation.split nor data.hold_out. Remove them."
    return None


def _needs_steps(settings: Settings) -> bool:
    """A readout is a regression, and so is a dual encoder's head, unless its task has another kind."""
    if not settings.lora.enabled:
        return settings.training.whole_model
    head, folder = get_task(settings.task).head_class, locate(settings.backbone.name, settings.backbone.revision)
    return not (issubclass(backbone_class(folder), Siglip) and (head is None or hasattr(head, "set_linear")))


def _note(data: RewardDataModule, advice: str) -> None:
    data.not_checked.append(f"Its agreement on more than a small test split. {advice}")
    log.info("%s: the table is small, so its test split will say little. %s", ", ".join(data.dimensions), advice)
