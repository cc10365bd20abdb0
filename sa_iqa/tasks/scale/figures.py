"""GenScale's figures, and agreement between two judges' levels."""

from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import ArrayLike
from torchmetrics.functional.classification import multiclass_cohen_kappa

from sa_iqa.evaluation import metrics
from sa_iqa.tasks.scale.ratio import PLAUSIBLE, level_of

Figures = dict[str, Any]
_MET = 0.1


def _means(values: dict[str, pd.Series], groups: pd.Series) -> Figures:
    """Each mean, with its interval by group."""
    figures: Figures = {}
    for name, series in values.items():
        mean = metrics.share(series, groups[series.index])
        figures |= {name: mean["share"], f"{name}_interval": mean["interval"]}
    return figures


def kappa(first: ArrayLike, second: ArrayLike) -> float | None:
    """Quadratic-weighted, on whole levels. It is undefined where both judges give one and the same level."""
    x, y = (torch.tensor(np.asarray(levels, int)) - 1 for levels in (first, second))
    return None if len({*x.tolist(), *y.tolist()}) < 2 else float(multiclass_cohen_kappa(x, y, 5, "quadratic"))


def agreement(levels: pd.Series, reference: pd.Series, groups: pd.Series) -> Figures:
    gaps, x, y = (levels - reference).abs(), levels.to_numpy(), reference.to_numpy()
    figures = {"n": len(gaps)} | _means({"exact": gaps == 0, "within_one": gaps <= 1, "mae": gaps}, groups)
    interval = metrics.interval(lambda i: kappa(x[i], y[i]), groups[gaps.index]) if len(gaps) else None
    return figures | {"kappa": kappa(x, y), "kappa_interval": interval}


def scenario_figures(pairs: pd.DataFrame) -> Figures:
    """``pairs`` are those that a judge looked at. An invalid one has no level, and counts only in the valid share."""
    valid = pairs.dropna(subset="level")
    off = valid["level"] - PLAUSIBLE
    means = {
        "scale_accuracy": off == 0,
        "scale_error": off.abs(),
        "severe_rate": off.abs() == 2,
        "mean_regression": off * np.log(valid["true_ratio"]) < 0,
        "valid_share": pairs["level"].notna(),
    }
    figures: Figures = {"n": len(valid), "invalid": len(pairs) - len(valid)}
    if len(matched := valid.dropna(subset="source_level")):
        means["gain"] = gain = (matched["source_level"] - PLAUSIBLE).abs() - off[matched.index].abs()
        figures |= {"matched": len(gain), "better": int((gain > 0).sum()), "worse": int((gain < 0).sum())}
    if len(met := (pairs["achieved_factor"] / pairs["asked_factor"]).dropna()):
        means |= {"factor_error": np.log(met).abs(), "factor_met": (met - 1).abs() <= _MET}
        figures["factors"] = len(met)
    figures |= _means(means, pairs["group"])
    if len(compared := valid.dropna(subset="reference_level")):
        figures["agreement"] = agreement(compared["level"], compared["reference_level"], compared["group"])
    return figures


def judge_figures(notes: pd.DataFrame, groups: pd.Series) -> Figures:
    """What a run on labelled scenes reports: each judge's agreement with the labels, and what obscuring pays."""
    numbers = notes.drop(columns=["scene", "layout", "altered"], errors="ignore").astype(float)
    numbers["measured_level"] = numbers["measured_factor"].map(level_of)
    clear, truth = notes["altered"] == "no", numbers["true_level"]
    parts = {"all scenes": clear} | {name: clear & (notes["layout"] == name) for name in notes["layout"].unique()}
    judges = {
        "this model": "level",
        "measured judge": "measured_level",
        "grey images": "grey_level",
        "untrained backbone": "untrained_level",
    }
    figures: Figures = {
        "judges": {
            part: {
                judge: agreement(numbers[column][chosen], truth[chosen], groups)
                for judge, column in judges.items()
                if column in numbers
            }
            for part, chosen in parts.items()
        }
    }
    if "true_factor" in numbers:
        errors = (numbers["measured_factor"] / numbers["true_factor"] - 1).abs()
        figures |= _means({"measured_ratio_error": errors[clear & (notes["layout"] == "one plane")]}, groups)
        before = notes["scene"].map(numbers["reward"][clear].set_axis(notes["scene"][clear]))
        changes = (numbers["reward"] - before)[~clear].dropna()
        figures["obscuring"] = {
            str(name): {"n": len(own), "mean_change": float(own.mean()), "largest_change": float(own.max())}
            for name, own in changes.groupby(notes["altered"])
        }
    return figures
