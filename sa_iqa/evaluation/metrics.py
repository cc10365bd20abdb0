"""Agreement between scores and ratings, in float64. A figure that is undefined is None, never 0."""

import warnings
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import optimize, special, stats

COLLAPSED = 0.01
"""Scores whose standard deviation is under this many levels tell no images apart."""
FEWEST_GROUPS = 8
"""With fewer, the spread between groups is too uncertain for an interval to say anything."""
RESAMPLES = 200
"""The most times that an interval computes its figure. Any more groups than this are left out several at a time."""
CORRELATION, SHARE = (-1.0, 1.0), (0.0, 1.0)

Groups: TypeAlias = pd.Series | pd.DataFrame
"""Each row's group. A row with none is its own. A pair has two columns, one for each of its images."""


def _varies(*series: ArrayLike) -> bool:
    return all(np.size(values) > 1 and np.ptp(values) > 0 for values in series)


def collapsed(scores: ArrayLike) -> bool:
    return np.size(scores) > 1 and float(np.std(np.asarray(scores))) < COLLAPSED


def plcc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    x, y = np.asarray(scores, float), np.asarray(labels, float)
    return float(np.corrcoef(x, y)[0, 1]) if _varies(x, y) else None


def srcc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    # torchmetrics' own Spearman sums tied ranks in int32, which overflows on large tables.
    return plcc(stats.rankdata(np.asarray(scores, float)), stats.rankdata(np.asarray(labels, float)))


def krcc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    return float(stats.kendalltau(scores, labels).statistic) if _varies(scores, labels) else None


def rmse(scores: ArrayLike, labels: ArrayLike) -> float:
    return float(np.sqrt(np.mean((np.asarray(scores, float) - np.asarray(labels, float)) ** 2)))


def logistic_plcc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    """PLCC after the four-parameter logistic fit that many papers apply."""
    x, y = np.asarray(scores, float), np.asarray(labels, float)
    if len(x) < 5 or not _varies(x, y):
        return None
    x = (x - x.mean()) / x.std()

    def curve(p: np.ndarray) -> np.ndarray:
        return p[0] + (p[1] - p[0]) * special.expit(p[2] * (x - p[3]))

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)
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


def units(rows: pd.DataFrame, pairs: pd.DataFrame | None = None) -> Groups:
    """Return the groups for an interval over one dimension's predictions, or over its pairs if it has any."""
    names = rows.reindex(columns=["unit", "group", "id"]).astype(object)
    each = names["unit"].fillna(names["group"]).fillna(names["id"])
    if pairs is None or pairs.empty:
        return each
    return pd.DataFrame({side: pairs[side].map(each.set_axis(rows["id"])) for side in ("first", "second")})


def _codes(groups: Groups) -> np.ndarray:
    """Number the groups from 0, as ``(rows, columns)``."""
    names = pd.DataFrame(groups).to_numpy()
    codes = pd.factorize(names.ravel())[0].reshape(names.shape)
    fresh = codes.max(initial=-1) + 1 + np.arange(len(codes))[:, None]
    return np.unique(np.where(codes < 0, fresh, codes), return_inverse=True)[1].reshape(codes.shape)


def _effective_count(codes: np.ndarray) -> float:
    """Kish's count, which is smaller where a few groups hold most of the rows."""
    return codes.size**2 / max(1, int((np.bincount(codes.ravel()) ** 2).sum()))


def why_no_interval(groups: Groups) -> str | None:
    """Return the reason, or None if these rows get intervals."""
    codes = _codes(groups)
    if (worth := round(_effective_count(codes))) >= FEWEST_GROUPS:
        return None
    count = len(np.unique(codes))
    uneven = f" so uneven in size that they count as {worth}" if count >= FEWEST_GROUPS else ""
    return (
        f"there is no 95% interval, because the rows form only {count} independent group{'s' * (count != 1)}{uneven}, "
        f"and an interval needs {FEWEST_GROUPS}. The figures may be far off. Test on more prompts or pictures."
    )


def interval(
    figure: Callable[[np.ndarray], float | None],
    groups: Groups,
    bounds: tuple[float, float] | None = None,
    cross_validated: bool = False,
) -> list[float] | None:
    """The 95% interval of a figure that is computed from row positions, by leaving out one group at a time.

    This jackknife keeps its coverage with few groups, where a percentile bootstrap is too narrow.
    ``bounds`` is ``CORRELATION`` for Fisher's interval, ``SHARE`` for Wilson's, or None for a symmetric one.
    Rows that are ``cross_validated`` have trained each other's scores, which the jackknife cannot see.
    """
    if why_no_interval(groups):
        return None
    codes = _codes(groups)
    blocks = (np.random.default_rng(0).permutation(codes.max() + 1) % RESAMPLES)[codes]
    rests = (np.flatnonzero((blocks != block).all(axis=1)) for block in range(blocks.max() + 1))
    values = np.array([figure(np.arange(len(codes))), *(figure(rows) for rows in rests if len(rows))], float)
    if np.isnan(values).any():  # The figure is undefined, or rests on one group.
        return None
    value, variance = values[0], (len(values) - 2) * values[1:].var()
    t = stats.t.ppf(0.975, _effective_count(blocks) - 1)
    if cross_validated:
        # Two rows whose noise agrees by luck each raise the other's score. So their luck counts twice, which doubles
        # the variance where all is noise, and adds less the more of the labels the scores explain.
        agreement = max(0, {CORRELATION: value, SHARE: 2 * value - 1, None: 0}[bounds])
        t *= np.sqrt(2 - agreement**2)
    if bounds == CORRELATION:
        # A perfect order has an infinite z, so it counts as half of one swap short of perfect.
        highest = min(0.9999, 1 - 6 / len(codes) ** 3)
        z = np.arctanh(values.clip(-highest, highest))
        # No surer than independent normal rows would be.
        error = np.sqrt(max((len(z) - 2) * z[1:].var(), 1 / max(1, len(codes) - 3)))
        ends = np.tanh(z[0] + np.array([-t, t]) * error)
    elif bounds == SHARE:
        # One over the number of independent trials that would vary as much. If all agree, each group is one trial.
        weight = t**2 * (variance / (value * (1 - value)) if variance > 1e-20 else 1 / _effective_count(codes))
        reach = np.sqrt(weight * value * (1 - value) + weight**2 / 4)
        ends = ((value + weight / 2 + np.array([-reach, reach])) / (1 + weight)).clip(*SHARE)
    else:
        ends = value + np.array([-t, t]) * np.sqrt(variance)
    return [float(min(ends[0], value)), float(max(ends[1], value))]


def share(hits: pd.Series, groups: Groups) -> dict[str, Any]:
    """The share of true values, or the mean of numbers, with its interval and their count."""
    values = hits.to_numpy(float)
    if not len(values):
        return {"share": None, "interval": None, "n": 0}
    ends = interval(lambda rows: values[rows].mean(), groups, SHARE if hits.dtype == bool else None)
    return {"share": float(values.mean()), "interval": ends, "n": len(values)}
