"""From the outputs' scores to win rates, diversity and a verdict. A prompt counts once, however many images it has."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.report import Table, number, with_interval
from sa_iqa.evaluation.summary import Figures
from sa_iqa.rewards.diversity import NARROWED

REWARD, DIMENSION = "reward", "score_"
"""The column of the reward, and the start of each dimension's."""
_CHANCE = 0.005
"""Among any number of equal generators, at most this share of runs names a winner."""
_NEGLIGIBLE = 0.05
"""A gain that is under this share of the deviation between prompts wins nothing, however steady it is."""
_WHOLE = "{:.0%}".format


def win_rate(first: pd.DataFrame, second: pd.DataFrame, column: str) -> Figures:
    """How often an image of the second beats one of the first for the same prompt. A tie counts a half."""
    pairs = first[["prompt", column]].merge(second[["prompt", column]], on="prompt")
    wins = ((1 + np.sign(pairs[f"{column}_y"] - pairs[f"{column}_x"])) / 2).groupby(pairs["prompt"]).mean()
    values = wins.to_numpy()
    ends = metrics.interval(lambda rows: values[rows].mean(), wins.index.to_series(), metrics.SHARE)
    return {"win_rate": float(values.mean()), "win_rate_interval": ends}


def ahead(rate: Figures) -> int | None:
    """Return 0 or 1 for the one that the whole 95% interval favours. Between equals, one pair in twenty has one."""
    low, high = rate["win_rate_interval"] or (0, 1)
    return 1 if low > 0.5 else 0 if high < 0.5 else None


def winners(rows: Mapping[str, pd.DataFrame], column: str) -> dict[tuple[str, str], str | None]:
    """Name, for each pair, the one that is ahead, if its mean is also higher by a margin that matters.

    Users compare many checkpoints, many times, so a winner takes far stronger evidence than an interval does: a paired
    t-test on the gains, under Benjamini and Hochberg's correction for the number of pairs.
    """
    leaders, chances = dict[tuple[str, str], str | None](), []
    for first, second in combinations(rows, 2):
        both, chance = (rows[first], rows[second]), 1.0
        leaders[first, second] = None
        if (side := ahead(win_rate(*both, column))) is not None:
            means = by_prompt(*both, column)
            gains = means[side] - means[1 - side]
            if gains.mean() > _NEGLIGIBLE * means.std().mean():
                leaders[first, second] = (first, second)[side]
                chance = 2 * stats.t.sf(gains.mean() / max(gains.sem(), 1e-12), len(gains) - 1)
        chances.append(chance)
    sure = np.atleast_1d(stats.false_discovery_control(chances)) < _CHANCE
    return {pair: leader if is_sure else None for (pair, leader), is_sure in zip(leaders.items(), sure, strict=True)}


def by_prompt(first: pd.DataFrame, second: pd.DataFrame, column: str) -> pd.DataFrame:
    """Return the means of each, as two columns, for the prompts where both have one."""
    return pd.concat([rows.groupby("prompt")[column].mean() for rows in (first, second)], axis=1, keys=[0, 1]).dropna()


def summarise(scores: pd.DataFrame) -> Figures:
    """``scores`` has a row for each image, with its generator, prompt, reward, dimensions, diversity and drift."""
    rows = {str(name): part for name, part in scores.groupby("generator", sort=False)}
    dimensions = {column.removeprefix(DIMENSION): column for column in scores if column.startswith(DIMENSION)}
    outputs = {name: _describe(part, dimensions) for name, part in rows.items()}
    comparisons = [_compare(*pair, winner, rows, dimensions) for pair, winner in winners(rows, REWARD).items()]
    return {
        "verdict": _headline(list(outputs), comparisons),
        "outputs": outputs,
        "comparisons": comparisons,
        "warnings": list(_warnings(outputs, comparisons)),
    }


def _describe(rows: pd.DataFrame, dimensions: dict[str, str]) -> Figures:
    means = rows.groupby("prompt")[[REWARD, "diversity", *dimensions.values()]].mean().mean()
    signals = {"diversity": means["diversity"], "drift": rows["drift"].dropna().quantile()}
    return {
        "images": len(rows),
        "prompts": rows["prompt"].nunique(),
        "reward": float(means[REWARD]),
        "dimensions": {name: float(means[column]) for name, column in dimensions.items()},
    } | {name: None if np.isnan(value) else float(value) for name, value in signals.items()}


