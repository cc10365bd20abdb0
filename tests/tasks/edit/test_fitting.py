import pytest
import torch
from helpers import assert_same

from sa_iqa.models.heads.embedding import Shape
from sa_iqa.tasks.edit.fitting import level_done
from sa_iqa.tasks.edit.head import EditEvidence, EditHead
from sa_iqa.tasks.edit.instructions import KINDS


def real_edits(kinds, likeness):
    """Each crop has come this much closer to what was asked for."""
    count, cosines = len(kinds), torch.zeros(len(kinds), 2, 4, 2)
    cosines[:, 0, 0, 0] = torch.tensor(likeness)
    kind = torch.tensor([[*(each == name for name in KINDS), 1.0] for each in kinds])
    blank = (torch.zeros(count, width) for width in (12, 8, 16, 32))
    return EditEvidence(
        kind, torch.ones(count, 4), cosines, torch.ones(count, 2), *blank, torch.full((count, 2), torch.nan)
    )


@pytest.fixture
def head():
    return EditHead(Shape(images=4, means=13, width=4))


def test_real_edits_of_each_kind_come_to_seem_equally_done(head):
    real = real_edits(["add"] * 100 + ["remove"] * 100 + ["write"], [4.0] * 100 + [0.0] * 101)
    before = head.parts(real).done

    level_done(head, real)

    added, removed, written = head.parts(real).done[[0, 100, 200]].tolist()
    assert before[0] - before[100] > 2 and abs(added - removed) < 0.1
    assert before[200] < written < removed / 2


def test_a_few_real_edits_level_nothing(head):
    before = head.done.clone()

    level_done(head, real_edits(["add", "remove"], [4.0, 0.0]))

    assert_same(head.done, before)
