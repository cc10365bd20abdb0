"""A verdict that also says how a cross-validated figure came about, and what more labels would bring."""

from collections.abc import Mapping
from typing import Any

from sa_iqa.models.verdict import Verdict, verdict

_WORTH_IT = 0.02
"""A smaller gain from twice the labels is lost in a small table's noise."""


def full_verdict(figures: Mapping[str, Any]) -> Verdict:
    """``figures`` is one entry of ``metrics.json``."""
    headline, (data, agreement, *rest) = plain = verdict(figures)
    if not figures.get("folds"):
        return plain
    how = f"Each was scored by a fit that had seen nothing of its group, in {figures['folds']} folds."
    if "fitted_on" in figures:
        how += f" The model itself was then fitted on all {figures['fitted_on']:,} rows."
    return Verdict(headline, [data, ("Cross-validated:", how), agreement, *_more_labels(figures), *rest])


def _more_labels(figures: Mapping[str, Any]) -> list[tuple[str, str]]:
    key, labels, chance = ("srcc", "ratings", 0) if "rmse" in figures else ("pair_accuracy", "pairs", 0.5)
    if (expected := figures.get("with_twice_the_labels")) is None:
        return []
    (fewer, before), (most, now) = figures["learning_curve"][-2:]
    seen = f"Fits on {fewer} {labels} reached {before:.2f}, and on {most} they reached {now:.2f}."
    if not (ends := figures.get(f"{key}_interval")) or ends[0] <= chance:
        return [(f"More {labels}?", f"Too early to tell. {seen}")]
    answer = "They should help" if expected - now >= _WORTH_IT else "The curve is flat so far"
    return [(f"More {labels}?", f"{answer}. {seen} A rough guess for twice as many is {expected:.2f}.")]