def _compare(
    first: str, second: str, winner: str | None, rows: dict[str, pd.DataFrame], dimensions: dict[str, str]
) -> Figures:
    both = rows[first], rows[second]
    rewards, rate = by_prompt(*both, REWARD), win_rate(*both, REWARD)
    diversity = by_prompt(*both, "diversity")
    before, after = diversity.to_numpy().T

    def ratio(chosen: np.ndarray) -> float | None:
        return float(after[chosen].sum() / total) if (total := before[chosen].sum()) else None

    return {
        "first": first,
        "second": second,
        "prompts": len(rewards),
        "winner": winner,
        "ahead": {0: first, 1: second, None: None}[ahead(rate)],
        **rate,
        "reward_gain": float((rewards[1] - rewards[0]).mean()),
        "dimensions": {name: win_rate(*both, column) for name, column in dimensions.items()},
        "diversity": [float(before.mean()), float(after.mean())] if len(diversity) else None,
        "diversity_ratio": ratio(np.arange(len(diversity))),
        "diversity_ratio_interval": metrics.interval(ratio, diversity.index.to_series()) if len(diversity) else None,
    }


def _headline(names: Sequence[str], comparisons: Sequence[Figures]) -> str:
    if len(comparisons) == 1:
        return _finding(comparisons[0])
    if not any(each["win_rate_interval"] for each in comparisons):
        return "There are too few prompts to name a winner."
    beaten = {_loser(each) for each in comparisons}
    wins = {name: sum(each["winner"] == name for each in comparisons) for name in names}
    if (most := max(wins.values())) == len(names) - 1:
        return f"{max(wins, key=wins.__getitem__)} beats each of the other {most}."
    if not most:
        return "None is shown to be better than another."
    return f"None beats all the others. Unbeaten: {', '.join(name for name in names if name not in beaten) or 'none'}."


def _loser(comparison: Figures) -> str | None:
    return comparison["winner"] and comparison["first" if comparison["winner"] == comparison["second"] else "second"]


def _finding(comparison: Figures) -> str:
    first, second, count = (comparison[key] for key in ("first", "second", "prompts"))
    if comparison["winner"]:
        outcome = f"{comparison['winner']} beats {_loser(comparison)}."
    elif comparison["ahead"]:
        outcome = f"{comparison['ahead']} is ahead, but by too little to be named the winner."
    elif comparison["win_rate_interval"]:
        outcome = f"Neither {first} nor {second} is shown to be better."
    else:
        outcome = "There are too few prompts to name a winner."
    rate = with_interval(comparison, "win_rate", _WHOLE)
    return f"{outcome} Against {first}, {second} wins {rate} of the time, on {count} prompt{'s' * (count != 1)}."


def _warnings(outputs: dict[str, Figures], comparisons: Sequence[Figures]) -> Iterator[str]:
    for each in comparisons:
        step = 1 if each["reward_gain"] > 0 else -1
        lower, higher = (each["first"], each["second"])[::step]
        before, after = (each["diversity"] or (0, 0))[::step]
        if each["reward_gain"] and after < NARROWED * before:
            yield (
                f"the reward rose from {lower} to {higher}, and diversity collapsed: the images of a prompt keep "
                f"{after / before:.0%} of it. {higher} may have settled on one look that the reward likes."
            )
    for name, figures in outputs.items():
        if (figures["drift"] or 0) > 1:
            yield (
                f"{name} has drifted: its images are {figures['drift']:.1f} times the limit away from those that the "
                "reward was trained on, so its scores may mean little."
            )
    if not all(each["win_rate_interval"] for each in comparisons):
        yield f"an interval, and so a winner, needs {metrics.FEWEST_GROUPS} prompts that both generators have."
    if min(each["prompts"] for each in comparisons) < max(each["prompts"] for each in outputs.values()):
        counts = ", ".join(f"{name} has {each['prompts']}" for name, each in outputs.items())
        yield f"the prompts differ ({counts}), so each pair is compared on those that it shares."


def generator_tables(figures: Figures) -> Iterator[Table]:
    if "comparisons" not in figures:
        return
    outputs = figures["outputs"]
    names = list(next(iter(outputs.values()))["dimensions"])
    names = names if len(names) > 1 else []  # A single dimension would repeat the reward.
    rows = [
        [
            f"{each['second']} against {each['first']}",
            str(each["prompts"]),
            *(with_interval(rate, "win_rate", _WHOLE) for rate in (each, *map(each["dimensions"].get, names))),
            each["winner"] or "not shown",
            "" if each["diversity_ratio"] is None else with_interval(each, "diversity_ratio", "{:.2f}".format),
        ]
        for each in figures["comparisons"]
    ]
    yield Table("Win rates", [["win rate", "prompts", "reward", *names, "winner", "diversity ratio"], *rows], True)
    rows = [
        [
            name,
            *(str(each[key]) for key in ("images", "prompts")),
            *map(number, (each["reward"], *map(each["dimensions"].get, names))),
            *("" if each[key] is None else number(each[key]) for key in ("diversity", "drift")),
        ]
        for name, each in outputs.items()
    ]
    yield Table("Means", [["mean", "images", "prompts", "reward", *names, "diversity", "drift"], *rows], True)
