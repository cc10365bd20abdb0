"""The learned judge on a dual encoder: was it done, was the rest kept, and does it look right."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, one_hot

from sa_iqa.models.backbones.dual_parts import Embedded, Head
from sa_iqa.models.levels import squash
from sa_iqa.tasks.edit.instructions import ADD, KINDS, REMOVE, SCOPES, WRITE, read_request

_TEXTS, _MATCHES, _LIKENESSES = 4, 34, 8
_CHANGED_PATCH = (0.1, 0.25, 0.5)
"""Distances in cosine, from which a patch's token counts as changed."""


class Evidence(NamedTuple):
    """What the head's parts read of each row."""

    kind: Tensor
    scope: Tensor
    """Both are one-hot, with a last column of ones for the weights that all share."""
    matches: Tensor
    """``(n, 34)``: each text's cosine with the crop and the whole, after and before; how far those two moved; and each
    cosine's rise, once by little more than its sign and once as a share of that move."""
    gains: Tensor
    """``(n, 3 width)``: the crop's change times what was asked for, a dimension at a time, and both views' change with
    the sign of adding or removing."""
    likeness: Tensor
    """``(n, 8)``: how alike the two images' patches are, and the other instance's crops."""
    shifts: Tensor
    """The change in the upper layers' means, of the crop and of the whole."""
    looks: Tensor
    """The upper layers' means and deviations after the edit, likewise."""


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


def _fixed(*shape: int, value: float = 0) -> nn.Parameter:
    return nn.Parameter(torch.full(shape, float(value)), requires_grad=False)


