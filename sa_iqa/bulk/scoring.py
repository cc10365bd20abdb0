"""Items to rows of scores. One that cannot be scored gets an error row, and the others go on."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pyarrow
from torch import Tensor

from sa_iqa.bulk.items import Columns, Item
from sa_iqa.errors import InputError
from sa_iqa.images.intake import read_ahead
from sa_iqa.models.scorer import Scorer
from sa_iqa.rewards.fusion import fuse, normalise


class ItemScorer:
    """``prompt`` is that of every item, where no column gives one."""

    def __init__(self, scorer: Scorer, columns: Columns, prompt: str | None, batch_size: int) -> None:
        self._scorer, self._prompt, self._batch_size = scorer, prompt, batch_size
        self._shares = normalise({name: spec.weight for name, spec in scorer.dimensions.items()}, scorer.dimensions)
        known = {"path": True, "id": columns.id, "group": columns.group_by, "prompt": columns.prompt or prompt}
        self._texts = [name for name, present in known.items() if present]
        self._schema = pyarrow.schema(
            [(name, pyarrow.string()) for name in self._texts]
            + [(name, pyarrow.float32()) for name in (*scorer.dimensions, "reward")]
            + [("error", pyarrow.string())]
        )
        if prompt is not None:
            scorer.check_prompt(prompt)

    def table(self, rows: Iterable[dict[str, Any]]) -> pyarrow.Table:
        return pyarrow.Table.from_pylist(list(rows), self._schema)

    def rows(self, items: Iterable[Item]) -> Iterator[dict[str, Any]]:
        scorer, ready = self._scorer, read_ahead(self._prepare, items, 2 * self._batch_size)
        while batch := list(islice(ready, self._batch_size)):
            scored: Iterator[dict[str, float]] = iter(())
            if good := [(item.prompt, prepared) for item, prepared in batch if not item.error]:
                features = scorer.backbone.encode([prepared for _, prepared in good])
                answers = scorer.answer(scorer.dimensions.values(), features, [prompt for prompt, _ in good])
                scores = {name: answer.score for name, answer in zip(scorer.dimensions, answers, strict=True)}
                scores["reward"] = fuse(scores, self._shares)
                scored = ({name: float(own[index]) for name, own in scores.items()} for index in range(len(good)))
            for item, _ in batch:
                texts = {name: _storable(getattr(item, name)) for name in (*self._texts, "error")}
                yield texts if item.error else texts | next(scored)

    def _prepare(self, item: Item) -> tuple[Item, dict[str, Tensor]]:
        if item.error:
            return item, {}
        try:
            if item.prompt is None:
                item = item._replace(prompt=self._prompt)
            else:
                self._scorer.check_prompt(item.prompt)
            return item._replace(image=b""), self._scorer.backbone.prepare(item.image)
        except InputError as error:
            return item._replace(error=str(error) if item.path in str(error) else f"{item.path}: {error}"), {}


def _storable(text: str | None) -> Any:
    """A file's name need not be valid Unicode, and Parquet's text must be."""
    return text and text.encode(errors="backslashreplace").decode()
