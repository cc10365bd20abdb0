"""Choosing a linear head's further parts, and fitting the classifiers that its regression builds on."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import torch
import yaml
from torch import Tensor
from torch.nn.functional import pad

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.data_modules.examples import SOURCE, Example, Split
from sa_iqa.data_modules.negatives import working_copy
from sa_iqa.evaluation.predictor import Predictor
from sa_iqa.images.blemishes import VISIBLE, change
from sa_iqa.images.intake import read_image
from sa_iqa.models.backbones import Backbone
from sa_iqa.models.backbones.dual_encoder import Siglip
from sa_iqa.models.dimension import Dimension
from sa_iqa.models.features import normalised
from sa_iqa.models.heads.embedding import Embedded
from sa_iqa.models.heads.extended import LANGUAGES, PATTERNS, ExtendedHead
from sa_iqa.models.manifest import HeadParts
from sa_iqa.settings import require
from sa_iqa.settings.schema import PROMPT_SLOT, ModuleSettings
from sa_iqa.tasks import get_task
from sa_iqa.training.logistic import fit_logistic, fit_network
from sa_iqa.training.ridge import CHUNK

_GATE_PENALTY, _SUBJECT_PENALTY = 0.1, 0.002
_GATE_ROWS = 400
"""About so many images of each source fit the gate."""
_MOST_SPOILED, _SOUND_SHARE, _UNTOUCHED_SHARE = 16, 0.4, 0.15
"""The patches that a blemished image gives at most, and the shares of its source's and of its own other ones."""
_DOUBT = 2.5
"""Log odds, since spoiled patches are far rarer in use than among these."""


def parts_of(data: RewardDataModule, name: str, backbone: Backbone, settings: ModuleSettings) -> HeadParts:
    """Return what a new dimension's settings ask for. Any other kind of head pools its sources."""
    asked = data.dimensions[name]
    possible = isinstance(backbone, Siglip) and settings.lora.enabled and not get_task(data.task).head
    for key in ("tiles", "blemishes", "subject"):
        require(
            possible or not getattr(asked, key),
            f"dimensions.{name}.{key} is for ratings and preferences on a dual encoder's head. Set "
            f"backbone=siglip2_base and lora.enabled=true, or dimensions.{name}.{key}=false.",
        )
    require(
        data.questions[name].reads_prompt or not asked.subject,
        f"dimensions.{name}.subject needs a question that holds {PROMPT_SLOT}.",
    )
    if not possible:
        return HeadParts()
    half, sources = max(1, len(backbone.trained_layers) // 2), sorted(data.sources_of(name))
    untiled = [index for index, each in enumerate(sources) if asked.tiles > data.parts[each].dimensions[name].tiles]
    return HeadParts(
        tile_layers=half * asked.tiles,
        blemish_layer=half if asked.blemishes else None,
        subject=asked.subject,
        sources=max(1, len(sources)),
        untiled=untiled,
    )


@torch.no_grad()
def fit_parts(predictor: Predictor, dimension: Dimension, train: Split, blemished: Split) -> dict[str, Tensor]:
    """Fit a new head's classifiers, once it has its origin, and return its state."""
    head, encoder = dimension.head, predictor.model.encoder
    assert isinstance(head, ExtendedHead) and isinstance(encoder, Siglip)
    if head.parts.subject:
        _fit_subject(head, encoder)
    if head.parts.blemish_layer is not None:
        _fit_blemish(head, predictor, blemished.examples)
    if head.parts.sources > 1:
        _fit_gate(head, lambda examples: predictor.read(dimension, examples), train.examples)
    return head.state()


def _fit_subject(head: ExtendedHead, encoder: Siglip) -> None:
    written = yaml.safe_load(Path(__file__).with_name("phrases.yaml").read_text(encoding="utf-8"))

    def read(phrases: str) -> Tensor:
        embedded = encoder.text(texts := [phrase.strip() for phrase in phrases.split("|")], encoder.device)
        return torch.stack([embedded[text] for text in texts]).to(head.origin.device)

    translations = torch.stack(list(map(read, written["translations"].values())))
    directions = torch.linalg.svd((translations[1:] - translations[0]).mean(1), full_matrices=False).Vh[:LANGUAGES]
    head.languages.copy_(pad(directions, (0, 0, 0, LANGUAGES - len(directions))))
    styles, subjects = read(written["styles"]), torch.cat([read(written["subjects"]), *translations])
    texts = head.in_any_language(torch.cat([styles, subjects]))
    style, subject = fit_logistic(texts, (torch.arange(len(texts)) >= len(styles)).long(), 2, _SUBJECT_PENALTY)
    head.subject.copy_(subject - style)


def _fit_blemish(head: ExtendedHead, predictor: Predictor, blemished: Sequence[Example]) -> None:
    """Each patch is an example. The pixels that differ from the source's say which ones are spoiled."""
    generator = torch.Generator().manual_seed(predictor.settings.seed)
    spoiled, sound = list[Tensor](), list[Tensor]()
    for example in blemished:
        assert example.limit
        pair = predictor.cache.get([example.file, example.limit.source.file])
        after, before = (normalised(each.inputs[f"layer_{head.parts.blemish_layer}"]).cpu() for each in pair)
        side = int(len(after) ** 0.5)
        after, before = after[-(side**2) :], before[-(side**2) :]  # CLIP's class token comes first.
        moved = torch.tensor(change(working_copy(example.limit.source), read_image(example.image), side)).flatten()
        lots = torch.rand(3, len(moved), generator=generator)
        chosen = (moved >= VISIBLE) & (lots[0] * (moved >= VISIBLE).sum() < _MOST_SPOILED)
        spoiled.append(after[chosen])
        sound += [before[chosen | (lots[1] < _SOUND_SHARE)], after[(moved == 0) & (lots[2] < _UNTOUCHED_SHARE)]]
    tokens = torch.cat([*sound, *spoiled])
    labels = (torch.arange(len(tokens)) >= sum(map(len, sound))).long()
    patterns, blemish = fit_network(tokens, labels, PATTERNS, generator)
    head.patterns.copy_(patterns)
    head.blemish.copy_(blemish)
    head.blemish[-1] -= _DOUBT


def _fit_gate(head: ExtendedHead, read: Callable[[Sequence[Example]], Embedded], train: Sequence[Example]) -> None:
    names = sorted({example.tags[SOURCE] for example in train})
    require(len(names) == head.parts.sources, f"Only {', '.join(names)} has rows to train on. Add some to each source.")
    by_source = [[example for example in train if example.tags[SOURCE] == name] for name in names]
    chosen = [example for own in by_source for example in own[:: 1 + len(own) // _GATE_ROWS]]

    def described() -> Iterator[tuple[Tensor, Tensor]]:
        for start in range(0, len(chosen), CHUNK):
            rows = read(chosen[start : start + CHUNK])
            yield rows.images.vectors[:, 0, 0], head.columns(rows).sum((0, 1))

    embeddings, sums = zip(*described(), strict=True)
    labels = torch.tensor([names.index(example.tags[SOURCE]) for example in chosen])
    head.gate.copy_(fit_logistic(torch.cat(embeddings), labels, len(names), _GATE_PENALTY))
    head.usual.copy_(torch.stack(sums).sum(0) / len(chosen))
