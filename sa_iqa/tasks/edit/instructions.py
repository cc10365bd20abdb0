"""From an instruction's orders to what should go and what should come, in phrases that a dual encoder can look for."""

from functools import lru_cache
from typing import NamedTuple

from sa_iqa.models.backbones.base import CheckPrompt
from sa_iqa.tasks.edit import reader
from sa_iqa.tasks.edit.orders import (
    ADD,
    ALTER,
    DESCRIBE,
    KEEP,
    PART,
    RECOLOUR,
    REMOVE,
    REPLACE,
    SCOPES,
    WRITE,
    Order,
)
from sa_iqa.tasks.edit.references import QUOTED, asked, check_length, without_reference

KINDS = (ADD, REMOVE, REPLACE, ALTER, WRITE)
"""The learned judge has weights for each. Any other action is an alteration."""


class Instruction(NamedTuple):
    orders: tuple[Order, ...] = ()
    stays: tuple[Order, ...] = ()
    """The clauses about what must not change."""

    @property
    def directed(self) -> list[Order]:
        return [order for order in self.orders if order.directed]

    @property
    def seen(self) -> list[Order]:
        """The orders that it takes a look at the picture to judge."""
        return [order for order in self.orders if not order.directed]

    @property
    def describes(self) -> bool:
        """Whether it only says what the result shows."""
        return {order.action for order in self.orders} == {DESCRIBE}

    @property
    def scope(self) -> str:
        """How much of the picture may change."""
        return max((order.scope for order in self.orders), key=SCOPES.index, default=PART)


class Request(NamedTuple):
    kind: str
    goes: str
    """What is there before: the thing to remove, replace or alter. Empty if the instruction names none."""
    comes: str
    """What should be there afterwards, alone. Empty for a removal."""
    result: str
    """The same with its setting, as in "a hat on the man" or "blue car"."""
    scope: str = PART
    """Of the whole instruction."""


@lru_cache(maxsize=4096, typed=True)
def read_instruction(text: str) -> Instruction:
    """The load check's text is not read, so that it checks a judge's own weights alone."""
    check_length(text)
    if isinstance(text, CheckPrompt) or not text.strip():
        return Instruction()
    clauses = reader.read(text[1:-1] if QUOTED.fullmatch(text) and len(QUOTED.findall(text)) == 1 else text)
    # "Zoom out and show more" says one thing twice.
    once = {(order.action, order.name) if order.directed else index: order for index, order in enumerate(clauses)}
    orders = [order for order in once.values() if order.action != KEEP]
    # A caption beside an order only says what the picture shows. Captions alone are one description.
    if captions := [order for order in orders if order.action == DESCRIBE]:
        whole = captions[0]._replace(text=", ".join(order.text for order in captions))
        orders = [order for order in orders if order.action != DESCRIBE] or [whole]
    return Instruction(tuple(orders), tuple(order for order in clauses if order.action == KEEP))


@lru_cache(maxsize=4096, typed=True)
def read_request(text: str) -> Request:
    """Of several orders, all that goes and all that comes are joined. With none, the text describes the result."""
    instruction = read_instruction(text)
    requests = list(map(request_of, instruction.seen or instruction.orders)) or [Request(ALTER, "", text, text)]
    kinds = {request.kind for request in requests}
    goes, comes, result = (" and ".join(filter(None, texts)) for texts in list(zip(*requests, strict=True))[1:4])
    kind = WRITE if WRITE in kinds else kinds.pop() if len(kinds) == 1 else REPLACE
    return Request(kind, goes, comes, result, instruction.scope)


def request_of(order: Order) -> Request:
    thing, new, place = (without_reference(asked(phrase)) for phrase in (order.thing, order.new, order.place))
    if order.action == REMOVE:
        return Request(REMOVE, thing or new or order.text, "", "")
    if order.action == WRITE and order.new:
        was, now = [quote for quote in QUOTED.findall(order.text) if order.new not in quote], f'the text "{order.new}"'
        goes = f'the text "{was[0]}"' if was else thing
        return Request(WRITE, goes, now, f"{thing or 'a sign'} with {now}")
    kind, new = order.action if order.action in KINDS else ALTER, order.colour or new or order.text.lower()
    if kind == ADD:
        return Request(ADD, "", new, f"{thing} with {new}" if thing else f"{new} {place}".strip())
    if order.action == RECOLOUR:
        return Request(ALTER, thing.removeprefix("the "), new, f"{new} {order.name.lower()}".strip())
    return Request(kind, thing, new, new if kind == REPLACE else f"{thing} {new}".strip())
