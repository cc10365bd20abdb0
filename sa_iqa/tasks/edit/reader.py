"""The learned reader, which cuts an instruction in any of its encoder's languages into orders.

A tagger labels each token. A clause starts where a token says so, and takes the labels that its tokens vote for.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise

import torch
from torch import Tensor

from sa_iqa.models.tagger import Tagger, reading
from sa_iqa.sources import BUILT_IN
from sa_iqa.tasks.edit import STARTER
from sa_iqa.tasks.edit.colours import colour_named
from sa_iqa.tasks.edit.orders import (
    ADD,
    ALTER,
    KEEP,
    LABELS,
    MANY,
    PART,
    RECOLOUR,
    REMOVE,
    REPLACE,
    RESTYLE,
    TONES,
    WHOLE,
    WRITE,
    Order,
)
from sa_iqa.tasks.edit.references import QUOTED

WEIGHTS = BUILT_IN / STARTER / "reader.safetensors"
OTHER, LINK, THING, NAME, NEW, PLACE = ROLES = ("other", "link", "thing", "name", "new", "place")
"""A name is part of its thing. A link joins clauses, and belongs to none."""
OUTPUTS = {"starts": 2, "role": len(ROLES)} | {name: len(values) for name, values in LABELS.items()}
Span = tuple[int, int]
_OF_A_THING = (ADD, REMOVE, REPLACE, RECOLOUR, ALTER)
_STARTS, _TURNS = 0.35, 0.85
"""A clause starts at a word that has this chance of it, or between two that are this sure of different actions."""
_SURE = 0.7
"""Below this chance of its action, a clause is read again alone."""
_PLURAL, _LEAD = 0.25, 2
"""The chance from which a thing is several, and the odds against the next action from which a direction is held to.
Each leans to the mistake that makes a tie."""
_PIECE = re.compile(r".{1,300}(?:[.!?;\u3002]\s*|$)|.{1,300}")
"""A long instruction is read in pieces of about the longest training sentence, which end where a sentence does."""


@cache
def _built_in() -> Tagger:
    return Tagger(OUTPUTS, WEIGHTS)


def read(instruction: str, tagger: Tagger | None = None) -> tuple[Order, ...]:
    with reading():
        pieces = _PIECE.findall(" ".join(instruction.split()))
        orders = [order for piece in pieces for order in _orders(tagger or _built_in(), piece)]
    # Beside an order, a clause that names nothing only goes on with it: "Erase the chairs, every last one".
    said = [order for order in orders if order.action not in _OF_A_THING or order.thing or order.new or order.place]
    return tuple(said if any(order.action != KEEP for order in said) else orders)


def _orders(tagger: Tagger, text: str, alone: bool = False) -> Iterator[Order]:
    """A clause whose neighbours leave its action in doubt is read again ``alone``."""
    encoding = tagger.tokenizer.encode(text)
    spans, chances = _words(text, encoding.offsets[1:-1], tagger([encoding]))
    roles = [ROLES[index] for index in chances["role"].argmax(1).tolist()]
    starts = [] if alone else _starts(chances)
    for first, last in pairwise([0, *starts, len(spans)]):
        if not (own := [index for index in range(first, last) if roles[index] != LINK]):
            continue
        clause = text[spans[own[0]][0] : spans[own[-1]][1]].strip()
        best, runner_up = chances["action"][own].mean(0).topk(2).values
        sure = best > _LEAD * runner_up
        if starts and best < _SURE:
            yield from _orders(tagger, clause, alone=True)
            continue
        chosen = {name: values[int(chances[name][own].sum(0).argmax())] for name, values in LABELS.items()}
        if chosen["action"] == WRITE and (letters := [index for index in own if roles[index] == NEW]):
            # Lettering is one run of words, up to any quotation marks, even those that read like an order.
            left, right = spans[letters[0]][0], spans[letters[-1]][1]
            for start, end in (quote.span(1) for quote in QUOTED.finditer(text)):
                left, right = start if start <= left < end else left, end if start < right <= end else right
            lettered = [left < end <= right for _, end in spans]
            roles = [NEW if inside and role == OTHER else role for inside, role in zip(lettered, roles, strict=True)]
        if chosen["action"] == WRITE:
            # What bears the lettering may be a thing or a place, but is not torn between the two.
            for first_word, next_word in pairwise(own):
                if roles[first_word] == PLACE and roles[next_word] in (THING, NAME):
                    roles[next_word] = PLACE
        marked, count = [(spans[index], roles[index]) for index in own], chosen.pop("count")
        thing, name, new, place = (_phrase(text, marked, *each) for each in ((THING, NAME), [NAME], [NEW], [PLACE]))
        nouns = [index for index in own if roles[index] == NAME and chosen["action"] != ADD] or own
        several = count == MANY or (count == "1" and chances["count"][nouns, -1].mean() > _PLURAL)
        if chosen["action"] in TONES and not (sure and (thing or chosen["scope"] != PART)):
            chosen["action"] = RESTYLE if chosen["scope"] == WHOLE else ALTER
        number = None if several else int(count)
        chosen["colour"] = colour_named(new) if chosen["action"] == RECOLOUR else ""
        yield Order(text=clause, thing=thing, name=name, new=new, place=place, number=number, **chosen)


def _starts(chances: dict[str, Tensor]) -> list[int]:
    """Return the words at which the later clauses start."""
    starts = {1 + index for index in (chances["starts"][1:, 1] > _STARTS).nonzero()[:, 0].tolist()}
    surety, actions = chances["action"].max(1)
    for first, last in pairwise((surety > _TURNS).nonzero()[:, 0].tolist()):
        if actions[first] != actions[last] and starts.isdisjoint(range(first + 1, last + 2)):
            starts.add(next(index for index in range(first + 1, last + 1) if actions[index] == actions[last]))
    return sorted(starts)


def _words(text: str, spans: Sequence[Span], logits: dict[str, Tensor]) -> tuple[list[Span], dict[str, Tensor]]:
    """Join the tokens of each word, in the scripts that have capitals and so have spaces. Average their chances."""
    words, members = list[Span](), list[list[int]]()
    for index, (start, end) in enumerate(spans, 1):
        inside = all(each.lower() != each.upper() for each in text[start - 1 : start + 1])
        if words and (start < words[-1][1] or (start == words[-1][1] and inside)):
            words[-1] = words[-1][0], end
            members[-1].append(index)
        else:
            words.append((start, end))
            members.append([index])
    shares = torch.zeros(len(words), len(spans) + 2, dtype=torch.float32)
    for row, own in zip(shares, members, strict=True):
        row[own] = 1 / len(own)
    chances = {name: shares @ each[0].softmax(-1) for name, each in logits.items()}
    return words, chances | {"starts": logits["starts"][0, [own[0] for own in members]].softmax(-1)}


def _phrase(text: str, tokens: Sequence[tuple[Span, str]], *roles: str) -> str:
    """Join the runs of tokens that have one of the roles."""
    runs = [[span for span, _ in run] for inside, run in groupby(tokens, lambda token: token[1] in roles) if inside]
    return " ".join(text[run[0][0] : run[-1][1]].strip() for run in runs)
