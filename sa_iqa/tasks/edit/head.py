"""The learned judge on a dual encoder: was it done, was the rest kept, and does it look right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from sa_iqa.models.heads.base import Output
from sa_iqa.models.heads.embedding import Embedded, EmbeddingHead, Shape
from sa_iqa.models.levels import squash
from sa_iqa.models.readout import Linear
from sa_iqa.tasks.edit.instructions import KINDS, Request, read_instruction, read_request, request_of
from sa_iqa.tasks.edit.orders import ADD, REMOVE, SCOPES, WHOLE, WRITE

PARTS = ("done", "kept", "natural")
_MATCHES, _LIKENESSES = 34, 8
_SURE, _PER_COSINE = 6.0, 60.0
"""The logit of what pixels have settled, and the logits for a unit of cosine."""
_COLOUR_MEASURED = 2.0
"""Added to the logit of one of several orders whose colour is measured, so that its crop decides less."""
_PLAIN_RISE, _SAME_SUBJECT = 0.01, 0.62
"""The rise in cosine with a description that is half done, and the cosine from which two pictures show one subject."""
_LEFT_OVER = 0.75
"""The share of its likeness to a plural that a picture keeps, from which some of those things are still there."""
_NOT_DONE = 0.2
"""A score that was fitted to ratings is at most twice ``done``, and below this ``done`` it falls faster."""
_CHANGED_PATCH = (0.1, 0.25, 0.5)
"""Distances in cosine, from which a patch's token counts as changed."""


class Texts(NamedTuple):
    """What is looked for in the images. Any may be empty."""

    comes: str
    result: str
    goes: str
    instruction: str


_COMES, _RESULT, _GOES, _INSTRUCTION = range(len(Texts._fields))
_AFTER, _BEFORE = 0, 1


class EditEvidence(NamedTuple):
    """What the head's parts read of each row."""

    kind: Tensor
    scope: Tensor
    """Both are one-hot, with a last column of ones for the weights that all share."""
    cosines: Tensor
    """``(n, crop or whole, texts, after or before)``: each text's with each view."""
    moves: Tensor
    """``(n, crop or whole)``: how far the view's embedding moved."""
    gains: Tensor
    """``(n, 3 width)``: the crop's change times what was asked for, a dimension at a time, and both views' change with
    the sign of adding or removing."""
    likeness: Tensor
    """``(n, 8)``: how alike the two images' patches are, and the other instance's crops."""
    shifts: Tensor
    """The change in the upper layers' means, of the crop and of the whole."""
    looks: Tensor
    """The upper layers' means and deviations after the edit, likewise."""
    settled: Tensor
    """``(n, 2)``: the logits of done and kept, where the instruction needs another way to them. Otherwise NaN."""

    @property
    def matches(self) -> Tensor:
        return _matches(self.cosines, self.moves)


class Parts(NamedTuple):
    """Logits. The last three make up whether it looks right."""

    done: Tensor
    kept: Tensor
    lettered: Tensor
    defaced: Tensor
    realistic: Tensor

    @property
    def sound(self) -> Tensor:
        """A policy would take any chance that lettering pays, so a suspicion of it costs more than its odds."""
        return (-2 * self.lettered - 1).sigmoid() * (-self.defaced).sigmoid()

    @property
    def shares(self) -> Tensor:
        """``(n, 3)`` from 0 to 1: done, kept and natural."""
        return torch.stack([self.done.sigmoid(), self.kept.sigmoid(), self.sound * self.realistic.sigmoid()], 1)


