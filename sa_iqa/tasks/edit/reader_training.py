"""Training the reader of instructions on sentences that are drawn from templates."""

import random
from collections.abc import Sequence

import torch

from sa_iqa.models.tagger import Tagger
from sa_iqa.tasks.edit.orders import LABELS
from sa_iqa.tasks.edit.reader import OUTPUTS, ROLES, read
from sa_iqa.tasks.edit.templates import Piece, draw
from sa_iqa.training.tagging import UNLABELLED, Tagged, train_tagger

_STRANGE_WORDS, _VALIDATION = 2000, 1000
_RATE, _NOISE = 2e-3, 0.35


def _tagged(tagger: Tagger, pieces: Sequence[Piece]) -> Tagged:
    """A token belongs to the piece that holds its last character."""
    encoding = tagger.tokenizer.encode("".join(piece.text for piece in pieces))
    owners = [index for index, piece in enumerate(pieces) for _ in piece.text]
    targets, clause = torch.full((len(encoding), len(OUTPUTS)), UNLABELLED), None
    for token, (_, end) in enumerate(encoding.offsets[1:-1], 1):
        piece = pieces[owners[max(0, end - 1)]]
        starts = bool(piece.labels) and piece.labels is not clause
        classes = [int(starts and clause is not None), ROLES.index(piece.role)]
        classes += [
            values.index(piece.labels[name]) if name in piece.labels else UNLABELLED for name, values in LABELS.items()
        ]
        targets[token] = torch.tensor(classes)
        clause = piece.labels or clause
    return Tagged(encoding, targets)


def train_reader(sentences: int, seed: int) -> Tagger:
    torch.manual_seed(seed)
    tagger, rng = Tagger(OUTPUTS), random.Random(seed)
    vocabulary = sorted(tagger.tokenizer.get_vocab())
    words = [word[1:] for word in vocabulary if word.startswith("\u2581") and len(word) > 4 and word[1:].isalpha()]
    drawn = draw(sentences, seed, strange_words=rng.sample(words, _STRANGE_WORDS))
    train_tagger(tagger, (_tagged(tagger, pieces) for pieces in drawn), rng, _RATE, _NOISE)
    finish(tagger, 1 + sentences // 12, seed)
    return tagger


def finish(tagger: Tagger, sentences: int, seed: int) -> None:
    """Most instructions are in English, so a last, gentle pass favours it, and has no noise."""
    drawn = draw(sentences, seed + 1, english=6)
    train_tagger(tagger, (_tagged(tagger, pieces) for pieces in drawn), random.Random(seed), _RATE / 4)


def actions_read_rightly(tagger: Tagger | None = None, count: int = _VALIDATION) -> float:
    """Return the share of instructions from held-out templates, of which it gets every clause's action."""
    right = 0
    for pieces in draw(count, 0, held_out=True):
        actions = [order.action for order in read("".join(piece.text for piece in pieces), tagger)]
        right += actions == [piece.labels["action"] for piece in pieces if piece.starts]
    return right / count
