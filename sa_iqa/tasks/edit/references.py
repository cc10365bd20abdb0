"""Reading "the second chair from the left" out of an instruction. Anything unclear is an error."""

import re
from dataclasses import dataclass

from PIL import ImageColor

from sa_iqa.errors import InputError

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINALS = (*ORDINALS, "eleventh", "twelfth")
MAX_CHARACTERS = 4000

_ROWS = dict.fromkeys(("top", "upper", "back", "rear"), "top") | dict.fromkeys(("bottom", "lower", "front"), "bottom")
_MORE_DESCRIBING = """
    a an vivid bright dark light deep pale matte glossy shiny metallic solid pure rich warm completely entirely
    cobalt emerald ruby sapphire scarlet amber burgundy lemon mint sky royal hot neon pastel golden
    wooden wood marble stone metal steel chrome bronze copper plastic leather brick striped transparent
    larger smaller bigger look appear disappear vanish
"""
_DESCRIBING = {*ImageColor.colormap, *_MORE_DESCRIBING.split()}
_LINKING = "the|to|with|in|into|on|of|at|by|for|from|and|or|so|as|is|be|should|must|that|which|but|only|using|out"
_WORD = rf"(?!(?:{_LINKING})\b)[^\W_]+"
_NOUN = rf"(?P<subject>{_WORD}(?: {_WORD}){{0,5}})"
_NTH = rf"(?P<nth>{'|'.join(_ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th))"
_SIDE = r"(?P<side>left|right)"
_FROM = rf"(?:(?:counting |counted )?from (?:the )?(?:viewer's |far )?{_SIDE}(?: to (?:the )?(?:left|right))?)"
_AT = r"(?:on|at|to) the"
_ROW = re.compile(r",? ?\b(?:in|of|on|from) the ((?:[\w/]+ ){1,2}?)row\b,?")
_FORMS = [
    (kind, re.compile(rf"\b{pattern}\b"))
    for kind, pattern in (
        ("counted", rf"{_NTH} {_NOUN},? {_FROM}"),
        ("counted", rf"{_NTH} {_FROM} {_NOUN}"),
        ("counted", rf"the {_NOUN} (?:that is |which is ){_NTH} {_FROM}"),
        ("counted", rf"the {_NOUN} (?:{_AT} (?:far|very|extreme)|f[au]rthest(?: {_AT})?) {_SIDE}"),
        ("last", rf"(?:{_NTH} (?:to |from )?(?:the )?)?last {_NOUN}(?:,? {_FROM})?"),
        ("counted", rf"(?:{_NTH} )?(?:far |furthest |farthest ){_SIDE} {_NOUN}"),
        ("counted", rf"(?:{_NTH} )?{_SIDE} ?most {_NOUN}"),
        ("middle", rf"the (?:middle|cent(?:er|re|ral)) {_NOUN}"),
        ("bare", rf"{_NTH} {_NOUN}"),
        ("middle", rf"the {_NOUN} (?:in|at) the (?:middle|cent(?:er|re))"),
        ("of two", rf"the {_NOUN} {_AT} {_SIDE}"),
        ("of two", rf"the {_SIDE}(?: hand)? (?!side\b){_NOUN}"),
    )
]
_NEXT_ORDER = r"(?:and|but) (?:only |just )?(?:make|(?:re)?(?:paint|colou?r)|change|turn|remove|erase|replace)\b"
_KEEPING = re.compile(
    rf"\b(?:preserv\w+|keep\w*|leav(?:e|ing)|maintain\w*|without|while|don't|not)\b(?:(?!{_NEXT_ORDER})[^.;,])*"
)
_RESHAPING = re.compile(
    r"\b(?:remov|eras|delet|replac|swap|substitut|disappear|vanish|get rid|take (?:out|away))|\binto an?\b"
)


@dataclass(frozen=True)
class Reference:
    subject: str
    position: int | None
    """From 1. None is the middle one."""
    side: str = "left"
    row: str | None = None
    """``top`` or ``bottom``."""
    of_two: bool = False
    """ "The left one" picks an instance only if there are two."""


def _asked(instruction: str) -> str:
    """Normalise the text, and drop the clauses about what must stay."""
    if len(instruction) > MAX_CHARACTERS:
        raise InputError(f"An instruction has {len(instruction):,} characters. The limit is {MAX_CHARACTERS:,}.")
    text = re.sub(r"[\s\u2010-\u2013-]+", " ", instruction.lower().replace("\u2019", "'"))
    return _KEEPING.sub(",", text)


def reshapes(instruction: str) -> bool:
    """Whether the instruction removes or replaces its target, which may rightly reach beyond the target's mask."""
    return bool(_RESHAPING.search(_asked(instruction)))


def read_reference(instruction: str) -> Reference:
    text = _asked(instruction)
    rows = {_row(words, instruction) for words in _ROW.findall(text)}
    # A row may stand inside the reference, or be all that ends its noun.
    text = re.sub(r" ?\0 (?=(?:counting |counted )?from)", " ", _ROW.sub("\0", text)).replace("\0", ",")
    found: set[Reference] = set()
    for kind, form in _FORMS:
        if kind in ("bare", "of two") and found:
            break  # "The leftmost cup's second handle" holds one reference.
        found |= {_reference(kind, match, rows, instruction) for match in form.finditer(text)}
        text = form.sub(",", text)
    if len(found) != 1 or len(rows) > 1:
        raise InputError(
            f"{instruction!r} points to {'more than one instance' if found else 'no instance by its place'}. "
            'Name one, as in "the second chair from the left", or give boxes and a target.'
        )
    return found.pop()


def _row(words: str, instruction: str) -> str:
    named = {_ROWS[word] for word in re.findall(r"\w+", words) if word in _ROWS}
    if len(named) != 1:
        raise InputError(f"{instruction!r} names the {words}row. Call a row top, bottom, back or front.")
    return named.pop()


def _reference(kind: str, match: re.Match[str], rows: set[str], instruction: str) -> Reference:
    parts, row = match.groupdict(), min(rows, default=None)
    nth, side = parts.get("nth") or "first", parts.get("side") or "left"
    position = _ORDINALS.index(nth) + 1 if nth in _ORDINALS else int(nth[:-2])
    if position < 1 or (kind == "bare" and position > 1 and not row):
        raise InputError(f'{instruction!r} does not say where counting starts. Write "the second ... from the left".')
    if kind == "last":
        side = "right" if side == "left" else "left"
    subject = _subject(parts["subject"]) if match.end("subject") == match.end() else parts["subject"]
    return Reference(subject, None if kind == "middle" else position, side, row, kind == "of two")


def _subject(phrase: str) -> str:
    """Cut "red car vivid blue", which nothing ends, where it starts to describe the result."""
    words = phrase.split()
    noun = next((index for index, word in enumerate(words) if word not in _DESCRIBING), 0)
    end = next((index for index in range(noun + 1, len(words)) if words[index] in _DESCRIBING), len(words))
    return " ".join(words[:end])
