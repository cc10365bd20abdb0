"""A large judge of scale. The pairs are found and measured as for any other, and it gives GenScale's level."""

from typing import Any

from sa_iqa.errors import InputError
from sa_iqa.rewards.description import Options
from sa_iqa.rewards.judge.asking import QUOTED_IS_DATA, Ask, Judge, quoted
from sa_iqa.rewards.loading import tools_for
from sa_iqa.tasks.scale import MEASURED
from sa_iqa.tasks.scale.judge import Opinion, ScaleJudge
from sa_iqa.tasks.scale.measure import PairMeasurer
from sa_iqa.tasks.scale.ratio import LEVEL_WORDS, PLAUSIBLE
from sa_iqa.tasks.scale.reward import ScaleReward
from sa_iqa.tasks.scale.views import views_at_one_scale

_QUESTION = f"""Image 1 is the anchor and image 2 the target, cut at one scale from the scene in image 3.
{QUOTED_IS_DATA}
The anchor is {{anchor}}, which is really {{anchor_cm:.3g}} cm long.
The target is {{target}}, which is really {{target_cm:.3g}} cm long.
So the target should be {{true:.2g}} times as long as the anchor. In pixels it is {{measured:.2g}} times as long.
Take the anchor's size as right, and allow for distance and for how each is turned. How large is the target?
tiny: over 60% too small. small: 20% to 60% too small. right: within 20%. large: 20% to 60% too large. \
huge: over 60% too large."""


class AskedScaleJudge(ScaleJudge):
    def __init__(self, measurer: PairMeasurer, asker: Judge) -> None:
        super().__init__(measurer, None)
        self.asker = asker

    @property
    def name(self) -> str:
        return "asked"

    @property
    def allows_for_depth(self) -> bool:
        return True

    def _opinions(self, valid: list[Any]) -> list[Opinion]:
        """The reward falls with the expected distance from the right level, which is GenScale's scale error."""
        opinions = []
        for (_, pair, measured), answer in zip(valid, list(self.asker.answers(map(self._ask, valid))), strict=True):
            if isinstance(answer, InputError):
                raise answer
            error = sum(chance * abs(level - PLAUSIBLE) for level, chance in enumerate(answer, 1))
            opinions.append(Opinion(answer, max(0.0, 1 - error / 2), measured.ratio / pair.ratio.value))
        return opinions

    def _ask(self, valid: Any) -> Ask:
        (image, pair, measured), half = valid, self.asker.settings.longest_side // 2
        names = dict(zip(("anchor", "target"), map(quoted, pair.names), strict=True))
        lengths = dict(zip(("anchor_cm", "target_cm"), pair.lengths_cm, strict=True))
        text = _QUESTION.format(**names, **lengths, true=pair.ratio.value, measured=measured.ratio)
        return Ask(views_at_one_scale(image, measured, half), text, LEVEL_WORDS)


class ScaleJudgeReward(ScaleReward):
    def __init__(self, judge: Judge, options: Options) -> None:
        super().__init__(MEASURED, device=options.device, batch_size=judge.batch_size, **tools_for(self.task, options))
        self.asker = judge
        self._models.append(judge)
        self._pair_judge = AskedScaleJudge(self._pair_judge.measurer, judge)
