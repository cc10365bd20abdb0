"""The few facts of English that reading a prompt or a product's title needs."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ONE = words("a an one another each every single")
MANY = words("two three four five six seven eight nine ten several many some few both these those dozen")
DETERMINERS = ONE | MANY | words("the this its his her their my your our")
LINKS = words(
    """about above across after against ahead along alongside amid amidst among and apart around as at atop away
    because before behind below beneath beside between beyond but by close down during except for from in inside into
    left like near nearby next no nor not of off on onto opposite or out outside over past per plus right side so than
    that then through to together toward towards under underneath until up upon versus via vs when where whereas
    which while who whose with within without"""
)
"""Prepositions, conjunctions and the like, each of which ends a noun phrase."""
COLOURS = words(
    """beige black blue bronze brown clear cream gold golden gray green grey ivory khaki navy orange pink purple red
    silver tan teal violet white yellow"""
)
AUXILIARIES = words("am is are was were be been has have had could will would must should may might do does")
_IRREGULAR = {
    "mouse": "mice",
    "foot": "feet",
    "man": "men",
    "woman": "women",
    "person": "people",
    "goose": "geese",
    "ox": "oxen",
    "child": "children",
    "cactus": "cacti",
}


def plurals(word: str) -> set[str]:
    """Every spelling that its plural may have. One that no word has does no harm."""
    endings = {re.sub(r"y$", "ies", word), re.sub(r"fe?$", "ves", word), _IRREGULAR.get(word, word)}
    return ({f"{word}es" if re.search(r"(?:[sxzo]|[cs]h)$", word) else word, f"{word}s"} | endings) - {word}
