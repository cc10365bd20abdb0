"""The linear head with more to go on: tiles, blemishes, a prompt's subject, and a score for each source of images."""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn.functional import gelu, logsigmoid, normalize, pad

from sa_iqa.models.features import normalised
from sa_iqa.models.heads.base import Output
from sa_iqa.models.heads.embedding import Embedded, Shape
from sa_iqa.models.heads.linear import LinearHead
from sa_iqa.models.heads.phrases import clauses
from sa_iqa.models.manifest import HeadParts

TILES, BLEMISHES, SOURCES = "tiles", "blemishes", "sources"
LANGUAGES = 7
"""How many directions are taken out of a text's embedding."""
PATTERNS = 64
"""The hidden units of the blemish classifier. A linear one overlooks faint smears."""
_TILES, _BLEMISHES, _MATCHED_IMAGE, _BEST_MATCH, _OFFSETS = 0.8, 0.3, 0.4, 0.5, 0.3
"""Importances in the regression, beside 1 for the layers of the whole image."""
_BEST_CLAUSES = 3
"""Raters ask for a prompt's style too. Only the clauses that match best count, so a long tail of them costs little."""


def affine(rows: Tensor, weights: Tensor) -> Tensor:
    """``weights`` is ``(..., width + 1)``, and ends in the bias."""
    return rows @ weights[..., :-1].movedim(-1, 0) + weights[..., -1]


