"""The reward that asks a judge one question for each dimension."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import shrink
from sa_iqa.rewards.base import Result
from sa_iqa.rewards.described import DescribedReward
from sa_iqa.rewards.description import Options
from sa_iqa.rewards.judge.asking import QUOTED_IS_DATA, Ask, Judge, expected_share, with_prompt
from sa_iqa.rewards.sample import Sample
from sa_iqa.settings.schema import PROMPT_SLOT


class JudgeReward(DescribedReward):
    """It shows the judge the image alone. Another task's subclass has its own :meth:`_prepare`."""

    def __init__(self, judge: Judge, options: Options) -> None:
        self._asker, self._questions = judge, judge.settings.dimensions
        super().__init__(judge.settings.task, {name: each.weight for name, each in self._questions.items()}, options)
        self._models.append(judge)
        self._readers = [name for name, each in self._questions.items() if PROMPT_SLOT in each.question]

    @property
    def batch_size(self) -> int:
        return self._asker.batch_size

    def stream(self, samples: Iterable[Mapping[str, Any] | Sample | InputError]) -> Iterator[Result | InputError]:
        """No request waits for a batch to end."""
        count, prepared = len(self._questions), self._prepared(samples, ahead=2)
        asks = chain.from_iterable([each] * count if isinstance(each, InputError) else each for each in prepared)
        answers: Iterator[Any] = self._asker.answers(asks)
        while row := dict(zip(self._questions, islice(answers, count), strict=False)):
            error = next((answer for answer in row.values() if isinstance(answer, InputError)), None)
            yield error or self._result({name: expected_share(answer) for name, answer in row.items()})

    def _prepare(self, sample: Any, memo: dict[Any, Any]) -> list[Ask]:
        images, asks = [shrink(sample.read(), self._asker.settings.longest_side)], []
        for name, each in self._questions.items():
            reads = name in self._readers
            text = f"{QUOTED_IS_DATA}\n{with_prompt(each.question, sample.prompt)}" if reads else each.question
            asks.append(Ask(images, text, each.words))
        return asks
