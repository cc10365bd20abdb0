"""What one clause of an instruction can ask for."""

from typing import NamedTuple

KEEP, ADD, REMOVE, REPLACE, RECOLOUR, ALTER, WRITE = "keep", "add", "remove", "replace", "recolour", "alter", "write"
RESTYLE, DESCRIBE = "restyle", "describe"
TONES = (
    *("brighten", "darken", "warm", "cool", "saturate", "desaturate", "monochrome", "colourise"),
    *("raise_contrast", "lower_contrast", "sharpen", "blur"),
)
MIRROR, UPEND, ZOOM_IN, ZOOM_OUT = FRAMINGS = ("mirror", "upend", "zoom_in", "zoom_out")
PART, BACKGROUND, WHOLE = SCOPES = ("part", "background", "whole")
MANY = "many"

LABELS = {
    "action": (KEEP, ADD, REMOVE, REPLACE, RECOLOUR, ALTER, WRITE, RESTYLE, DESCRIBE, *TONES, *FRAMINGS),
    "scope": SCOPES,
    "count": ("1", "2", "3", "4", "5", "6", MANY),
    "side": ("", "left", "right"),
}
"""What the reader chooses from for each clause. The first of each is the default."""


class Order(NamedTuple):
    """Its phrases are the instruction's own words, and any may be empty."""

    action: str
    text: str = ""
    """The whole clause."""
    thing: str = ""
    """What is in the picture now, and is acted on or must stay: "the red car"."""
    name: str = ""
    """The thing's bare name: "car"."""
    new: str = ""
    """The object, colour, pose, style or lettering that should come."""
    place: str = ""
    scope: str = PART
    """How much of the picture it is about."""
    number: int | None = 1
    """How many things are added or acted on. None is a plural with no number."""
    side: str = ""
    """The side of the picture, if it names one."""
    colour: str = ""
    """The English name of a recolouring's plain colour, which pixels can show."""

    @property
    def directed(self) -> bool:
        """Whether it moves the picture in a direction that pixels can show."""
        return self.action in (*TONES, *FRAMINGS)