class EditHead(Head):
    """Its score is the product of its three parts, until ratings fit a regression on that and on the evidence.

    Untrained, it compares the crops with the instruction as the encoder would, and finds no fault with the rest.
    """

    reads_details = True

    def __init__(self, means: int, width: int) -> None:
        super().__init__()
        self._upper = upper = means - means * 5 // 13
        """The lower layers tell one editor's compression from another's, which says nothing of an edit."""
        self.origin = _fixed(2, width)
        """The usual embedding of an image, and of a text."""
        self.done = nn.Parameter(torch.zeros(len(KINDS) + 1, _MATCHES + 1))
        self.done.data[-1, : 4 * _TEXTS] = torch.tensor([[[0.6, -0.4], [0.6, -0.4], [-0.4, 0.4], [0, 0]]] * 2).flatten()
        self.gains = _fixed(3 * width)
        self.kept = _fixed(len(SCOPES) + 1, _LIKENESSES + 1)
        self.kept.data[-1, -1] = 3
        self.flaws, self.flaw_bias = _fixed(2, 2 * upper), _fixed(2, value=-4)
        self.realism, self.realism_bias = _fixed(4 * upper), _fixed(1, value=4)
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
        self.centre, self.weight, self.bias = (
            _fixed(len(self.importance)),
            _fixed(len(self.importance)),
            _fixed(1, value=1),
        )
        self.weight.data[0] = 4
        self.ratings = _fixed(1)
        """How many the regression has been fitted on."""

    def texts(self, prompt: str) -> list[str]:
        """The instruction itself is looked for only where it could pass for the lettering that it asks for."""
        request = read_request(prompt)
        return [request.comes, request.result, request.goes, prompt * (request.kind == WRITE)]

    def read(self, rows: Embedded) -> Evidence:
        prompts, device = [prompt or "" for prompt in rows.prompts], rows.means.device
        requests, views = list(map(read_request, prompts)), [-2, -1, 0, 1]
        kind, scope = (
            one_hot(torch.tensor([names.index(getattr(own, name)) for own in requests], device=device), len(names))
            for name, names in (("kind", KINDS), ("scope", SCOPES))
        )
        kind, scope = (torch.cat([own, torch.ones_like(own[:, :1])], 1).float() for own in (kind, scope))
        given = torch.tensor([[bool(text) for text in self.texts(prompt)] for prompt in prompts], device=device)
        texts = torch.stack([own for own in rows.texts if own is not None])
        texts = normalize(texts - self.origin[1], dim=-1, eps=0.1) * given[..., None]
        images = normalize(rows.images.mean(2) - self.origin[0], dim=-1, eps=0.1)
        # (n, crop or whole, before or after, width)
        pairs = images[:, views].unflatten(1, (2, 2))
        cosines = 10 * torch.einsum("nvaw,ntw->nvta", pairs.flip(2), texts).flatten(1)
        moves, rises = 3 * (1 - pairs.prod(2).sum(-1)).clamp(min=0.01).sqrt(), cosines[:, ::2] - cosines[:, 1::2]
        matches = torch.cat([cosines, moves, (2 * rises).tanh(), rises / moves.repeat_interleave(_TEXTS, 1)], 1)
        adds, removes = kind[:, [KINDS.index(ADD), KINDS.index(REMOVE)]].split(1, 1)
        wanted, change = texts[:, :2].mean(1) - texts[:, 2] * (1 + removes) / 2, pairs[:, :, 1] - pairs[:, :, 0]
        root = images.shape[-1] ** 0.5
        gains = root * torch.cat([root * change[:, 0] * wanted, 2 * (adds - removes) * change.flatten(1)], 1)
        deviations, tokens = rows.details
        means, deviations = (own.flatten(2)[:, views, -self._upper :].detach() for own in (rows.means, deviations))
        looks = torch.cat([means[:, 1::2], deviations[:, 1::2]], 2).flatten(1)
        shifts = (means[:, 1::2] - means[:, ::2]).flatten(1)
        return Evidence(kind, scope, matches, gains, _likeness(tokens.detach(), images.detach()), shifts, looks)

    def parts(self, evidence: Evidence) -> Parts:
        def linear(which: Tensor, weights: Tensor, columns: Tensor) -> Tensor:
            own = which @ weights
            return (own[:, :-1] * columns).sum(1) + own[:, -1]

        done = linear(evidence.kind, self.done, evidence.matches) + evidence.gains @ self.gains
        lettered, defaced = (evidence.shifts @ self.flaws.T + self.flaw_bias).T
        # Where lettering was asked for, it is a fault only if it reads more like the instruction than like its subject.
        after = evidence.matches[:, : 4 * _TEXTS : 2].unflatten(1, (2, _TEXTS))
        copied = 6 * ((after[..., -1] - after[..., :2].mean(-1)).mean(1) - 0.2)
        lettered = torch.where(evidence.kind[:, KINDS.index(WRITE)] > 0, lettered.minimum(copied), lettered)
        # Realism was learned on photographs, so it may lower a reward but never decide it.
        realistic = (evidence.looks @ self.realism + self.realism_bias).clamp(min=-1)
        return Parts(done, linear(evidence.scope, self.kept, evidence.likeness), lettered, defaced, realistic)

    def columns(self, evidence: Evidence) -> Tensor:
        """What the regression on ratings reads. The first is the product of the parts."""
        parts = self.parts(evidence)
        shares, logits = parts.shares, torch.stack([parts.done.clamp(-3, 5), parts.realistic], 1)
        # How the whole changed, and how the crop looks now.
        details = evidence.shifts[:, self._upper :], evidence.looks[:, : 2 * self._upper]
        few = shares.prod(1, keepdim=True), shares, logits, evidence.kind[:, :-1], evidence.matches, evidence.likeness
        return torch.cat([*few, *details], 1)

    def reward(self, evidence: Evidence) -> Tensor:
        """Return ``(n,)``, from 0 to 1."""
        parts = self.parts(evidence)
        if not self.ratings:
            return parts.shares.prod(1)
        # People rate honest attempts, so their ratings cannot teach what a hack or another edit altogether is worth.
        honest = (-3 * parts.lettered).sigmoid() * (5 - 3 * parts.defaced).sigmoid() * (4 * parts.kept.sigmoid()).tanh()
        honest = honest * (1 - 0.7 * (-parts.done - 4).sigmoid())
        return honest * (squash((self.columns(evidence) - self.centre) @ self.weight + self.bias) - 1) / 4

    def forward(self, rows: Embedded) -> Tensor:
        """The levels are binomial, so that their mean is the reward exactly."""
        odds, steps = self.reward(self.read(rows)).logit(1e-6)[:, None], torch.arange(5, device=rows.means.device)
        return odds * steps + odds.new_tensor([1, 4, 6, 4, 1]).log()


def _likeness(tokens: Tensor, images: Tensor) -> Tensor:
    """Compare the whole images a patch at a time. Unlike pixels, tokens stay alike where a thing was only redrawn."""
    whole = nn.functional.layer_norm(tokens[:, :2], tokens.shape[-1:])
    distances = 1 - torch.cosine_similarity(whole[:, 0], whole[:, 1], dim=-1)
    centred = whole - whole.mean(2, keepdim=True)
    layout = torch.cosine_similarity(centred[:, 0], centred[:, 1], dim=-1).mean(1)
    shares = [((distances - least) * 20).sigmoid().mean(1) for least in _CHANGED_PATCH]
    alike = (images[:, 0] * images[:, 1]).sum(1)
    other = (images[:, -4] * images[:, -3]).sum(1) if images.shape[1] > 2 else alike
    return 4 * torch.stack(
        [distances.mean(1), distances.quantile(0.25, 1), *shares, 1 - layout, 1 - alike, 1 - other], 1
    )
