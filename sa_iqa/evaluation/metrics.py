"""Agreement between scores and ratings, in float64. A figure that is undefined is None, never 0."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import ArrayLike
from scipy import optimize, special, stats
from torchmetrics.functional import mean_squared_error, pearson_corrcoef

COLLAPSED = 0.01
"""Scores whose standard deviation is under this many levels tell no images apart."""
RESAMPLES = 1000
"""Of each bootstrap. A table of over 5,000 rows gets a fifth as many."""


def _varies(*series: ArrayLike) -> bool:
    return all(np.size(values) > 1 and np.ptp(values) > 0 for values in series)


def collapsed(scores: ArrayLike) -> bool:
    return np.size(scores) > 1 and float(np.std(np.asarray(scores))) < COLLAPSED


def plcc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    if not _varies(scores, labels):
        return None
    # Standardised first, because torchmetrics gives NaN for a small variance.
    x, y = (torch.tensor(np.asarray(values), dtype=torch.float64) for values in (scores, labels))
    return float(pearson_corrcoef((x - x.mean()) / x.std(), (y - y.mean()) / y.std()))


def srcc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    # torchmetrics' own Spearman sums tied ranks in int32, which overflows on large tables.
    return plcc(stats.rankdata(scores), stats.rankdata(labels))


def krcc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    # SciPy sorts, where torchmetrics visits every pair.
    return float(stats.kendalltau(scores, labels).statistic) if _varies(scores, labels) else None


def rmse(scores: ArrayLike, labels: ArrayLike) -> float:
    x, y = (torch.tensor(np.asarray(values), dtype=torch.float64) for values in (scores, labels))
    return float(mean_squared_error(x, y, squared=False))


def logistic_plcc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    """PLCC after the four-parameter logistic fit that many papers apply."""
    x, y = np.asarray(scores, float), np.asarray(labels, float)
    if len(x) < 5 or not _varies(x, y):
        return None
    x = (x - x.mean()) / x.std()

    def curve(p: np.ndarray) -> np.ndarray:
        return p[0] + (p[1] - p[0]) * special.expit(p[2] * (x - p[3]))

    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        fit = optimize.least_squares(lambda p: curve(p) - y, [y.min(), y.max(), np.sign(plcc(x, y) or 1), 0])
    return plcc(curve(fit.x), y)


def noise_ceiling(labels: pd.Series, deviations: pd.Series, raters: pd.Series) -> float | None:
    """The PLCC that a perfect model would reach, given the standard error of each mean rating."""
    noise = (deviations**2 / raters).dropna()
    if noise.empty or not _varies(labels):
        return None
    return float(np.sqrt(max(0.0, 1 - noise.mean() / labels.var())))


def pair_credit(differences: ArrayLike, preference: ArrayLike) -> np.ndarray:
    """1 for a pair in people's order, 0 if reversed, a half for equal scores, and NaN for people's ties."""
    wanted = np.sign(np.asarray(preference, float) - 0.5)
    return np.where(wanted == 0, np.nan, (1 + np.sign(np.asarray(differences, float)) * wanted) / 2)


def pair_accuracy(differences: ArrayLike, preference: ArrayLike) -> float | None:
    credit = pair_credit(differences, preference)
    return None if np.isnan(credit).all() else float(np.nanmean(credit))


def within_groups(scores: np.ndarray, labels: np.ndarray, groups: pd.Series) -> pd.DataFrame:
    """For each group whose labels differ: its pairs, how many are in order, and what picking by score loses."""
    rows = []
    for members in groups.groupby(groups).indices.values():
        x, y = scores[members], labels[members]
        if _varies(y):
            pairs = (len(y) ** 2 - (np.unique(y, return_counts=True)[1] ** 2).sum()) / 2
            # Kendall's tau is the right pairs less the wrong ones, over the geometric mean of the untied pairs.
            untied_scores = (len(x) ** 2 - (np.unique(x, return_counts=True)[1] ** 2).sum()) / 2
            balance = (krcc(x, y) or 0) * np.sqrt(pairs * untied_scores)
            rows.append((pairs, (pairs + balance) / 2, y.max() - y[x == x.max()].mean(), y.max() - y.mean(), len(y)))
    return pd.DataFrame(rows, columns=["pairs", "right", "regret", "random_regret", "size"])


def resamples(groups: pd.Series) -> Iterator[np.ndarray]:
    """Yield seeded bootstrap samples of row positions. Whole groups are drawn, and a row with no group is its own."""
    codes = pd.factorize(groups)[0]
    codes = np.where(codes < 0, codes.max() + np.cumsum(codes < 0), codes)
    count, rng = codes.max() + 1, np.random.default_rng(0)
    for _ in range(0 if count < 2 else RESAMPLES if len(codes) <= 5000 else RESAMPLES // 5):
        yield np.repeat(np.arange(len(codes)), np.bincount(rng.integers(count, size=count), minlength=count)[codes])


def interval(figure: Callable[[np.ndarray], float | None], groups: pd.Series) -> list[float] | None:
    """The 95% bootstrap interval of a figure that is computed from row positions."""
    values = [value for rows in resamples(groups) if (value := figure(rows)) is not None]
    return np.quantile(values, [0.025, 0.975]).tolist() if values else None


def share(hits: pd.Series, groups: pd.Series) -> dict[str, Any]:
    """The share of true values, with its interval and their count."""
    values = hits.to_numpy(float)
    if not len(values):
        return {"share": None, "interval": None, "n": 0}
    return {"share": float(values.mean()), "interval": interval(lambda i: values[i].mean(), groups), "n": len(values)}
