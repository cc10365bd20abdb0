"""What to ask a detector for, given GenScale's name for a body part, a kind of object or a product."""

import re

# GenScale's anchors: each one's name for a detector, and its length in centimetres.
_HUMAN = {"hand": ("hand", 19.3), "face": ("face", 24.0), "foot": ("foot", 26.5), "body": ("person", 170.0)}
_SAME_PART = {"head": "face", "leg": "foot", "person": "body", "": "body"}
_PART = re.compile(
    r"(?:adult |full )*(?:human ?)?\(?(?:full )?(hand|face|head|foot|leg|body|person|)(?: ?/ ?\w+)?\)?"
)
_BRAND = re.compile(r"^amazon brand\W+")
_DETAILS = re.compile(r"[,(|;:]| [-\u2013\u2014] | (?:with|for|in|by|(?:set|pack) of) ")
_MOST_WORDS = 3


def name_key(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def human_part(name: str) -> tuple[str, float] | None:
    match = _PART.fullmatch(name_key(name)) if name.strip() else None
    return _HUMAN[_SAME_PART.get(match[1], match[1])] if match else None


def short_names(name: str) -> list[str]:
    """Return names from the fullest to the plainest. Only a product's title has more than one."""
    if part := human_part(name):
        return [part[0]]
    text = name_key(name)
    if qualified := re.fullmatch(r"(\w+(?: \w+)?) \(([^\W\d]+)\)", text):
        return [f"{qualified[2]} {qualified[1]}"]  # The "mouse (animal)" is not a detector's "mouse".
    words = re.findall(r"\b[^\W\d]{2,}\b", _DETAILS.split(_BRAND.sub("", text))[0])
    if not words or (words == text.split() and len(words) <= _MOST_WORDS) or len(text.split()) < _MOST_WORDS:
        return [text]
    return list(dict.fromkeys([" ".join(words[-2:]), words[-1]]))
