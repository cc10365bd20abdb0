"""From predictions to the entries of ``metrics.json``, with every figure that the data allows."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from sa_iqa.data_modules.examples import SOURCE
from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.predictions import PARTS, TAG, Predictions, count_folds
from sa_iqa.settings.schema import SA_BENCH_DIMENSIONS
from sa_iqa.tasks import TASKS, get_task

Figures = dict[str, Any]

_NEGLIGIBLE = 0.005
"""Two models that all but agree have so narrow an interval that any difference lies outside it."""


def summarise(predictions: Predictions) -> dict[str, Figures]:
    names = predictions.dimensions
    summary = {name: _dimension(predictions.only(name)) for name in names}
    # SA-BENCH's paper pools the rows of its dimensions. Pooling unrelated scores would mean nothing.
    if len(names) > 1 and set(names) <= set(SA_BENCH_DIMENSIONS):
        summary["overall"] = _dimension(predictions, pooled=True)
    return summary


def _dimension(predictions: Predictions, pooled: bool = False) -> Figures:
    rows = predictions.rows
    figures: Figures = _headline(predictions, "score_pred") | {"n": len(rows)}
    figures |= {"folds": predictions.folds} if predictions.folds else {}
    figures |= _of_pairs(predictions) if len(predictions.pairs) else _of_ratings(rows)
    for part, column in PARTS.items():
        if rows[column].notna().all():
            figures[part] = _headline(predictions, column)
    if "earlier" in figures:
        figures["earlier"] |= gain(predictions)
    if not pooled and not len(predictions.pairs):
        figures |= _within_groups(rows) | _by_tags(rows) | _by_sources(rows)
    for task in map(get_task, TASKS):  # A file does not say which task it is of, so each looks for its own notes.
        figures |= task.figures(predictions)
    figures["collapsed"] = metrics.collapsed(rows["score_pred"])
    no_interval = metrics.why_no_interval(metrics.units(rows, predictions.pairs))
    figures["warnings"] = _warnings(figures) + [no_interval] * bool(no_interval)
    return figures


def _headline(predictions: Predictions, column: str) -> Figures:
    if len(predictions.pairs):
        accuracy = metrics.pair_accuracy(predictions.differences(column), predictions.pairs["preference"])
        return {"plcc": None, "srcc": None, "pair_accuracy": accuracy}
    return _correlations(predictions.rows, column)


def gain(predictions: Predictions) -> Figures:
    """For one dimension: by how much its SRCC, or its pair accuracy, is above the earlier model's on the same rows."""
    rows, pairs = predictions.rows, predictions.pairs
    figure, labels = (metrics.pair_accuracy, pairs["preference"]) if len(pairs) else (metrics.srcc, rows["mos"])
    read = predictions.differences if len(pairs) else rows.__getitem__
    now, before, truth = (column.to_numpy() for column in (read("score_pred"), read(PARTS["earlier"]), labels))

    def measure(chosen: np.ndarray) -> float | None:
        value, other = figure(now[chosen], truth[chosen]), figure(before[chosen], truth[chosen])
        return None if value is None or other is None else value - other

    return {
        "gain": measure(np.arange(len(truth))),
        "gain_interval": _interval(rows)(measure, metrics.units(rows, pairs)),
    }


def _interval(rows: pd.DataFrame) -> "partial[list[float] | None]":
    return partial(metrics.interval, cross_validated=count_folds(rows) > 0)


def _correlations(rows: pd.DataFrame, column: str = "score_pred") -> Figures:
    return {"plcc": metrics.plcc(rows[column], rows["mos"]), "srcc": metrics.srcc(rows[column], rows["mos"])}


def _of_ratings(rows: pd.DataFrame) -> Figures:
    scores, labels, units = rows["score_pred"].to_numpy(), rows["mos"].to_numpy(), metrics.units(rows)
    return {
        "plcc_interval": _interval(rows)(lambda i: metrics.plcc(scores[i], labels[i]), units, metrics.CORRELATION),
        "srcc_interval": _interval(rows)(lambda i: metrics.srcc(scores[i], labels[i]), units, metrics.CORRELATION),
        "krcc": metrics.krcc(scores, labels),
        "rmse": metrics.rmse(scores, labels),
        "plcc_logistic": metrics.logistic_plcc(scores, labels),
        "noise_ceiling": metrics.noise_ceiling(rows["mos"], rows["sd"], rows["raters"]),
    }


def _of_pairs(predictions: Predictions) -> Figures:
    pairs = predictions.pairs
    differences, preference = predictions.differences("score_pred").to_numpy(), pairs["preference"].to_numpy()
    groups = metrics.units(predictions.rows, pairs)
    return {
        "pairs": int((preference != 0.5).sum()),
        "pair_accuracy_interval": _interval(predictions.rows)(
            lambda i: metrics.pair_accuracy(differences[i], preference[i]), groups, metrics.SHARE
        ),
    }


def _within_groups(rows: pd.DataFrame) -> Figures:
    groups = metrics.within_groups(rows["score_pred"].to_numpy(), rows["mos"].to_numpy(), rows["group"])
    if groups.empty:
        return {}
    right, pairs, each = groups["right"].to_numpy(), groups["pairs"].to_numpy(), pd.Series(groups.index)
    return {
        "pair_accuracy": float(right.sum() / pairs.sum()),
        "pair_accuracy_interval": _interval(rows)(lambda i: right[i].sum() / pairs[i].sum(), each, metrics.SHARE),
        "pairs": int(pairs.sum()),
        "best_of_n": {
            "regret": float(groups["regret"].mean()),
            "regret_interval": _interval(rows)(lambda i: groups["regret"].to_numpy()[i].mean(), each),
            "random_regret": float(groups["random_regret"].mean()),
            "mean_n": float(groups["size"].mean()),
        },
    }


def _by_tags(rows: pd.DataFrame) -> Figures:
    tags = {
        column.removeprefix(TAG): {
            str(value): _correlations(part) | {"n": len(part)} for value, part in rows.groupby(column)
        }
        for column in rows
        if column.startswith(TAG) and rows[column].notna().any()
    }
    return {"by": tags} if tags else {}


def _by_sources(rows: pd.DataFrame) -> Figures:
    """Each source has its own raters and scale, so its own figures say more than those of all rows together."""
    if TAG + SOURCE not in rows:
        return {}
    parts = {str(name): part for name, part in rows.groupby(TAG + SOURCE)}
    figures = {name: _correlations(part) | _of_ratings(part) | {"n": len(part)} for name, part in parts.items()}
    return {"sources": figures} if len(parts) > 1 else {}


def _warnings(figures: Figures) -> list[str]:
    main = "pair_accuracy" if figures["srcc"] is None and "rmse" not in figures else "srcc"
    name = "pair accuracy" if main == "pair_accuracy" else "SRCC"
    untrained = figures.get("untrained", {}).get(main)
    beside = "" if untrained is None else f" The untrained backbone's {name} is {untrained:.3f}."
    if figures["collapsed"]:
        return [
            f"the model has collapsed: it gives every image almost the same score. Do not use it as a reward.{beside}"
        ]
    if figures[main] is None:
        return [f"{name} is undefined, because there are too few rows or their labels are all the same."]
    earlier = figures.get("earlier", {})
    if (ends := earlier.get("gain_interval")) and ends[1] < 0 and earlier["gain"] < -_NEGLIGIBLE:
        return [f"this round made it worse. The earlier model's {name} is {earlier[main]:.3f}."]
    if untrained is not None and figures[main] < untrained:
        return [f"training made it worse.{beside}"]
    return []
