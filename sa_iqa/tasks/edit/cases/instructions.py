"""What an instruction asks for, and its many wordings."""

import re
from typing import NamedTuple

from numpy.random import Generator

_PEOPLE = re.compile(
    r"\b(?:person|people|(?:wo)?m[ae]n|boy|girl|child(?:ren)?|kid|baby|player|athlete|runner|rider|soldier|worker|"
    r"student|member|dancer|pedestrian|human)s?\b"
)
_WORDINGS = {
    "recolour": (
        "Make {target} {value}",
        "Paint {target} {value}",
        "Repaint only {target} {value}",
        "Recolor {target} to {value}",
        "Recolour only {target} {value}",
        "Change the color of {target} to {value}",
        "Turn {target} {value}",
    ),
    "garment": (
        "Make the shirt of {target} {value}",
        "Recolor only the clothes of {target} {value}",
        "Change the top of {target} to {value}",
    ),
    "material": (
        "Change the material of {target} to {value}",
        "Make {target} out of {value}",
        "Turn {target} into {value}",
    ),
    "remove": ("Remove {target}", "Erase only {target}", "Delete {target} from the image"),
    "replace": ("Replace {target} with {value}", "Swap only {target} for {value}", "Turn {target} into {value}"),
}
_ENDINGS = (".", ".", "", ", keeping everything else unchanged.", ", preserving the rest.")
_SHADES = {
    "red": ("bright red", "crimson", "vivid scarlet"),
    "orange": ("bright orange",),
    "yellow": ("bright yellow", "lemon yellow"),
    "green": ("emerald green", "vivid green"),
    "cyan": ("turquoise", "teal"),
    "blue": ("vivid cobalt blue", "royal blue"),
    "purple": ("violet", "deep purple"),
    "pink": ("magenta", "hot pink"),
}


class Ask(NamedTuple):
    kind: str
    """``recolour``, ``material``, ``remove`` or ``replace``."""
    value: str = ""
    """The colour, the material, or the name of the new object."""


def is_person(subject: str) -> bool:
    return bool(_PEOPLE.search(subject.lower().replace("_", " ")))


def word(ask: Ask, target: str, subject: str, rng: Generator) -> str:
    """Of a person, only a garment's colour is ever asked."""
    value = ask.value
    if ask.kind == "recolour" and value in _SHADES and rng.random() < 0.25:
        value = str(rng.choice(_SHADES[value]))
    if ask.kind == "replace":
        value = f"{'an' if value[0] in 'aeiou' else 'a'} {value}"
    wording = str(rng.choice(_WORDINGS["garment" if is_person(subject) else ask.kind]))
    return wording.format(target=target, value=value) + str(rng.choice(_ENDINGS))
