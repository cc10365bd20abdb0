"""Where an entry's prompt and its metadata disagree. Neither is changed, and the metadata stays the truth."""

import math
import re
from collections.abc import Iterator

from sa_iqa.tasks.scale.genscale.entries import Entry
from sa_iqa.tasks.scale.names import human_part, name_key, short_names

_UNITS = {"mm": 0.1, "millimet": 0.1, "cm": 1, "centimet": 1, "met": 100, "m": 100, "inch": 2.54, "feet": 30.48}
_NUMBER = r"(?<![\d.])(\d+(?:\.\d+)?)[ -]?"
_LENGTH = re.compile(rf"{_NUMBER}({'|'.join(_UNITS)})(?:es|ers?|res?)?\b")
_TIMES = re.compile(rf"{_NUMBER}(?:times\b|[x\u00d7](?! ?\d)(?!\w))|factor of {_NUMBER}")
_WAYS = {"enlarge": r"\b(?:enlarge|increase|grow|scale up)\b", "shrink": r"\b(?:shrink|reduce|decrease|scale down)\b"}
_TOLERANCE = 0.1


def disagreements(entry: Entry) -> Iterator[str]:
    prompt, plan = name_key(entry.prompt), entry.plan
    if entry.scenario in ("S1", "S2"):
        for name in dict.fromkeys(name for ratio in entry.ratios for name in (ratio.anchor, ratio.target)):
            if not any(word in prompt for word in short_names(name)[-1].split()):
                yield f"the prompt does not name {name}"
    lengths = [float(number) * _UNITS[unit] for number, unit in _LENGTH.findall(prompt)]
    for ratio in entry.ratios:
        if part := human_part(ratio.anchor):
            implied = part[1] * ratio.value
            if entry.product_cm and not _any_near([entry.product_cm], [implied]):
                yield f"the product is {entry.product_cm:g} cm long, but its ratio makes it {implied:.3g} cm"
            own = [length for length in lengths if not math.isclose(length, part[1])]
            if own and not _any_near(own, [entry.product_cm or implied]):
                yield f"the prompt says {_listed(own)} cm, but the product is {entry.product_cm or implied:.3g} cm long"
    ratios = [ratio.value for ratio in entry.ratios]
    quotients = [a / b for a in lengths for b in lengths if a and b]
    if entry.scenario in ("S1", "S2") and len(lengths) > len(ratios) == 1 and not _any_near(quotients, ratios):
        yield f"the prompt says {_listed(lengths)} cm, but the ratio is {ratios[0]:.3g}"
    known = ratios + ([plan.factor] if plan else [])
    factors = [float(first or second) for first, second in _TIMES.findall(prompt)]
    if factors and not _any_near(factors, known + [1 / value for value in known]):
        yield f"the prompt says {_listed(factors)} times, but the metadata has {_listed(known)}"
    if plan:
        ways = [way for way, words in _WAYS.items() if re.search(words, prompt)]
        if ways and plan.direction not in ways:
            yield f"the prompt says to {ways[0]}, but the plan says to {plan.direction}"
        if (plan.factor > 1) != (plan.direction == "enlarge"):
            yield f"the plan says to {plan.direction}, but its factor is {plan.factor:g}"


def _any_near(stated: list[float], known: list[float]) -> bool:
    return any(math.isclose(first, second, rel_tol=_TOLERANCE) for first in stated for second in known)


def _listed(values: list[float]) -> str:
    return " and ".join(f"{value:.3g}" for value in values)
