"""A stand-in for the learned reader of instructions, for the tests that download nothing. It knows their wordings."""

import re

from sa_iqa.images.detection import Detector
from sa_iqa.tasks.edit import reader, reward
from sa_iqa.tasks.edit.grounding import Grounding
from sa_iqa.tasks.edit.orders import Order

_PICTURE = r"(?:it|the (?:whole )?(?:picture|photo|image|room))"
_FORMS = [
    ("keep", r"(?:keep|preserv)\w* (?P<thing>.+?)(?: unchanged)?"),
    ("brighten whole", rf"brighten {_PICTURE}|\w+ {_PICTURE} (?:\w*to )?brighter"),
    *((f"{action} whole", rf"{action} {_PICTURE}") for action in reader.LABELS["action"]),
    ("restyle whole", rf"(?:make|turn|convert) {_PICTURE} (?:\w*to )?(?P<new>a (?:cartoon|\w+ painting))"),
    ("describe whole", r"a photo of .+"),
    ("write", r'.*"(?P<new>.+)".*'),
    ("remove", r"(?:remove|erase|delete) (?:only )?(?P<thing>.+)"),
    ("add", r"(?:add|put) (?P<new>.+?)(?: (?P<place>(?:on|in) .+))?"),
    ("replace", r"(?:replace|swap|turn) (?:only )?(?P<thing>.+?) (?:with|for|into) (?P<new>an? .+)"),
    ("recolour", r"\w+ (?:only )?(?P<thing>.+?) (?:\w*to |out of )?(?P<new>\w+)"),
    ("alter", r"(?P<new>.*)"),
]
_NUMBERS = {"two": 2, "three": 3, "all": None}


def _order(clause):
    key, found = next((key, found) for key, form in _FORMS if (found := re.fullmatch(form, clause, re.IGNORECASE)))
    (action, *scope), phrases = key.split(), found.groupdict("")
    number = next((number for word, number in _NUMBERS.items() if word in clause.split()), 1)
    name, side = (
        phrases.get("thing", "").partition(" on ")[0].rpartition(" ")[2],
        re.search(r"on the (left|right)", clause),
    )
    name = name.removesuffix("s") if number != 1 else name
    if action == "recolour" and phrases["new"] in ("red", "orange", "yellow", "green", "blue", "purple", "pink"):
        phrases["colour"] = phrases["new"]
    return Order(
        action, clause, name=name, scope=[*scope, "part"][0], number=number, side=side[1] if side else "", **phrases
    )


def read_by_script(patch):
    """No detector knows any name either, until a test gives ``Detector.classes`` some."""
    clauses = re.compile(r", | and (?=add|remove|keep|make)")
    patch.setattr(reader, "read", lambda text: tuple(map(_order, clauses.split(" ".join(text.split()).strip(". ")))))
    patch.setattr(Grounding, "class_of", lambda self, name, classes: name if name in classes else None)
    patch.setattr(reward, "grounding_of", lambda model: Grounding())  # A tiny encoder's heatmaps are noise.
    patch.setattr(Detector, "classes", ())
