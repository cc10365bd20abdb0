"""Several runs side by side. Each is resampled on the same groups, so differences get paired intervals."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from sa_iqa.errors import InputError, first_few
from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.predictions import TAG, Predictions
from sa_iqa.evaluation.report import number


def compare(runs: Mapping[str, Predictions], parts: bool = False) -> str:
    """Return one Markdown table per dimension. With ``parts``, a run's readout and adapter get rows before its own."""
    dimensions = dict.fromkeys(name for run in runs.values() for name in run.dimensions)
    return "\n\n".join(
        _table(name, {label: run.only(name) for label, run in runs.items() if name in run.dimensions}, parts)
        for name in dimensions
    )


def _table(dimension: str, runs: Mapping[str, Predictions], parts: bool) -> str:
    first = next(iter(runs.values()))
    scores = _aligned(dimension, runs, parts)
    rows, pairs = first.rows, first.pairs
    labels = rows["mos"].to_numpy()
    if len(pairs):
        a, b = (pd.Index(rows["id"]).get_indexer(pairs[side]) for side in ("first", "second"))
        name, groups, preference = "pair accuracy", rows["group"].iloc[a], pairs["preference"].to_numpy()

        def figure(values: np.ndarray, chosen: np.ndarray) -> float | None:
            return metrics.pair_accuracy((values[a] - values[b])[chosen], preference[chosen])
    else:
        name, groups = "SRCC", rows["group"]

        def figure(values: np.ndarray, chosen: np.ndarray) -> float | None:
            return metrics.srcc(values[chosen], labels[chosen])

    samples = [np.arange(len(groups)), *metrics.resamples(groups)]
    figures = [np.array([figure(values, chosen) for chosen in samples], float) for values in scores.values()]
    tags = [] if len(pairs) else [column for column in rows if column.startswith(TAG) and rows[column].notna().any()]
    header = [dimension, name, "against the first", "against the row above"]
    header += [] if len(pairs) else ["PLCC", *(f"SRCC within {tag.removeprefix(TAG)}" for tag in tags)]
    lines = [header, ["---"] * len(header)]
    for index, (label, values) in enumerate(scores.items()):
        changes = [_cell(figures[index] - figures[other], "+.3f") if index else "" for other in (0, index - 1)]
        more = [] if len(pairs) else [metrics.plcc(values, labels), *(_within(values, labels, rows[t]) for t in tags)]
        lines.append([label.replace("|", r"\|"), _cell(figures[index], ".3f"), *changes, *map(number, more)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _aligned(dimension: str, runs: Mapping[str, Predictions], parts: bool) -> dict[str, np.ndarray]:
    """Return each run's scores, in the order of the first run's rows."""
    first_label, first = next(iter(runs.items()))
    scores: dict[str, np.ndarray] = {}
    for label, run in runs.items():
        if odd := sorted(set(run.rows["id"]) ^ set(first.rows["id"])):
            raise InputError(
                f"{first_label} and {label} scored different examples of {dimension} ({first_few(odd, most=3)}). "
                "Evaluate both with the same data settings and seed."
            )
        rows = run.rows.set_index("id").loc[first.rows["id"]]
        if not np.allclose(rows["mos"], first.rows["mos"], equal_nan=True):
            raise InputError(f"{first_label} and {label} have different labels for {dimension}. Use the same data.")
        if parts and rows[["score_readout", "score_adapter"]].notna().all(axis=None):
            scores |= {f"{label}, {part} alone": rows[f"score_{part}"].to_numpy() for part in ("readout", "adapter")}
        scores[label] = rows["score_pred"].to_numpy()
    return scores


def _cell(figures: np.ndarray, style: str) -> str:
    """Format a figure, which is followed by its resampled values."""
    if np.isnan(figures[0]):
        return "undefined"
    if np.isnan(figures[1:]).all():
        return f"{figures[0]:{style}}"
    low, high = np.nanquantile(figures[1:], [0.025, 0.975])
    return f"{figures[0]:{style}} ({low:{style}} to {high:{style}})"


def _within(scores: np.ndarray, labels: np.ndarray, tag: pd.Series) -> float | None:
    each = [metrics.srcc(scores[rows], labels[rows]) for rows in tag.groupby(tag).indices.values()]
    defined = [value for value in each if value is not None]
    return float(np.mean(defined)) if defined else None
