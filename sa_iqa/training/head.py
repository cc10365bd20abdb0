"""Starting a new adapter's head as a ridge regression, on a backbone whose adapters have heads."""

from collections.abc import Sequence

from torch import Tensor

from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.evaluation.predictor import Predictor
from sa_iqa.models.backbones.base import Describe
from sa_iqa.models.features import Features
from sa_iqa.training.readout import fit_linear

_SAMPLE = 256
"""About this many images give the mean embeddings."""


def fit_head(predictor: Predictor, name: str, train: Split, val: Split) -> None:
    scorer, spec = predictor.scorer, predictor.scorer.dimensions[name]

    def read(examples: Sequence[Example]) -> tuple[list[Features], list[str | None]]:
        return predictor.cache.get([each.file for each in examples]), [each.prompt for each in examples]

    def solve(describe: Describe, importance: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        def rows(examples: Sequence[Example]) -> Tensor:
            images, prompts = read(examples)
            return describe(images, scorer.queries(spec, images, prompts))

        fitted = fit_linear(rows, predictor.settings.cache.folder(), train, val, importance)
        return fitted.centre, fitted.weight, fitted.bias

    def fit() -> dict[str, Tensor]:
        scorer.fit_head(spec, *read(train.examples[:: 1 + len(train) * len(spec.image_slots) // _SAMPLE]), solve)
        return scorer.adapters.state(name)

    if scorer.backbone.heads:
        scorer.adapters.set_state(name, predictor.ranks.on_main(fit))
