"""Several runs side by side. All are measured on the same rows, so differences get paired intervals."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from sa_iqa.errors import InputError
from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.predictions import TAG, Predictions
from sa_iqa.evaluation.report import number


def compare(runs: Mapping[str, Predictions], parts: bool, seconds: Mapping[str, float]) -> str:
    """Return one Markdown table per dimension. With ``parts``, a run's readout and adapter get rows before its own.

    ``seconds`` has the time for an image, of those runs that were timed.
    """
    dimensions = dict.fromkeys(name for run in runs.values() for name in run.dimensions)
    return "\n\n".join(
        _table(name, {label: run.only(name) for label, run in runs.items() if name in run.dimensions}, parts, seconds)
        for name in dimensions
    )


def _table(dimension: str, runs: Mapping[str, Predictions], parts: bool, seconds: Mapping[str, float]) -> str:
    shared = _shared(dimension, runs)
    rows, pairs = shared.rows, shared.pairs
    scores, labels = _aligned(dimension, runs, rows, parts), rows["mos"].to_numpy()
    groups, preference = metrics.units(rows, pairs), pairs["preference"].to_numpy()
    a, b = (pd.Index(rows["id"]).get_indexer(pairs[side]) for side in ("first", "second"))
    name, bounds = ("pair accuracy", metrics.SHARE) if len(pairs) else ("SRCC", metrics.CORRELATION)
    cross_validated = any(run.folds for run in runs.values())

    def figure(values: np.ndarray, chosen: np.ndarray) -> float | None:
        if len(pairs):
            return metrics.pair_accuracy((values[a] - values[b])[chosen], preference[chosen])
        return metrics.srcc(values[chosen], labels[chosen])

    def cell(values: np.ndarray, baseline: np.ndarray | None = None) -> str:
        def measure(chosen: np.ndarray) -> float | None:
            value, other = figure(values, chosen), 0 if baseline is None else figure(baseline, chosen)
            return None if value is None or other is None else value - other

        if (value := measure(np.arange(len(groups)))) is None:
            return "undefined"
        style = ".3f" if baseline is None else "+.3f"
        ends = metrics.interval(measure, groups, bounds if baseline is None else None, cross_validated)
        return f"{value:{style}}" + (f" ({ends[0]:{style}} to {ends[1]:{style}})" if ends else "")

    tags = [] if len(pairs) else [column for column in rows if column.startswith(TAG) and rows[column].notna().any()]
    header = [dimension, name, "against the first", "against the row above"]
    header += [] if len(pairs) else ["PLCC", *(f"SRCC within {tag.removeprefix(TAG)}" for tag in tags)]
    header += ["seconds an image"] * (timed := any(label in seconds for label in runs))
    lines, columns = [header, ["---"] * len(header)], list(scores.values())
    for index, (label, values) in enumerate(scores.items()):
        changes = [cell(values, columns[other]) if index else "" for other in (0, index - 1)]
        more = [] if len(pairs) else [metrics.plcc(values, labels), *(_within(values, labels, rows[t]) for t in tags)]
        speed = [f"{seconds[label]:.3g}" if label in seconds else "not timed"] * timed
        lines.append([label.replace("|", r"\|"), cell(values), *changes, *map(number, more), *speed])
    paragraphs = ["\n".join(f"| {' | '.join(line)} |" for line in lines)]
    if any(len(run.rows) > len(rows) for run in runs.values()):
        counts = ", ".join(f"{label} has {len(run.rows)}" for label, run in runs.items())
        paragraphs.append(f"Compared on the {len(rows)} rows that the runs share ({counts}).")
    if why := metrics.why_no_interval(groups):
        paragraphs.append(f"For {dimension}, {why}")
    return "\n\n".join(paragraphs)


def _shared(dimension: str, runs: Mapping[str, Predictions]) -> Predictions:
    """Return the first run's rows that every run scored, and its pairs among them."""
    first = next(iter(runs.values()))
    ids = set.intersection(*(set(run.rows["id"]) for run in runs.values()))
    pairs = first.pairs[first.pairs["first"].isin(ids) & first.pairs["second"].isin(ids)]
    if not ids or (pairs.empty and not first.pairs.empty):
        raise InputError(
            f"{' and '.join(runs)} scored different examples of {dimension}, and share none. "
            "Evaluate them on the same data, with the same data.split_seed and evaluation.split."
        )
    return Predictions(first.rows[first.rows["id"].isin(ids)], pairs)


def _aligned(
    dimension: str, runs: Mapping[str, Predictions], shared: pd.DataFrame, parts: bool
) -> dict[str, np.ndarray]:
    """Return each run's scores, in the order of the shared rows."""
    scores: dict[str, np.ndarray] = {}
    for label, run in runs.items():
        rows = run.rows.set_index("id").loc[shared["id"]]
        if not np.allclose(rows["mos"], shared["mos"], equal_nan=True):
            raise InputError(
                f"{next(iter(runs))} and {label} have different labels for {dimension}. "
                "Evaluate both models on the same table, and compare those results."
            )
        if parts and rows[["score_readout", "score_adapter"]].notna().all(axis=None):
            scores |= {f"{label}, {part} alone": rows[f"score_{part}"].to_numpy() for part in ("readout", "adapter")}
        scores[label] = rows["score_pred"].to_numpy()
    return scores


def _within(scores: np.ndarray, labels: np.ndarray, tag: pd.Series) -> float | None:
    each = [metrics.srcc(scores[rows], labels[rows]) for rows in tag.groupby(tag).indices.values()]
    defined = [value for value in each if value is not None]
    return float(np.mean(defined)) if defined else None
