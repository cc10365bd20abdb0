"""Drawing labelled instructions from the templates in ``sentences/``, which are model-labelled.

A file's ``orders`` hold clauses, under an action and other labels. A ``{slot}`` draws from each list in ``words``
whose key starts with that name, and passes on the key's labels. ``[T ...]`` marks the thing and ``<...>`` its bare
name, ``[N ...]`` what is new, ``[Q ...]`` new lettering, and ``[P ...]`` the place. A ``preamble`` and an
``afterthought`` are remarks, which order nothing. A ``proviso`` says what must stay, and needs no punctuation: it is
joined to an order by ``proviso_after`` or ``proviso_before``, whichever the language has. A template in ``together``
holds clauses that share words, with their links between bars: "{increase} the {raised}| and |{raised}". A slot gives
each its action.
"""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from sa_iqa.tasks.edit.orders import ADD, DESCRIBE, KEEP, LABELS, RECOLOUR, REMOVE, REPLACE, Order
from sa_iqa.tasks.edit.reader import LINK, NAME, NEW, OTHER, PLACE, THING

FOLDER = Path(__file__).parent / "sentences"
_MARKS = {"[T ": THING, "[N ": NEW, "[Q ": NEW, "[P ": PLACE, "]": OTHER}
_HELD_OUT = 20
"""One in so many clauses is kept for validation."""
_REMARKED, _PROVIDED, _TOGETHER = 0.12, 0.15, 0.07
Labels = dict[str, str]


class Piece(NamedTuple):
    text: str
    role: str
    labels: Labels
    """Those of its clause. A link has none."""
    starts: bool = False


def _entries(lists: dict[str, list[str]]) -> list[tuple[str, str, Labels]]:
    """Return each entry's name, text and labels."""
    keys = {key: key.split() for key in lists}
    return [
        (name, text, dict(each.split("=") for each in rest))
        for key, (name, *rest) in keys.items()
        for text in lists[key]
    ]


class Language:
    def __init__(self, file: Path, held_out: bool) -> None:
        values, self.words = yaml.safe_load(file.read_text(encoding="utf-8")), defaultdict(list)
        for name, text, labels in _entries(values["words"]):
            self.words[name].append((text, labels))
        clauses = [(text, labels | {"action": action}) for action, text, labels in _entries(values["orders"])]
        self.clauses = [each for index, each in enumerate(clauses, 1) if (index % _HELD_OUT == 0) == held_out]
        self.keeping = [each for each in clauses if each[1]["action"] == KEEP]
        self.ordering = [each for each in self.clauses if each[1]["action"] != KEEP]
        # Directions have the most clauses, and the least to mark.
        self.ordering += [each for each in self.ordering if not Order(each[1]["action"]).directed]
        self.names = [
            name for entries in self.words.values() for text, _ in entries for name in re.findall("<([^{]+?)>", text)
        ]

    def clause(self, template: tuple[str, Labels], names: Sequence[str], rng: random.Random) -> list[Piece]:
        """Some of its things are swapped for ``names``, so that a thing is known by its place and not by its word."""
        text, labels = template[0], {name: values[0] for name, values in LABELS.items()}
        while slot := re.search(r"\{(\w+)\}", text):
            words, more = rng.choice(self.words[slot[1]])
            text, labels = text.replace(slot[0], words, 1), labels | more
        pieces, labels, role, named = list[Piece](), labels | template[1], OTHER, False
        if names and "<" in text and rng.random() < 0.25:
            text = re.sub("<.+?>", lambda _: f"<{rng.choice(names)}>", text)
            del labels["count"]  # The new name may have another number.
        for part in filter(None, re.split(r"(\[[TNQP] |[]<>])", text)):
            if part in _MARKS:
                role = _MARKS[part]
            elif part == (">" if named else "<"):
                named = part == "<"
            else:
                pieces.append(Piece(part, NAME if named and role == THING else role, labels, not pieces))
        return pieces

    def together(self, rng: random.Random) -> list[Piece]:
        (text, labels), pieces = rng.choice(self.words["together"]), []
        for index, part in enumerate(text.split("|")):
            pieces += [Piece(part, LINK, {})] if index % 2 else self.clause((part, labels), (), rng)
        return pieces

    def instruction(self, names: Sequence[str], rng: random.Random) -> list[Piece]:
        def link(kind: str) -> list[Piece]:
            """The usual ones are listed first."""
            ((text, _),) = rng.choices(words := self.words[kind], [1 / (2 + rank) for rank in range(len(words))])
            return [Piece(text, LINK, {})]

        def remark(kind: str) -> list[Piece]:
            """It orders nothing, though it may name things."""
            words = self.clause(rng.choice(self.words[kind]), (), rng) if rng.random() < _REMARKED else []
            return [Piece(piece.text, LINK, {}) for piece in words]

        pieces = self.together(rng) if rng.random() < _TOGETHER else self.clause(rng.choice(self.ordering), names, rng)
        orders = (action := pieces[0].labels["action"]) != DESCRIBE
        while orders and len(pieces) < 14 and rng.random() < 0.33:
            # Two orders of one action are the hardest to tell apart.
            alike = action in (ADD, REMOVE, REPLACE, RECOLOUR) and rng.random() < 0.3
            more = rng.choice([each for each in self.ordering if not alike or each[1]["action"] == action])
            if more[1]["action"] != DESCRIBE:
                pieces += link("join") + self.clause(more, names, rng)
        if orders and rng.random() < _PROVIDED:
            text, labels = rng.choice(self.words["proviso"])
            kept = self.clause((text, labels | {"action": KEEP}), names, rng)
            leads = "proviso_before" in self.words and ("proviso_after" not in self.words or rng.random() < 0.25)
            pieces = kept + link("proviso_before") + pieces if leads else pieces + link("proviso_after") + kept
        while len(pieces) < 20 and rng.random() < 0.2:
            kept = self.clause(rng.choice(self.keeping), names, rng)
            pieces = kept + link("aside") + pieces if rng.random() < 0.35 else pieces + link("aside") + kept
        before, after = (remark(kind) * orders for kind in ("preamble", "afterthought"))
        before, after = (
            before or link("opening") * (rng.random() < 0.12),
            after or link("ending") * (rng.random() < 0.5),
        )
        return _cased(before + pieces + after, rng)


def _cased(pieces: list[Piece], rng: random.Random) -> list[Piece]:
    """Most people start a sentence with a capital. Some use none, and a few use nothing else."""
    style, cased, before = rng.random(), [], "."
    for piece in pieces:
        text = piece.text.upper() if style < 0.015 else piece.text.lower() if style < 0.15 else piece.text
        if style > 0.3 and before.rstrip().endswith((".", "!", "?")):
            text = text[:1].upper() + text[1:]
        cased.append(piece._replace(text=text))
        before += text
    return cased


def draw(
    count: int, seed: int, held_out: bool = False, strange_words: Sequence[str] = (), english: float = 1
) -> list[list[Piece]]:
    """Each language is drawn from in proportion to its clauses, of which ``english`` multiplies that language's.

    ``held_out`` ones keep their own things.
    """
    rng, files = random.Random(seed), sorted(FOLDER.glob("*.yaml"))
    languages = [Language(file, held_out) for file in files]
    weights = [
        len(own.clauses) * (english if file.stem == "en" else 1) for file, own in zip(files, languages, strict=True)
    ]
    names = [] if held_out else [*strange_words, *(name for language in languages for name in language.names)]
    chosen = rng.choices(languages, weights, k=count)
    return [language.instruction(names, rng) for language in chosen]
