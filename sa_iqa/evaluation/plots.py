"""The report's pictures, as data URLs. Nothing here touches Matplotlib's global state."""

import base64
import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

_BLUE, _ORANGE = "#2563a8", "#d9730d"


def _url(file: io.BytesIO, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def _axes(x_label: str, y_label: str) -> Any:
    axes = Figure(figsize=(3.9, 3.5), layout="constrained").subplots()
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _finish(axes: Any) -> str:
    file = io.BytesIO()
    axes.figure.savefig(file, format="png", dpi=150)
    return _url(file, "png")


def scatter(rows: pd.DataFrame) -> str:
    axes = _axes("rating", "score")
    axes.scatter(rows["mos"], rows["score_pred"], s=12, alpha=0.5, color=_BLUE, linewidths=0)
    if rows["mos"].between(1, 5).all() and rows["score_pred"].between(1, 5).all():
        axes.plot([1, 5], [1, 5], color="grey", linewidth=0.8)
    return _finish(axes)


def margins(differences: pd.Series, preference: pd.Series) -> str:
    axes = _axes("winner's score less loser's", "pairs")
    axes.hist((differences * np.sign(preference - 0.5))[preference != 0.5], bins=30, color=_BLUE)
    axes.axvline(0, color="grey", linewidth=0.8)
    return _finish(axes)


def loss_curve(losses: Sequence[float]) -> str:
    axes = _axes("batch", "training loss")
    series = pd.Series(losses, index=range(1, len(losses) + 1))
    axes.plot(series, color=_BLUE, alpha=0.25, linewidth=0.8)
    axes.plot(series.rolling(max(1, len(series) // 12), min_periods=1, center=True).mean(), color=_BLUE)
    return _finish(axes)


def validation_curve(history: Mapping[str, Any]) -> str:
    axes = _axes("epoch", f"adapter's validation {history['figure']}")
    points = pd.DataFrame(history["validations"], dtype=float)
    axes.plot(points["epoch"], points["value"], "o-", color=_BLUE)
    if history["best"] is not None:
        axes.plot(*points.loc[history["best"], ["epoch", "value"]], "o", color=_ORANGE, markersize=10, label="kept")
        axes.legend(frameon=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    return _finish(axes)


def learning_curve(figures: Mapping[str, Any]) -> str:
    """``figures`` is a cross-validated entry of ``metrics.json``."""
    rated = "rmse" in figures
    key, chance = ("srcc", 0) if rated else ("pair_accuracy", 0.5)
    axes = _axes(f"{'ratings' if rated else 'pairs'} fitted on", f"held-out {'SRCC' if rated else 'pair accuracy'}")
    counts, values = map(list, zip(*figures["learning_curve"], strict=True))
    axes.plot(counts, values, "o-", color=_BLUE, label="measured")
    if ends := figures.get(f"{key}_interval"):
        axes.vlines(counts[-1], *ends, color=_BLUE, alpha=0.25, linewidth=6, label="95% interval")
    if ends and ends[0] > chance and (expected := figures["with_twice_the_labels"]) is not None:
        counts.append(2 * counts[-1])
        axes.plot(counts[-2:], [values[-1], expected], "o--", color=_ORANGE, markevery=[1], label="rough guess")
    axes.axhline(chance, color="grey", linewidth=0.8)
    axes.set(xscale="log", ylim=(None, 1))
    axes.set_xticks(counts, map(str, counts))
    axes.minorticks_off()
    axes.legend(frameon=False)
    return _finish(axes)


def thumbnail(image: Image.Image, side: int = 256) -> str:
    image.thumbnail((side, side))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return _url(file, "jpeg")