class EditHead(EmbeddingHead):
    """Its score is the product of its three parts, until ratings fit a regression on that and on the evidence.

    Untrained, it compares the crops with the instruction as the encoder would, and finds no fault with the rest.
    """

    reads_tokens = True
    origin: Tensor
    """The usual embedding of an image, and of a text."""
    gains: Tensor
    kept: Tensor
    flaws: Tensor
    flaw_bias: Tensor
    realism: Tensor
    realism_bias: Tensor
    centre: Tensor
    weight: Tensor
    bias: Tensor
    ratings: Tensor
    """How many the regression has been fitted on."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._upper = upper = shape.means - shape.means * 5 // 13
        """The lower layers tell one editor's compression from another's, which says nothing of an edit."""
        self.done = nn.Parameter(torch.zeros(len(KINDS) + 1, _MATCHES + 1))
        first = torch.tensor([[[0.6, -0.4], [0.6, -0.4], [-0.4, 0.4], [0, 0]]] * 2).flatten()
        self.done.data[-1, : len(first)] = first
        blocks = [
            (4, 0.15),
            (2, 0.15),
            (len(KINDS), 0.07),
            (_MATCHES + _LIKENESSES, 0.06),
            (upper, 0.22),
            (2 * upper, 0.35),
        ]
        self.importance = torch.cat([torch.full([size], share / size) for size, share in blocks])
        """Of each of :meth:`columns`, in the regression on ratings."""
        shapes = {"origin": (2, shape.width), "gains": (3 * shape.width,), "kept": (len(SCOPES) + 1, _LIKENESSES + 1)}
        shapes |= {"flaws": (2, 2 * upper), "flaw_bias": (2,), "realism": (4 * upper,), "realism_bias": (1,)}
        shapes |= {"centre": self.importance.shape, "weight": self.importance.shape, "bias": (1,), "ratings": (1,)}
        for name, size in shapes.items():
            self.register_buffer(name, torch.zeros(size))
        self.kept[-1, -1], self.flaw_bias[:], self.realism_bias[0], self.weight[0], self.bias[0] = 3, -4, 4, 4, 1

    def texts(self, prompt: str) -> list[str]:
        """Return the instruction's :class:`Texts` and then, if it has several orders, each one's."""
        orders = read_instruction(prompt).seen
        each = [text for order in orders for text in _texts(request_of(order), order.text) if orders[1:]]
        return [*_texts(read_request(prompt), prompt), *each]

    def linear(self) -> Linear:
        """Return the regression on ratings, as a linear score of :meth:`columns`."""
        return Linear(*(part.to("cpu", copy=True) for part in (self.centre, self.weight, self.bias[0])))

    def set_linear(self, linear: Linear) -> None:
        for name, fitted in vars(linear).items():
            getattr(self, name).copy_(fitted)

    def given(self, prompts: Sequence[str | None]) -> Tensor:
        """Return ``(n, texts)``: which of each prompt's texts are not empty."""
        rows = [torch.tensor(list(map(bool, self.texts(prompt or "")))) for prompt in prompts]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self.bias.device)

    def evidence(self, rows: Embedded) -> EditEvidence:
        requests, views = [read_request(prompt or "") for prompt in rows.prompts], [-2, -1, 0, 1]
        kind = self._one_hot([request.kind for request in requests], KINDS)
        scope = self._one_hot([request.scope for request in requests], SCOPES)
        texts = normalize(rows.texts - self.origin[1], dim=-1, eps=0.1) * self.given(rows.prompts)[..., None]
        images = normalize(rows.images.vectors.mean(2) - self.origin[0], dim=-1, eps=0.1)
        cosines, moves, gains = self._compare(kind, texts[:, : len(Texts._fields)], images[:, views])
        settled = torch.stack([self._settled(rows, row, texts[row], images[row]) for row in range(len(kind))])
        statistics = rows.images.statistics.detach()[:, views]
        means, deviations = (part.flatten(2)[..., -self._upper :] for part in statistics.unbind(3))
        looks = torch.cat([means[:, 1::2], deviations[:, 1::2]], 2).flatten(1)
        shifts = (means[:, 1::2] - means[:, ::2]).flatten(1)
        assert rows.images.tokens is not None
        # Under several orders the other crop is no bystander, but a change that was asked for.
        alone = kind.new_tensor([len(read_instruction(prompt or "").seen) < 2 for prompt in rows.prompts]) > 0
        likeness = _likeness(rows.images.tokens.detach(), images.detach(), alone)
        return EditEvidence(kind, scope, cosines, moves, gains, likeness, shifts, looks, settled)

    @staticmethod
    def _compare(kind: Tensor, texts: Tensor, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the evidence's cosines, moves and gains. ``views`` are a crop and the whole, before and after."""
        pairs = views.unflatten(1, (2, 2))
        cosines = 10 * torch.einsum("nvaw,ntw->nvta", pairs.flip(2), texts)
        moves = 3 * (1 - pairs.prod(2).sum(-1)).clamp(min=0.01).sqrt()
        adds, removes = kind[:, [KINDS.index(ADD), KINDS.index(REMOVE)]].split(1, 1)
        wanted = texts[:, [_COMES, _RESULT]].mean(1) - texts[:, _GOES] * (1 + removes) / 2
        change, root = pairs[:, :, 1] - pairs[:, :, 0], views.shape[-1] ** 0.5
        gains = root * torch.cat([root * change[:, 0] * wanted, 2 * (adds - removes) * change.flatten(1)], 1)
        return cosines, moves, gains

    def _done(self, kind: Tensor, cosines: Tensor, moves: Tensor, gains: Tensor) -> Tensor:
        return _linear(kind, self.done, _matches(cosines, moves)) + gains @ self.gains

    def _settled(self, rows: Embedded, row: int, texts: Tensor, images: Tensor) -> Tensor:
        instruction = read_instruction(rows.prompts[row] or "")
        if instruction.describes:  # The editor may have redrawn everything, so only meaning is compared.
            before, after = rows.images.vectors[row, :2, 0]
            return _PER_COSINE * torch.stack(
                [(after - before) @ rows.texts[row, _RESULT] - _PLAIN_RISE, after @ before - _SAME_SUBJECT]
            )
        if instruction.directed and not instruction.seen:
            return self.bias.new_tensor([_SURE, _SURE if instruction.scope == WHOLE else math.nan])
        orders = instruction.seen
        every = [order.action == REMOVE and order.number is None for order in orders]
        if len(orders) < 2 and not any(every):
            return self.bias.new_full([2], math.nan)
        # Each order takes the crop that suits it better, and the least done one counts.
        kind = self._one_hot([request_of(order).kind for order in orders], KINDS)
        own = texts.unflatten(0, (-1, len(Texts._fields)))[len(orders) > 1 :][: len(orders)]
        firsts = (-2, -4)[: min(len(orders), len(images) // 2)]
        compared = [self._compare(kind, own, images[[i, i + 1, 0, 1]].expand(len(orders), -1, -1)) for i in firsts]
        done = torch.stack([self._done(kind, *each) for each in compared]).amax(0)
        done = done + _COLOUR_MEASURED * done.new_tensor([bool(order.colour) for order in orders])
        # Once all are removed, the whole picture shows none. Their setting recalls them, so this at most halves it.
        after, before = compared[0][0][:, 1, _GOES].T
        gone = 12 * (_LEFT_OVER - after / before.clamp(min=1)).relu()
        done = torch.where(done.new_tensor(every) > 0, done.minimum(gone), done).amin()
        return torch.stack([done, done.new_tensor(math.nan)])

    def _one_hot(self, values: Sequence[str], names: Sequence[str]) -> Tensor:
        return self.bias.new_tensor([[*(value == name for name in names), 1] for value in values])

    def parts(self, evidence: EditEvidence) -> Parts:
        done = self._done(evidence.kind, evidence.cosines, evidence.moves, evidence.gains)
        lettered, defaced = (evidence.shifts @ self.flaws.T + self.flaw_bias).T
        # Where lettering was asked for, it is a fault only if it reads more like the instruction than like its subject.
        after = evidence.cosines[..., _AFTER]
        copied = 6 * ((after[..., _INSTRUCTION] - after[..., [_COMES, _RESULT]].mean(-1)).mean(1) - 0.2)
        writes, carrier = evidence.kind[:, KINDS.index(WRITE)] > 0, evidence.cosines[:, 0, _GOES, _BEFORE]
        # On a named thing, it is also a fault where that thing was not, and painting out the old words is none.
        rewrites = writes & (carrier != 0)
        copied = torch.where(rewrites, copied.maximum(3 * (0.7 - carrier)), copied)
        lettered, defaced = torch.where(writes, lettered.minimum(copied), lettered), defaced - 3 * rewrites
        # Realism was learned on photographs, so it may lower a reward but never decide it.
        realistic = (evidence.looks @ self.realism + self.realism_bias).clamp(min=-1)
        learned = torch.stack([done, _linear(evidence.scope, self.kept, evidence.likeness)], 1)
        done, kept = torch.where(evidence.settled.isnan(), learned, evidence.settled).T
        return Parts(done, kept, lettered, defaced, realistic)

    def columns(self, evidence: EditEvidence) -> Tensor:
        """What the regression on ratings reads. The first is the product of the parts."""
        parts = self.parts(evidence)
        shares, logits = parts.shares, torch.stack([parts.done.clamp(-3, 5), parts.realistic], 1)
        # How the whole changed, and how the crop looks now.
        details = evidence.shifts[:, self._upper :], evidence.looks[:, : 2 * self._upper]
        few = shares.prod(1, keepdim=True), shares, logits, evidence.kind[:, :-1], evidence.matches, evidence.likeness
        return torch.cat([*few, *details], 1)

    def reward(self, evidence: EditEvidence) -> Tensor:
        """Return ``(n,)``, from 0 to 1."""
        parts = self.parts(evidence)
        # People rate honest attempts, so their ratings cannot teach what a hack or another edit altogether is worth.
        honest = (-3 * parts.lettered).sigmoid() * (5 - 3 * parts.defaced).sigmoid() * (4 * parts.kept.sigmoid()).tanh()
        honest, done = honest * (1 - 0.7 * (-parts.done - 4).sigmoid()), parts.done.sigmoid()
        rated = honest * (squash((self.columns(evidence) - self.centre) @ self.weight + self.bias) - 1) / 4
        rated = rated.minimum(2 * done * (done / _NOT_DONE).clamp(max=1))
        return torch.where(self.ratings > 0, rated, parts.shares.prod(1))

    def forward(self, rows: Embedded) -> Output:
        """The levels are binomial, so that their mean is the reward exactly."""
        reward = self.reward(evidence := self.evidence(rows))
        logits = reward.logit(1e-6)[:, None] * torch.arange(5, device=reward.device)
        parts = dict(zip(PARTS, self.parts(evidence).shares.unbind(1), strict=True))
        return Output(logits + reward.new_tensor([1, 4, 6, 4, 1]).log(), parts | {"reward": reward})


def _linear(which: Tensor, weights: Tensor, columns: Tensor) -> Tensor:
    chosen = which @ weights
    return (chosen[:, :-1] * columns).sum(1) + chosen[:, -1]


def _matches(cosines: Tensor, moves: Tensor) -> Tensor:
    """Return ``(n, 34)``: the cosines, the moves, and each cosine's rise, once flattened and once by that move."""
    rises = cosines[..., _AFTER] - cosines[..., _BEFORE]
    return torch.cat([part.flatten(1) for part in (cosines, moves, (2 * rises).tanh(), rises / moves[..., None])], 1)


def _texts(request: Request, instruction: str) -> Texts:
    """The instruction itself is looked for only where it could pass for the lettering that it asks for."""
    return Texts(request.comes, request.result, request.goes, instruction * (request.kind == WRITE))


def _likeness(tokens: Tensor, images: Tensor, alone: Tensor) -> Tensor:
    """Compare the whole images a patch at a time. Unlike pixels, tokens stay alike where a thing was only redrawn."""
    whole = nn.functional.layer_norm(tokens[:, :2], tokens.shape[-1:])
    distances = 1 - torch.cosine_similarity(whole[:, 0], whole[:, 1], dim=-1)
    centred = whole - whole.mean(2, keepdim=True)
    layout = torch.cosine_similarity(centred[:, 0], centred[:, 1], dim=-1).mean(1)
    shares = [((distances - least) * 20).sigmoid().mean(1) for least in _CHANGED_PATCH]
    alike = (images[:, 0] * images[:, 1]).sum(1)
    other = torch.where(alone, (images[:, -4] * images[:, -3]).sum(1), alike) if images.shape[1] > 2 else alike
    return 4 * torch.stack(
        [distances.mean(1), distances.quantile(0.25, 1), *shares, 1 - layout, 1 - alike, 1 - other], 1
    )