class ExtendedHead(LinearHead):
    """Its small classifiers are fitted first, and then stay. Given them, the score is linear in :meth:`features`."""

    patterns: Tensor
    blemish: Tensor
    """The two layers that lead from a patch's token to the log odds of a blemish there."""
    subject: Tensor
    """From a phrase's embedding to the log odds that it names a subject, and not a style."""
    languages: Tensor
    """The unit directions in which translations of one text differ."""
    gate: Tensor
    """From an image's embedding to a logit for each source."""
    usual: Tensor
    """The training rows' mean of :meth:`columns`."""

    def __init__(self, shape: Shape, parts: HeadParts) -> None:
        self.parts = parts
        start = sum(size for size, _ in self.blocks(shape))
        self._tile_columns = slice(start, start + len(self._tile_layers) * shape.token)
        super().__init__(shape)
        if parts.blemish_layer is not None:
            self.register_buffer("patterns", torch.zeros(PATTERNS, shape.token + 1))
            self.register_buffer("blemish", torch.zeros(PATTERNS + 1))
        if parts.subject:
            self.register_buffer("subject", torch.zeros(shape.width + 1))
            self.register_buffer("languages", torch.zeros(LANGUAGES, shape.width))
        if parts.sources > 1:
            self.register_buffer("gate", torch.zeros(parts.sources, shape.width + 1))
            self.register_buffer("usual", torch.zeros(self.weight.shape[1] - 1))

    @property
    def _tile_layers(self) -> range:
        """The upper half of those that run. The lower ones add nothing to what the whole image shows."""
        return range(self.parts.tile_layers // 2 + 1, self.parts.tile_layers + 1)

    def blocks(self, shape: Shape) -> list[tuple[int, float]]:
        """The lowest quarter of the layers and the image's embedding count for less here, and the cosines for more."""
        low, width = max(1, shape.means // shape.token // 4) * shape.token, shape.width
        layers = [(low, 0.05), (shape.means - low, 0.95)]
        return [*layers, (width, 0.1), (width, 0.4), (width, 0.3), (width, 0.35), (width, 0.5), (4, 0.8)]

    def importances(self, shape: Shape) -> Tensor:
        parts, blocks = self.parts, self.blocks(shape)
        blocks += [(len(self._tile_layers) * shape.token, _TILES)] * bool(parts.tile_layers)
        blocks += [(1, _BLEMISHES), (1, _BLEMISHES), (shape.width, _BLEMISHES)] * (parts.blemish_layer is not None)
        if parts.subject:
            blocks += [(shape.width, _MATCHED_IMAGE), (2, _BEST_MATCH)]
            blocks += [(2, _BEST_MATCH / 2)] * (parts.blemish_layer is not None)
        columns = torch.cat([torch.full([size], share / size) for size, share in blocks])[None]
        if parts.sources == 1:
            return columns
        columns = pad(columns, (0, 1), value=_OFFSETS)
        return torch.cat([columns, columns.repeat(parts.sources, 1) / parts.sources])

    def layer_weights(self) -> Tensor:
        rows = super().layer_weights()
        return rows if self.parts.sources == 1 else rows[:1] + rows[1:].mean(0)

    def texts(self, prompt: str) -> list[str]:
        return clauses(prompt) if self.parts.subject else super().texts(prompt)

    @property
    def also_reads(self) -> list[str]:
        layer = self.parts.blemish_layer
        return [TILES] * bool(self.parts.tile_layers) + ([] if layer is None else [f"layer_{layer}"])

    def closer_look(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        found = {TILES: inputs[TILES]} if self.parts.tile_layers else {}
        if (layer := self.parts.blemish_layer) is not None:
            with torch.autocast(self.blemish.device.type, enabled=False):
                patterns = gelu(affine(normalised(inputs[f"layer_{layer}"]), self.patterns))
                found[BLEMISHES] = affine(patterns, self.blemish)
        return found

    def in_any_language(self, texts: Tensor) -> Tensor:
        centred = texts - self.origin[2]
        return normalize(centred - centred @ self.languages.T @ self.languages, dim=-1, eps=0.1)

    def prompt_vectors(self, rows: Embedded) -> Tensor:
        """With ``subject``: what the prompt asks for, and the style that it asks for it in."""
        if not self.parts.subject:
            return super().prompt_vectors(rows)
        texts = self.in_any_language(rows.texts) * rows.has_text[..., None]
        odds = affine(texts, self.subject)
        subject = logsigmoid(odds).masked_fill(~rows.has_text, -1e4).softmax(1)
        style = (-odds).sigmoid() * rows.has_text
        style = style / style.sum(1, keepdim=True).clamp(min=1)
        subject, style = (torch.stack([subject, style], 1) @ texts).unbind(1)
        return torch.stack([normalize(subject, dim=-1, eps=0.1), style], 1)

    def columns(self, rows: Embedded) -> Tensor:
        """Return ``(n, 1, columns)``: the features of one source's score."""
        images, texts = self.image_vectors(rows), self.prompt_vectors(rows)
        columns = [self._joined(rows, images, texts)[:, 0]]
        if self.parts.tile_layers:
            columns.append(rows.closer[TILES][:, self._tile_layers.start : self._tile_layers.stop, 0].flatten(1))
        image, prompt, root = images[:, 0, 0], texts[:, 0], images.shape[-1] ** 0.5
        match = 4 * (image * prompt).sum(1, keepdim=True)
        if self.parts.blemish_layer is not None:
            # The first spoiled patches cost the most. Lettering can fake a match, or be what the prompt asks for.
            spoiled = rows.closer[BLEMISHES].sigmoid().sum(1, keepdim=True).log1p()
            columns += [spoiled, spoiled * match, root * spoiled * prompt]
        if self.parts.subject:  # What a match is worth depends on the kind of image.
            columns += [root * match * image, best := 4 * self._best_match(rows, images[:, 0])]
            columns += [] if self.parts.blemish_layer is None else [spoiled * best]
        return torch.cat(columns, 1)[:, None]

    def _best_match(self, rows: Embedded, images: Tensor) -> Tensor:
        """Return ``(n, 2)``: the mean cosine of each of an image's embeddings with its best clauses."""
        cosines = (images @ self.in_any_language(rows.texts).mT).masked_fill(~rows.has_text[:, None], -torch.inf)
        best = cosines.sort(descending=True).values[..., :_BEST_CLAUSES]
        return best.nan_to_num(neginf=0).sum(-1) / best.isfinite().sum(-1).clamp(min=1)

    def source_logits(self, rows: Embedded) -> Tensor:
        return affine(rows.images.vectors[:, 0, 0], self.gate)

    def features(self, rows: Embedded) -> Tensor:
        """With several sources: a row that they share, and one for each, which counts as far as the gate chooses it."""
        columns = self.columns(rows)
        if self.parts.sources == 1:
            return columns
        shares = pad(self.source_logits(rows).softmax(1), (1, 0), value=1)
        features = shares[..., None] * pad(columns - self.usual, (0, 1), value=1)
        if self.parts.untiled:
            features[:, [0, *(1 + source for source in self.parts.untiled)], self._tile_columns] = 0
        return features

    def forward(self, rows: Embedded) -> Output:
        parts = {SOURCES: self.source_logits(rows)} if self.parts.sources > 1 else {}
        return super().forward(rows)._replace(parts=parts)
