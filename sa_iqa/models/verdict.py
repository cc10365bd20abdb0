"""What a dimension's figures come to, in plain words. The report and the model card open with it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

_CHECKS = {"probes": "the hacking probes", "prompt_swap": "wrong prompts"}
_ASCENT = "{steps} invisible steps up the gradient change its reward by {reward_gain:+.2f}, on a scale from 0 to 1."
_WEAK = {"srcc": 0.5, "pair_accuracy": 0.65}
"""Below these, a model orders about one pair in three wrongly."""
_WORTH_IT = 0.02
"""A smaller gain from twice the labels is lost in a small table's noise."""


class Verdict(NamedTuple):
    headline: str
    findings: list[tuple[str, str]]
    """Each is a topic and its sentences."""


def verdict(figures: Mapping[str, Any]) -> Verdict:
    """``figures`` is one entry of ``metrics.json``."""
    key = "srcc" if "rmse" in figures else "pair_accuracy"
    value, ends, warnings = figures.get(key), figures.get(f"{key}_interval"), figures.get("warnings", [])
    name, chance = ("SRCC", 0) if key == "srcc" else ("Pair accuracy", 0.5)
    beats = ends is not None and ends[0] > chance
    if value is None:
        agreement = "Not measured."
    elif not ends:
        agreement = f"Too few independent test images to tell. {name} is {value:.3f}, and chance is {chance}."
    else:
        agreement = (
            f"{'Yes' if beats else 'Not shown'}. {name} is {value:.3f}, with a 95% interval of {ends[0]:.3f} to "
            f"{ends[1]:.3f}. Chance is {chance}, and 1 is perfect."
        )
    if value is None or (not ends and not figures.get("collapsed")):
        headline, step = "It is too early to say.", "Evaluate it on more images, of at least 8 prompts or scenes."
    elif figures.get("collapsed") or not beats:
        headline, step = "Do not use it yet.", "Check the labels and their direction, then train on more images."
    elif figures.get("synthetic"):
        headline, step = "It beats chance on synthetic data.", "Train on people's ratings before you rely on it."
    elif warnings:
        headline, step = "It beats chance, with warnings.", "Deal with each warning before you optimise against it."
    elif value < _WEAK[key]:
        headline, step = "It beats chance, but weakly.", "Train on more images, or on more ratings of each."
    else:
        headline, step = "It beats chance.", "Score images from your own generator, and look at the best and worst."
    run = [words for check, words in _CHECKS.items() if figures.get(check)]
    findings = [
        ("Data:", _data(figures)),
        *([("Cross-validated:", _folds(figures))] if figures.get("folds") else []),
        ("Better than chance?", agreement),
        *_more_labels(figures, "ratings" if key == "srcc" else "pairs", beats),
        *([("Better than the earlier model?", _gain(figures["earlier"], key, name))] if "earlier" in figures else []),
        ("Better than a random pick?", _picking(figures.get("best_of_n"))),
        *(("Warning:", warning) for warning in warnings),
        *([("Checks:", f"These were run, and none failed: {', '.join(run)}.")] if run and not warnings else []),
        *([("Ascent:", _ASCENT.format(**figures["ascent"]))] if figures.get("ascent") else []),
        *(("Not checked:", check) for check in figures.get("not_checked", [])),
        ("Next:", step),
    ]
    return Verdict(headline, findings)


def _data(figures: Mapping[str, Any]) -> str:
    kind = "synthetic examples" if figures.get("synthetic") else "examples"
    if "n" not in figures:
        return "It has not been tested."
    tested = "measured on validation" if figures.get("split") == "val" else "tested"
    if trained := figures.get("trained_on"):
        further = " further" * ("earlier" in figures)
        return f"It was trained{further} on {trained:,} {kind}, and {tested} with {figures['n']:,} others."
    return f"It was {tested} with {figures['n']:,} {kind}."


def _folds(figures: Mapping[str, Any]) -> str:
    how = f"Each was scored by a fit that had seen nothing of its group, in {figures['folds']} folds."
    rows = figures.get("fitted_on")
    return f"{how} The model itself was then fitted on all {rows:,} rows." if rows else how


def _more_labels(figures: Mapping[str, Any], labels: str, beats_chance: bool) -> list[tuple[str, str]]:
    if (expected := figures.get("with_twice_the_labels")) is None:
        return []
    (fewer, before), (most, now) = figures["learning_curve"][-2:]
    seen = f"Fits on {fewer} {labels} reached {before:.2f}, and on {most} they reached {now:.2f}."
    if not beats_chance:
        return [(f"More {labels}?", f"Too early to tell. {seen}")]
    answer = "They should help" if expected - now >= _WORTH_IT else "The curve is flat so far"
    return [(f"More {labels}?", f"{answer}. {seen} A rough guess for twice as many is {expected:.2f}.")]


def _gain(earlier: Mapping[str, Any], key: str, name: str) -> str:
    if (gain := earlier.get("gain")) is None:
        return "Not measured, since one of the two has no figure."
    ends = earlier["gain_interval"]
    answer = (
        "Too few test images to tell" if not ends else "Yes" if ends[0] > 0 else "No" if ends[1] < 0 else "Not shown"
    )
    interval = f", with a 95% interval of {ends[0]:+.3f} to {ends[1]:+.3f}" if ends else ""
    return f"{answer}. {name} was {earlier[key]:.3f} on the same rows, and has changed by {gain:+.3f}{interval}."


def _picking(best: Mapping[str, Any] | None) -> str:
    if not best:
        return "Not measured, since that needs several rated images of one prompt or group."
    ends = best.get("regret_interval")
    answer = "Too few groups to tell" if not ends else "Yes" if ends[1] < best["random_regret"] else "Not shown"
    return (
        f"{answer}. Among about {best['mean_n']:.0f} images of a group, its pick is rated {best['regret']:.2f} levels "
        f"below the best, and a random pick {best['random_regret']:.2f}."
    )
