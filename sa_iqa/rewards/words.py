"""``kind: words``: how much nearer an image lies to one phrase than to another, in a dual encoder's space."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
import torch
from numpy.typing import ArrayLike
from pydantic import BeforeValidator, Field
from torch import Tensor
from torch.nn.functional import normalize

from sa_iqa.errors import InputError
from sa_iqa.models.backbones import load_backbone
from sa_iqa.models.backbones.base import check_text
from sa_iqa.models.backbones.dual_encoder import Siglip
from sa_iqa.models.devices import choose_device, dtype_name
from sa_iqa.models.dimension import Dimension
from sa_iqa.models.heads.base import Output
from sa_iqa.models.heads.embedding import Embedded, EmbeddingHead
from sa_iqa.models.levels import bell_logits
from sa_iqa.models.manifest import DimensionSpec, Question
from sa_iqa.models.model import Model
from sa_iqa.rewards.base import Reward
from sa_iqa.rewards.description import Description, DimensionName, Options, Weight
from sa_iqa.rewards.fusion import normalise
from sa_iqa.settings import Section, require
from sa_iqa.settings.schema import PROMPT_SLOT, RATING_WORDS, BackboneSettings
from sa_iqa.tasks import DEFAULT_TASK, get_task

_COSINE_PER_TILT = 0.035
"""About how far photographs spread along a direction. They then spread over the levels as people's ratings do."""

Phrases = Annotated[
    tuple[Annotated[str, Field(pattern=r"\S")], ...],
    Field(min_length=1),
    BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value]),
]


class WordsDimension(Section):
    high: Phrases
    low: Phrases
    weight: Weight = 1


class Words(Description):
    dimensions: dict[DimensionName, WordsDimension] = Field(min_length=1)
    model: str = "google/siglip2-base-patch16-224"
    revision: str | None = None


class WordsHead(EmbeddingHead):
    direction: Tensor

    def __init__(self, direction: Tensor) -> None:
        super().__init__()
        self.register_buffer("direction", direction, persistent=False)

    def texts(self, prompt: str) -> list[str]:
        return []

    def forward(self, rows: Embedded) -> Output:
        return Output(bell_logits(rows.images.vectors[:, -1, 0] @ self.direction[:, None] / _COSINE_PER_TILT))


def direction_of(backbone: Any, high: ArrayLike, low: ArrayLike, place: str) -> Tensor:
    """Return the unit vector from the mean embedding of the ``low`` phrases to that of the ``high`` ones."""
    if not isinstance(backbone, Siglip):
        raise InputError(f"Phrases need a dual encoder, and {backbone.base.name} is none. Name a SigLIP or CLIP model.")
    top_phrases, bottom_phrases = sides = [np.ravel(side).tolist() for side in (high, low)]
    phrases = [check_text(phrase) for phrase in (*top_phrases, *bottom_phrases)]
    require(PROMPT_SLOT not in "".join(phrases), f"{place}: a phrase cannot hold {PROMPT_SLOT}. Use kind: judge.")
    embedded = backbone.text(phrases, backbone.device)
    top, bottom = (normalize(torch.stack([embedded[text] for text in side]).mean(0), dim=0) for side in sides)
    require((top - bottom).norm() > 1e-4, f"{place}: high and low say the same. Give two opposite phrases.")
    return normalize(top - bottom, dim=0).to(backbone.device)


def load_words(values: Mapping[str, Any], options: Options) -> Reward:
    """Return a ``RewardModel`` whose heads come from phrases."""
    words = Words.of(values)
    normalise({name: each.weight for name, each in words.dimensions.items()}, words.dimensions)
    words.dimensions, words.model = options.pick(words.dimensions), options.find(words.model)
    precision: Any = dtype_name(options.dtype) or "float32"
    backbone = BackboneSettings(name=words.model, revision=words.revision, dtype=precision)
    model = Model(load_backbone(backbone, choose_device(options.device)))
    for name, each in words.dimensions.items():
        head = WordsHead(direction_of(model.encoder, each.high, each.low, f"dimensions.{name}"))
        question = Question(text=f"{each.high[0]}, or {each.low[0]}?", stem="", words=RATING_WORDS)
        model.dimensions[name] = Dimension(DimensionSpec(question=question, weight=each.weight), head)
    reward = get_task(DEFAULT_TASK).reward_class(model, batch_size=options.batch_size)
    reward.description = words.model_dump(mode="json") | {"revision": model.encoder.base.revision}
    return reward
